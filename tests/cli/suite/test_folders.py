"""`--test` with our own compiler and emulator."""

import lzma
import os
import sys
from pathlib import Path

import pytest

from support.libraries import needs_llvm
from sysy_compiler.driver.workers import supervisor

DOUBLE = "int main() { putint(getint() * 2); return 3; }"
BYTES = "int main() { int n = 0; while (getch() != 10) n = n + 1; return n; }"
SEVEN = "int main() { return 7; }"
WILD_STORE = "int a[4]; int main() { a[getint()] = 1; putarray(4, a); return 0; }"
PAST_THE_END = "int a[4]; int main() { return a[getint()]; }"


def verdicts(tests):
    return {name: test["verdict"] for name, test in tests.items()}


@needs_llvm
def test_a_folder_passes_however_its_files_were_saved_with_no_tools(write, run, monkeypatch):
    monkeypatch.setenv("PATH", "")
    write({"a.sy": DOUBLE, "a.in": "21", "a.out": "42\n3\n"})
    write(
        {"x/b.v2.sysy": DOUBLE, "x/b.v2.in.xz": lzma.compress(b"4"), "x/b.v2.out.xz": lzma.compress(b"8\n3")}
    )
    write({"x/y/c.c": DOUBLE, "x/y/c.in": "21\r\n".encode("utf-16"), "x/y/c.out": "423\r\n".encode("utf-16")})
    write({"d.sy": BYTES, "d.in": "\ufeffab\r\n", "d.out": "2"})
    write({"e.sy": BYTES, "e.in": "ab\r\n", "e.out": "3"})
    write({"sylib.c": "#include", "._a.sy": b"\0\5", ".git/f.c": "", "notes.txt": ""})
    assert run(".", "x", "a.sy") == (0, "5 passed, 0 failed\n", "")


@needs_llvm
def test_failures_are_told_in_order_with_a_summary(write, run):
    write({"a.sy": DOUBLE, "a.in": "1", "a.out": "4\n3\n", "b.sy": SEVEN, "c.sy": SEVEN, "c.out": "7"})
    assert run(".", "-j", "3") == (
        1,
        "FAIL a.sy: wrong output: the output differs at line 1\n    - 1 | 4\n    + 1 | 2\n"
        "    to repeat: sysy-lsp --test a.sy\n"
        "FAIL b.sy: missing .out: there is no b.out; --bless writes it\n"
        "1 passed, 2 failed (1 wrong output, 1 missing .out)\n",
        "",
    )


@needs_llvm
def test_an_input_that_getint_could_not_read_as_saved_passes_no_wrong_output(write, judge):
    for name, encoding in ("a", "utf-8-sig"), ("b", "utf-16"):
        write({f"{name}.sy": DOUBLE, f"{name}.in": "21\r\n".encode(encoding), f"{name}.out": "0\n3"})
    assert verdicts(judge(".")) == {"a.sy": "wrong-output", "b.sy": "wrong-output"}


@needs_llvm
def test_each_verdict(write, judge):
    write({"error.sy": "int main() { return oops; }", "binary.sy": bytes(range(256)), "packed.sy": SEVEN})
    write({"crash.sy": WILD_STORE, "crash.in": "-500000000", "packed.in.xz": "plain"})
    write({f"{path.stem}.out": "0" for path in Path().glob("*.sy")})
    tests = judge(".")
    assert verdicts(tests) == {
        "binary.sy": "file-error",
        "crash.sy": "crashed",
        "error.sy": "compile-failed",
        "packed.sy": "file-error",
    }
    assert "oops" in tests["error.sy"]["detail"]


@needs_llvm
def test_timeout(write, judge):
    write({"a.sy": "int main() { while (1) getch(); return 0; }", "a.out": "0"})
    assert verdicts(judge(".", "--timeout", "0.3")) == {"a.sy": "timed-out"}


@needs_llvm
def test_programs_share_the_workers(write, judge, monkeypatch):
    started, process = [], supervisor._Process
    monkeypatch.setattr(supervisor, "_Process", lambda policy: started.append(policy) or process(policy))
    for n in range(4):
        write({f"{n}.sy": f"int main() {{ return {n}; }}", f"{n}.out": str(n)})
    assert set(verdicts(judge(".", "-j", "2")).values()) == {"passed"}
    assert 1 <= len(started) <= 2


