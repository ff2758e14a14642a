"""What only a real process shows: streams, signals, the locale and imports."""

import json
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from support.libraries import needs_llvm, needs_unicorn

posix = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX devices and signals")
linux = pytest.mark.skipif(
    sys.platform != "linux", reason="needs /dev/full, RLIMIT_AS and any bytes in names"
)
COMMAND = [sys.executable, "-P", "-m", "sysy_lsp.cli"]
TREE = ["--compile", "程序 1.sy", "--emit", "ast"]
DEADLINE = 120


@pytest.fixture(autouse=True)
def source(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("程序 1.sy").write_text("int main() {\n    return getint(); // 中文\n}\n", encoding="utf-8")
    Path("prints.sy").write_text("int main() { putch(10); return 0; }")


def run(*words, stdout=subprocess.PIPE, **options):
    return subprocess.run(
        [*COMMAND, *words], stdout=stdout, stderr=subprocess.PIPE, timeout=DEADLINE, **options
    )


@needs_llvm
def test_output_is_utf8_in_any_locale_and_any_folder():
    for shadowed in "pickle", "queue", "llvmlite", "sysy_compiler":
        Path(f"{shadowed}.py").write_text("raise SystemExit('shadowed')")
    done = run("--compile", "程序 1.sy", "-o", "-", env={**os.environ, "PYTHONIOENCODING": "ascii"})
    assert (done.returncode, done.stderr) == (0, b"")
    assert "// 中文".encode() in done.stdout


@pytest.mark.parametrize(
    ("script", "absent"),
    [
        ("from sysy_lsp.cli.main import main; main(['--compile', '程序 1.sy'])", "pygls lsprotocol llvmlite"),
        ("import sysy_lsp.cli.main, sysy_compiler.driver.workers.launch", "argparse dataclasses pathlib"),
        ("import sysy_lsp.protocol.main", "llvmlite"),
        (
            "from sysy_compiler.driver.workers import worker; worker._preload()",
            "pygls antlr4 difflib sysy_compiler.checks.insertion",
        ),
    ],
)
def test_each_process_loads_only_what_it_needs(script, absent):
    command = [sys.executable, "-c", f"{script}; import sys; print(*sys.modules)"]
    loaded = subprocess.run(
        command, capture_output=True, text=True, check=True, timeout=DEADLINE
    ).stdout.split()
    assert "sysy_compiler" in loaded
    assert set(absent.split()).isdisjoint(loaded)


def test_without_llvm_it_compiles_and_says_so():
    Path("llvmlite.py").write_text("__version__ = '0.1'")
    done = run("--compile", "prints.sy", "-o", "-", env={**os.environ, "PYTHONPATH": str(Path.cwd())})
    assert done.returncode == 0 and b"main:" in done.stdout
    assert done.stderr.startswith(b"sysy-lsp: compiled without LLVM's passes")


@posix
def test_devices_are_written_to_and_not_replaced():
    assert run(*TREE, "-o", os.devnull).returncode == 0
    assert Path(os.devnull).is_char_device()
    Path("log").write_text("earlier\n")
    with Path("log").open("ab") as log:
        assert run(*TREE, "-o", "/dev/stdout", stdout=log).returncode == 0
    assert Path("log").read_bytes() == b"earlier\n" + run(*TREE).stdout


@posix
def test_a_link_is_followed_and_permissions_are_kept():
    Path("real").touch(0o600)
    Path("link").symlink_to("real")
    assert run(*TREE, "-o", "link").returncode == 0
    assert Path("link").is_symlink() and "main" in Path("real").read_text()
    assert Path("real").stat().st_mode & 0o777 == 0o600


@posix
def test_a_full_disk_leaves_the_earlier_output():
    import resource

    Path("out").write_text("earlier")
    done = run(*TREE, "-o", "out", preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (8, 8)))
    assert (done.returncode, done.stderr) == (2, b"sysy-lsp: cannot write out: File too large\n")
    assert Path("out").read_text() == "earlier" and len(list(Path().iterdir())) == 3


