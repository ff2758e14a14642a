"""`--compiler`, with compilers that are broken on purpose."""

import os
import shlex
import signal
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import pytest

from support.toolchain import RISCV_TOOLS, missing

posix = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals and file names")
cross = pytest.mark.skipif(bool(missing(RISCV_TOOLS)), reason=f"needs {' and '.join(RISCV_TOOLS)}")
PYTHON = f"{shlex.quote(sys.executable)} -S"
# Each "program" is the Python that its compiler then runs, so one folder holds many broken compilers.
COMPILER = ["--compiler", f"{PYTHON} {{src}} {{asm}}"]
RUNNER = ["--runner", f"{PYTHON} {{asm}}"]
DEADLINE = 60
# The grandchild has a process group of its own. It holds a pipe open for as long as it lives.
FORKS = """import os, time
if not os.fork():
    if os.path.exists(f"/proc/self/task/{os.getpid()}/children"):
        os.setpgid(0, 0)
    os.write(os.open("alive", os.O_WRONLY), b"!")
time.sleep(100)
"""


def emits(text):
    return f"import sys; open(sys.argv[1], 'w').write({text!r})"


def emits_main(body):
    return emits(f".globl main\nmain:\n{body}\n")


def check(write, judge, cases, *words):
    for name, (program, _, _) in cases.items():
        write({f"{name}.sy": program, f"{name}.in": "21", f"{name}.out": "42\n3\n"})
    tests = judge(".", *words)
    for name, (_, verdict, said) in cases.items():
        test = tests[f"{name}.sy"]
        assert test["verdict"] == verdict, test
        assert said in test["message"] + test["detail"]
        assert len(test["detail"]) < 3000


@cross
def test_each_verdict_on_qemu(write, judge):
    doubles = "mv s0, ra; call getint; slli a0, a0, {}; call putint; li a0, 3; jr s0"
    cases = {
        "right": (emits_main(doubles.format(1)), "passed", ""),
        "deep": (
            emits_main(f"li t0, 500000000; sub t0, sp, t0; sd ra, 0(t0); {doubles.format(1)}"),
            "passed",
            "",
        ),
        "wrong": (emits_main(doubles.format(2)), "wrong-output", "+ 1 | 84"),
        "returns139": (emits_main("li a0, 139; ret"), "wrong-output", "exit code 139"),
        "crash": (emits_main("ld a0, 0(zero)"), "crashed", "SIGSEGV"),
        "illegal": (emits_main("unimp"), "crashed", "SIGILL"),
        "nonsense": (emits_main("frob a0"), "link-failed", "program.s:3"),
        "undefined": (emits_main("call absent"), "link-failed", "absent"),
    }
    check(write, judge, cases, *COMPILER, "--runner", "qemu-riscv64 -s 1024M")
    assert not list(Path().glob("*core*"))


@cross
def test_what_only_qemu_can_run_still_passes(write, judge):
    doubles = "mv s0, ra; call getint; neg a0, a0; call labs; slli a0, a0, {}; call putint; li a0, 3; jr s0"
    getpid = "mv s0, ra; li a7, 172; ecall; li a0, 42; call putint; li a0, 3; jr s0"
    cases = {
        "library": (emits_main(doubles.format(1)), "passed", "passes on QEMU"),
        "system": (emits_main(getpid), "passed", "passes on QEMU"),
        "wrong": (emits_main(doubles.format(2)), "wrong-output", "it ran on QEMU"),
        "undefined": (emits_main("call absent"), "link-failed", "program.s:3: error"),
    }
    check(write, judge, cases, *COMPILER)


@cross
def test_a_runner_is_given_the_linked_program(write, judge):
    script = "import sys; print(open(sys.argv[1], 'rb').read(4)[1:].decode())"
    write({"a.sy": emits_main("ret"), "a.out": "ELF\n0", "runner.py": script})
    assert judge(".", *COMPILER, "--runner", f"{PYTHON} runner.py")["a.sy"]["verdict"] == "passed"