@needs_llvm
def test_checked_finds_a_fault_that_the_output_hides(write, judge):
    write({"a.sy": "int a[2][2]; int main() { return a[0][getint()]; }", "a.in": "2", "a.out": "0"})
    write({"b.sy": DOUBLE, "b.in": "1", "b.out": "5\n3", "c.sy": DOUBLE})
    assert verdicts(judge("a.sy")) == {"a.sy": "passed"}
    tests = judge(".", "--checked")
    assert verdicts(tests) == {"a.sy": "invalid", "b.sy": "wrong-output", "c.sy": "invalid"}
    assert "a.sy:1" in tests["a.sy"]["detail"]


@needs_llvm
def test_bless_writes_only_missing_files_of_valid_programs(write, judge):
    write({"new.sy": DOUBLE, "new.in": "21", "bad.sy": PAST_THE_END, "bad.in": "4"})
    write({"old.sy": SEVEN, "old.out": "8", "packed.sy": SEVEN, "packed.out.xz": lzma.compress(b"7")})
    write({"twin.c": SEVEN, "twin.sy": "int main() { return 1; }"})
    before = {path.name: path.read_bytes() for path in Path().iterdir()}
    assert verdicts(judge(".", "--bless", "-j", "1")) == {
        "bad.sy": "invalid",
        "new.sy": "blessed",
        "old.sy": "wrong-output",
        "packed.sy": "passed",
        "twin.c": "blessed",
        "twin.sy": "wrong-output",
    }
    after = {path.name: path.read_bytes() for path in Path().iterdir()}
    assert after == {**before, "new.out": b"42\n3\n", "twin.out": b"7\n"}


@pytest.mark.skipif(sys.platform == "win32", reason="needs links and named pipes")
def test_links_and_pipes_never_hang_it(write, judge):
    write({"x/a.sy": SEVEN, "x/b.sy": SEVEN})
    Path("x/loop").symlink_to("..")
    Path("x/b.out").symlink_to("nowhere")
    os.mkfifo("x/a.in")
    os.mkfifo("x/c.sy")
    assert verdicts(judge(".", "--bless")) == dict.fromkeys(["x/a.sy", "x/b.sy", "x/c.sy"], "file-error")


@pytest.mark.parametrize(
    ("words", "code", "said"),
    [
        (["empty"], 1, "found no .sy, .sysy, .c or testfileN.txt file in empty"),
        (["absent"], 2, "cannot read absent"),
        (["empty/notes.txt"], 2, "neither a folder nor"),
        ([".", "--runner", "spike"], 2, "--runner needs --compiler"),
        ([".", "--bless", "--compiler", "cc {src} {asm}"], 2, "--bless does not take --compiler"),
        ([".", "--compare"], 2, "--compare needs --compiler"),
        ([".", "--compiler", "cc {src} {asm}", "--runner", "x", "--check-abi"], 2, "does not take --runner"),
        ([".", "--compiler", "cc {src} {asm}", "--runner", "x", "--target", "rv32"], 2, "only rv64"),
        ([".", "--compiler", ""], 2, "--compiler needs a command"),
        ([".", "--compiler", "cc {src}"], 2, "needs both {src} and {asm}"),
        ([".", "--compiler", "cc {src} > {asm}"], 2, "no shell reads"),
        ([".", "--compiler", "cc '{src} {asm}"], 2, "no closing quotation"),
        ([".", "--compiler", "cc {src} {asm}", "--runner", "run {src}"], 2, "--runner has no {src}"),
    ],
)
def test_a_call_that_can_test_nothing_says_why(write, run, words, code, said):
    write({"a.sy": SEVEN, "empty/notes.txt": ""})
    result = run(*words)
    assert result[:2] == (code, "")
    assert said in result[2]


@pytest.mark.skipif(sys.platform == "win32", reason="Windows looks in the working folder by itself")
@pytest.mark.parametrize(("mode", "said"), [(0o755, "write ./mycc"), (0o644, "it is not executable")])
def test_a_compiler_in_the_working_folder_that_is_not_found_says_why(write, run, mode, said):
    write({"a.sy": SEVEN, "mycc": "#!/bin/sh\n"})
    Path("mycc").chmod(mode)
    code, _, err = run(".", "--compiler", "mycc {src} {asm}")
    assert code == 2 and said in err
