"""`--compiler` with no tool installed. The compiler copies the assembly that lies beside each program."""

import csv
import json
import shlex
import sys
from pathlib import Path

import pytest

from support.libraries import needs_llvm, needs_unicorn

pytestmark = needs_unicorn

PYTHON = f"{shlex.quote(sys.executable)} -S"
COPIES = "import shutil, sys; shutil.copy(sys.argv[1] + sys.argv[3], sys.argv[2])"
COMPILER = f"{PYTHON} cc.py {{src}} {{asm}} .txt"
SOURCE = "int twice(int n) { return n * 2; }\nint main() {\n  putint(twice(getint()));\n  return 3;\n}\n"
# It keeps the exit code in s1 across the call of `twice`, whose body is on line 4.
ASSEMBLY = """\
.text
.globl main
twice:
    {body}
    ret
main:
    addi sp, sp, -16
    sd ra, 8(sp)
    sd s1, 0(sp)
    li s1, 3
    call getint
    call twice
    call putint
    mv a0, s1
    ld s1, 0(sp)
    ld ra, 8(sp)
    addi sp, sp, 16
    ret
"""
RIGHT, WRONG = "slli a0, a0, 1", "slli a0, a0, 2"
IR = """\
declare i32 @getint()
declare void @putint(i32)
define i32 @main() {{
  %n = call i32 @getint()
  {body}
  call void @putint(i32 %m)
  ret i32 3
}}
"""


@pytest.fixture
def folder(write, monkeypatch):
    monkeypatch.setenv("PATH", "")

    def folder(template=ASSEMBLY, /, **bodies):
        write({"cc.py": COPIES})
        for name, body in bodies.items():
            text = template.format(body=body)
            write(
                {f"{name}.sy": SOURCE, f"{name}.sy.txt": text, f"{name}.in": "21", f"{name}.out": "42\n3\n"}
            )

    return folder


def places(tests):
    return {name[:-3]: (test["verdict"], test["assembly_line"]) for name, test in tests.items()}


def test_a_failure_points_to_its_line_of_assembly(folder, judge):
    folder(right=RIGHT, wrong=WRONG, crash="lw a0, 8(zero)", junk="frob a0", clobber=f"{RIGHT}; li s1, 7")
    tests = judge(".", "--compiler", COMPILER)
    assert places(tests) == {
        "right": ("passed", None),
        "wrong": ("wrong-output", None),
        "crash": ("crashed", 4),
        "junk": ("link-failed", 4),
        "clobber": ("wrong-output", 18),
    }
    assert "`twice` returned with `s1` changed (written on line 4)" in tests["clobber.sy"]["detail"]
    assert (tests["wrong.sy"]["expected"], tests["wrong.sy"]["actual"]) == ("42\n3\n", "84\n3\n")


def test_check_abi_watches_a_run_that_passes(folder, judge):
    folder(a=f"{RIGHT}; li s2, 7")
    assert places(judge(".", "--compiler", COMPILER)) == {"a": ("passed", None)}
    assert places(judge(".", "--compiler", COMPILER, "--check-abi")) == {"a": ("broke-abi", 5)}


def test_rv32_runs_and_rv64_gets_a_hint_there(folder, judge):
    folder(wide=RIGHT)
    folder(ASSEMBLY.replace("sd ", "sw ").replace("ld ", "lw "), narrow=RIGHT)
    tests = judge(".", "--compiler", COMPILER, "--target", "rv32")
    assert places(tests) == {"narrow": ("passed", None), "wide": ("link-failed", 8)}
    assert "--target rv64" in tests["wide.sy"]["message"]


def test_output_of_the_wrong_sort_gets_a_hint(folder, judge):
    folder(ASSEMBLY.replace("sd ", "sw ").replace("ld ", "lw "), narrow="sw a0, 0(zero)")
    folder("\x7fELF\0\0", binary="")
    tests = judge(".", "--compiler", COMPILER)
    assert "--target rv32" in tests["narrow.sy"]["message"]
    assert "lack -S" in tests["binary.sy"]["message"]


