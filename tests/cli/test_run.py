"""`--run` and `--profile`, as real processes."""

import json
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from support.libraries import needs_llvm, needs_unicorn
from sysy_compiler.diagnostics.lines import LineIndex
from sysy_lsp.cli.profile import Profile, _as_text

pytestmark = needs_unicorn
COMMAND = [sys.executable, "-P", "-m", "sysy_lsp.cli"]
DEADLINE = 120
ECHO = "int main() {\n    putch(63);\n    int n = getint();\n    putint(n * 2);\n    return n;\n}\n"
FOREVER = "int main() {\n    putch(63);\n    while (1) {}\n    return 0;\n}\n"
SQUARES = """\
int square(int n) {
    return n * n % 1009 * n % 1013;
}
int main() {
    int n = getint();
    while (n > 0) {
        putint(square(n));
        n = n - 1;
    }
    return 3;
}
"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def call(source, *words, stdin=""):
    Path("a.sy").write_text(source)
    return subprocess.run(
        [*COMMAND, *words, "a.sy"], input=stdin, capture_output=True, text=True, timeout=DEADLINE
    )


def start(source, *words):
    Path("a.sy").write_text(source)
    pipe = subprocess.PIPE
    return subprocess.Popen([*COMMAND, *(words or ["--run"]), "a.sy"], stdin=pipe, stdout=pipe, stderr=pipe)


@needs_llvm
def test_a_prompt_comes_before_the_input_and_the_exit_code_is_passed_on():
    with start(ECHO) as process:
        assert process.stdout.read(1) == b"?"
        process.stdin.write(b"21\n")
        process.stdin.flush()
        assert process.wait(DEADLINE) == 21
        assert (process.stdout.read(), process.stderr.read()) == (b"42", b"")


def test_input_from_a_file():
    Path("a.in").write_text("4")
    done = call(ECHO, "--run", "--input", "a.in", "-O0", stdin="5")
    assert (done.returncode, done.stdout) == (4, "?8")


@pytest.mark.parametrize(
    ("source", "words", "code", "message"),
    [
        ("int main() { return x; }", [], 1, "a.sy:1:21: error"),
        (ECHO, ["--input", "absent.in"], 2, "cannot read absent.in"),
        (ECHO, ["--timeout", "nan"], 2, "expected a number of seconds"),
        (FOREVER, ["--timeout", "0.2"], 124, "stopped by --timeout after 0.2 s"),
        (
            "int a[2];\nint main() {\n    a[getint()] = 1;\n    return a[0];\n}",
            [],
            139,
            "a.sy:3: error: bad address: cannot write to",
        ),
        (
            "int main() {\n    putch(10);\n    int a[400000000];\n    return getarray(a);\n}",
            [],
            139,
            "a.sy:1: error: stack overflow",
        ),
        (
            "\nint f(int n) { int a[9000000]; a[n] = n; return f(n + 1) + a[getch()]; }\n"
            "int main() { return f(0); }",
            [],
            139,
            "a.sy:2: error: stack overflow",
        ),
        ("int a[2];\nint main() {\n    return a[getint()];\n}", ["--checked"], 1, "a.sy:3"),
    ],
)
def test_each_failure_has_its_message_and_code(source, words, code, message):
    done = call(source, "--run", *words, stdin="100000000")
    assert done.returncode == code
    assert message in done.stderr
    assert "Traceback" not in done.stderr


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
def test_ctrl_c_stops_the_program():
    with start(FOREVER) as process:
        assert process.stdout.read(1) == b"?"
        process.send_signal(signal.SIGINT)
        assert process.wait(DEADLINE) == 130
        assert b"the program was interrupted" in process.stderr.read()


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
def test_ctrl_c_gives_the_profile_so_far():
    with start(FOREVER, "--profile", "--output-format", "json", "-o", "report.json") as process:
        assert process.stdout.read(1) == b"?"
        process.send_signal(signal.SIGINT)
        assert process.wait(DEADLINE) == 130
    assert [row["name"] for row in json.loads(Path("report.json").read_text())["functions"]] == ["main"]


def test_one_instruction_is_singular():
    assert "\n1 instruction executed\n" in _as_text(Profile(1, [], [], []), LineIndex(""))


def _is_running(process_id):
    try:
        return Path(f"/proc/{process_id}/stat").read_text().rpartition(")")[2].split()[0] != "Z"
    except OSError:
        return False


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def test_the_emulator_is_in_a_child_that_ends_with_its_parent():
    with start(FOREVER) as process:
        assert process.stdout.read(1) == b"?"
        (child,) = Path(f"/proc/{process.pid}/task/{process.pid}/children").read_text().split()
        assert "unicorn" in Path(f"/proc/{child}/maps").read_text()
        assert "unicorn" not in Path(f"/proc/{process.pid}/maps").read_text()
        process.kill()
    deadline = time.monotonic() + DEADLINE
    while _is_running(child) and time.monotonic() < deadline:
        time.sleep(0.02)
    assert not _is_running(child)


@needs_llvm
def test_a_json_profile_adds_up_and_points_at_the_assembly():
    done = call(SQUARES, "--profile", "--output-format", "json", stdin="50")
    report = json.loads(done.stdout)
    assert done.returncode == 0
    assert done.stderr == "".join(str(n * n % 1009 * n % 1013) for n in range(50, 0, -1))
    for key in "functions", "lines", "assembly":
        counts = [row["count"] for row in report[key]]
        assert sum(counts) == report["total"]
        assert counts == sorted(counts, reverse=True)
    assert [row["name"] for row in report["functions"]] == ["square", "main"]
    assert report["lines"][0]["line"] == 2
    assembly = call(SQUARES, "--compile", "-o", "-").stdout.split("\n")
    executed = {" ".join(assembly[row["line"] - 1].split()): row["count"] for row in report["assembly"]}
    assert (executed["call getint"], executed["call putint"]) == (1, 50)


def test_a_profile_in_a_file_leaves_standard_output_to_the_program():
    done = call(SQUARES, "--profile", "-o", "report.txt", stdin="3")
    assert (done.returncode, done.stdout) == (0, "2781")
    assert "2 | return n * n % 1009 * n % 1013;" in Path("report.txt").read_text()