@pytest.mark.parametrize("words", [TREE, ["--help"], ["--run", "prints.sy"]])
@needs_llvm
@needs_unicorn
def test_a_closed_pipe_is_quiet(words):
    reader, writer = os.pipe()
    os.close(reader)
    done = run(*words, stdout=writer)
    os.close(writer)
    assert (done.returncode, done.stderr) == (2, b"")


@posix
@pytest.mark.parametrize(
    ("closed", "words", "code", "said"),
    [
        ((0, 2), ["--run", "程序 1.sy"], 0, b""),
        ((1,), ["--check", "程序 1.sy"], 0, b""),
        (
            (1,),
            ["--run", "prints.sy"],
            2,
            b"sysy-lsp: cannot write to standard output: Bad file descriptor\n",
        ),
    ],
)
@needs_llvm
@needs_unicorn
def test_a_closed_stream_is_not_mistaken_for_another_file(closed, words, code, said):
    done = run(*words, preexec_fn=lambda: [os.close(each) for each in closed])
    assert (done.returncode, done.stderr) == (code, said)


@linux
@pytest.mark.parametrize("words", [TREE, [*TREE, "-o", "/dev/full"], ["--help"]])
def test_a_full_device_gets_one_line(words):
    with Path("/dev/full").open("wb") as full:
        done = run(*words, stdout=full)
    assert (done.returncode, done.stderr.count(b"\n")) == (2, 1) and b"No space left" in done.stderr


@linux
def test_an_endless_source_is_refused_under_caps_on_memory_and_time():
    import resource

    def cap():
        resource.setrlimit(resource.RLIMIT_AS, (300 << 20, 300 << 20))
        resource.setrlimit(resource.RLIMIT_CPU, (10, 10))

    with subprocess.Popen(["yes", "int a;"], stdout=subprocess.PIPE) as endless:
        done = run("--check", "/dev/stdin", stdin=endless.stdout, preexec_fn=cap)
    assert done.returncode == 2 and b"longer than the limit" in done.stderr


@linux
@needs_unicorn
def test_too_little_memory_for_the_emulator_is_named():
    import resource

    done = run(
        "--run", "prints.sy", preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (1 << 30,) * 2)
    )
    assert done.returncode == 2 and b"ran out of memory" in done.stderr


@linux
@pytest.mark.parametrize("encoding", ["ascii", "gbk", "cp1252"])
def test_names_and_text_are_the_same_in_a_locale_without_utf8(encoding):
    plain = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0", "PYTHONWARNDEFAULTENCODING": "1"}
    undecodable = os.fsdecode(b"\xb3\xcc.sy")
    for name in "程序 1.sy", undecodable:
        Path(name).write_text("int main() { /* 中 */ return x; }", encoding="utf-8")
    for form in "text", "json":
        words = "--check", "程序 1.sy", undecodable, "没有.sy", "--output-format", form
        done = run(*words, env={**os.environ, **plain, "PYTHONIOENCODING": encoding})
        assert "程序 1.sy" in done.stdout.decode()
        assert done.stderr.decode() == "sysy-lsp: cannot read 没有.sy: no such file or directory\n"
    assert [each["file"] for each in json.loads(done.stdout)] == ["程序 1.sy", undecodable]


@posix
def test_a_terminal_shows_progress_and_ctrl_c_is_quiet():
    import pty
    import select

    body = "int i = getint(); while (i > 0) { putint(i * i % 7); i = i - getint(); }"
    functions = "".join(f"void f{n}() {{ {body} }}\n" for n in range(1000))
    Path("long.sy").write_text(functions + "int main() { return 0; }")
    screen, terminal = pty.openpty()
    command = [*COMMAND, "--compile", "long.sy", "--ignore", "unused-function", "-j", "1"]
    with subprocess.Popen(command, stderr=terminal, start_new_session=True) as process:
        assert select.select([screen], [], [], DEADLINE)[0]
        os.killpg(process.pid, signal.SIGINT)
        assert process.wait(DEADLINE) == 130
    shown = os.read(screen, 10_000)
    os.close(screen)
    os.close(terminal)
    assert b"of 1001 functions" in shown and b"\n" not in shown
    assert not Path("long.s").exists()