@needs_llvm
def test_a_failure_points_to_its_line_of_ir(folder, judge):
    folder(
        IR,
        right="%m = mul i32 %n, 2",
        junk="%m = frob i32 %n",
        crash="%m = load i32, ptr inttoptr (i64 8 to ptr)",
    )
    folder(assembly=RIGHT)
    tests = judge(".", "--compiler", COMPILER, "--target", "llvm")
    assert "--target rv64" in tests.pop("assembly.sy")["message"]
    assert places(tests) == {"right": ("passed", None), "junk": ("link-failed", 5), "crash": ("crashed", 5)}


def test_kept_files_and_the_command_that_repeats_a_failure(folder, judge, write):
    folder(**{"x/it's": WRONG, "y/it's": RIGHT})
    write({"kept/y/it's.sy.actual": "stale", "kept/notes": "mine"})
    test = judge("x", "y", "--compiler", COMPILER, "--keep", "kept")["x/it's.sy"]
    kept = {path.relative_to("kept").as_posix(): path.read_text() for path in Path("kept").glob("*/*")}
    assert kept == {
        "x/it's.sy.s": ASSEMBLY.format(body=WRONG),
        "x/it's.sy.input": "21",
        "x/it's.sy.expected": "42\n3\n",
        "x/it's.sy.actual": "84\n3\n",
        "y/it's.sy.s": ASSEMBLY.format(body=RIGHT),
    }
    assert Path("kept/notes").exists()
    assert Path(test["assembly"]) == Path("kept/x/it's.sy.s").absolute()
    if sys.platform != "win32":
        assert judge(*shlex.split(test["repeat"])[2:]) == {"x/it's.sy": test | {"assembly": None}}


def test_several_compilers_give_a_table(folder, run, write):
    folder(**{"=1+1": RIGHT})
    compilers = ["--compiler", COMPILER, "--compiler", f"{PYTHON} -c pass {{src}} {{asm}}"]
    code, out, _ = run(".", *compilers)
    assert code == 1
    assert "[2] FAIL =1+1.sy: compile failed" in out
    assert "\ntest     1       2\n=1+1.sy  passed  compile failed\npassed   1/1     0/1\n" in out
    rows = list(csv.reader(run(".", *compilers, "--output-format", "csv")[1].splitlines()))
    assert rows == [["test", *compilers[1::2]], ["'=1+1.sy", "passed", "compile-failed"]]


def test_a_private_job_has_only_its_source(folder, judge, write):
    script = f"""import os, shutil, sys
assert os.listdir() == ["a.sy"] and os.path.samefile("a.sy", sys.argv[1])
open("fixed.s", "w").write({ASSEMBLY.format(body=RIGHT)!r})
shutil.copy("fixed.s", sys.argv[2])
"""
    folder(a=RIGHT)
    write({"cc.py": script})
    assert places(judge(".", "--compiler", COMPILER, "--private")) == {"a": ("passed", None)}
    assert not Path("fixed.s").exists()


@needs_llvm
def test_compare_counts_each_kind_and_puts_the_worst_first(folder, run):
    slow = "li t0, 1\ndivw a0, a0, t0\nsw a0, -4(sp)\nsw zero, -8(sp)\nslli a0, a0, 1"
    folder(fast=RIGHT, slow=slow)
    words = ".", "--compiler", COMPILER, "--compare", "-j1"
    comparison = json.loads(run("slow.sy", *words[1:], "--output-format", "json")[1])["tests"][0][
        "comparison"
    ]
    twice, main = comparison["yours"]["functions"]
    assert 34 < twice.pop("cycles") < 40  # The division takes 34.
    del main["cycles"]
    kinds = "name", "instructions", "loads", "stores", "stack", "divisions", "calls"
    assert twice == dict(zip(kinds, ("twice", 6, 0, 2, 2, 1, 0), strict=True))
    assert main == dict(zip(kinds, ("main", 12, 2, 2, 4, 0, 3), strict=True))
    assert (comparison["yours"]["divisions"], comparison["ours"]["divisions"]) == (1, 0)
    out = run(*words)[1]
    assert out.index("\nslow.sy") < out.index("\nfast.sy") < out.index("The worst is slow.sy")