def test_each_verdict_with_a_runner_of_assembly(write, judge):
    flood = "import os\nwhile True: os.write({}, b'y\\n' * 100000)"
    cases = {
        "right": (emits("print(int(input()) * 2); raise SystemExit(3)"), "passed", ""),
        "refuses": ("raise SystemExit('no such type')", "compile-failed", "no such type"),
        "silent": ("", "compile-failed", "wrote nothing"),
        "chatters": (flood.format(2), "compile-failed", "without end"),
        "floods": (emits(flood.format(1)), "wrong-output", "more than 64 MiB"),
        "complains": (emits("raise SystemExit('bad opcode')"), "runner-failed", "bad opcode"),
        "timers": (emits("raise SystemExit('TOTAL: 0H-0M-0S-1us')"), "wrong-output", "exit code 1"),
        "remarks": (emits("print(41); raise SystemExit('verbose')"), "wrong-output", "verbose"),
    }
    if sys.platform != "win32":
        cases["dies"] = ("import os; os.abort()", "compile-failed", "the compiler died of SIGABRT")
        cases["crash"] = (emits("import os; os.abort()"), "crashed", "the program died of SIGABRT")
    check(write, judge, cases, *COMPILER, *RUNNER)


@posix
def test_names_arrive_as_they_are(write, judge):
    names = ["a b", "{asm}", "{0}{", "-o", "$(echo x);'\"", "程序", "a\\1", "-d/e"]
    write({"cc.py": "import shutil, sys; assert sys.argv[1][0] != '-'; shutil.copy(*sys.argv[1:])"})
    for n, name in enumerate(names):
        write({f"{name}.sy": f"print({n})", f"{name}.out": f"{n}\n0"})
    tests = judge(".", "--compiler", f"{PYTHON} cc.py {{src}} {{asm}}", *RUNNER)
    assert {name: test["verdict"] for name, test in tests.items()} == {f"{n}.sy": "passed" for n in names}


def test_missing_tools_are_named_once_before_any_test(write, run, monkeypatch):
    write({"a.sy": "", "b.sy": ""})
    monkeypatch.setenv("PATH", "")
    code, out, err = run(".", "--compiler", "mycc {src} {asm}", "--runner", "qemu-riscv64")
    assert (code, out, err.count("\n")) == (2, "", 1)
    assert "cannot find mycc, riscv64-linux-gnu-gcc, qemu-riscv64;" in err


@pytest.fixture
def next_sign(write):
    """Waits for b"!", when the grandchild of `FORKS` lives, or for b"", when it is gone."""
    os.mkfifo("alive")
    pipe = os.open("alive", os.O_RDONLY | os.O_NONBLOCK)

    def next_sign(wanted):
        deadline = time.monotonic() + DEADLINE
        while time.monotonic() < deadline:
            with suppress(BlockingIOError):
                if os.read(pipe, 1) == wanted:
                    return True
            time.sleep(0.01)
        return False

    yield next_sign
    os.close(pipe)


@posix
@pytest.mark.parametrize(
    ("program", "who"), [(FORKS, "compiler"), (emits(FORKS), "program")], ids=["cc", "run"]
)
def test_a_timeout_ends_the_whole_tree(write, judge, next_sign, program, who):
    check(
        write, judge, {"a": (program, "timed-out", f"the {who} did")}, *COMPILER, *RUNNER, "--timeout", "1.5"
    )
    assert next_sign(b"!")
    assert next_sign(b"")


@posix
@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM"])
def test_an_interrupt_leaves_nothing_behind(write, next_sign, name):
    write({"a.sy": FORKS, "a.out": "0"})
    Path("tmp").mkdir()
    with subprocess.Popen(
        [sys.executable, "-m", "sysy_lsp.cli", "--test", ".", *COMPILER, *RUNNER],
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        env={**os.environ, "TMPDIR": str(Path("tmp").absolute())},
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as command:
        assert next_sign(b"!")
        command.send_signal(getattr(signal, name))
        assert (command.communicate(timeout=DEADLINE)[0], command.returncode) == (b"", 130)
    assert next_sign(b"")
    assert not list(Path("tmp").iterdir())


def test_a_terminal_shows_progress_and_is_wiped(write, run, monkeypatch):
    write({"a.sy": emits("pass"), "a.out": "0"})
    monkeypatch.setattr("os.isatty", lambda descriptor: descriptor == 2)
    line = "testing: 0 of 1 programs"
    assert run(".", *COMPILER, *RUNNER) == (0, "1 passed, 0 failed\n", f"\r{line}\r{' ' * len(line)}\r")
