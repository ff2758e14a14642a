"""Each course's test folder, as the course ships it."""

import gzip
import shlex
import sys
from pathlib import Path

from support.libraries import needs_llvm, needs_unicorn

pytestmark = [needs_llvm, needs_unicorn]

PYTHON = f"{shlex.quote(sys.executable)} -S"
DOUBLE = "int main() { int n = getint(); putint(n); putint(n * 2); putch(10); return 3; }"
BROKEN = "int main() { return x; }"
PRINTS_42 = """\
declare void @putint(i32)
define i32 @main() {
  call void @putint(i32 42)
  ret i32 9
}
"""


def verdicts(tests):
    return {name: test["verdict"] for name, test in tests.items()}


def beihang(folder, number, given, wanted):
    files = {"testfile": DOUBLE, "input": given, "output": wanted}
    return {f"{folder}/{stem}{number}.txt": data for stem, data in files.items() if data is not None}


def test_beihang_compares_lines_and_no_exit_code(write, judge):
    write(beihang("A", 1, "4\r\n", "48 \r\n\r\n") | beihang("A/deep", 1, "5", "510"))
    write(beihang("B", 2, "4", "48\n3\n") | beihang("B", 3, "4", "4 8") | beihang("B", 4, "4", None))
    write({"B/testfile5.txt": "int main() { return 1; }", "B/output5.txt": ""})
    write({"C/testfile.txt": DOUBLE, "C/in.txt": "1", "C/ans.txt": "12", "C/output.txt": "INTTK int"})
    write({"testfile.txt": BROKEN})
    assert verdicts(judge(".")) == {
        "A/testfile1.txt": "passed",
        "A/deep/testfile1.txt": "passed",
        "B/testfile2.txt": "wrong-output",
        "B/testfile3.txt": "wrong-output",
        "B/testfile4.txt": "missing-out",
        "B/testfile5.txt": "passed",
        "C/testfile.txt": "passed",
    }
    assert verdicts(judge("B/testfile4.txt", "--bless")) == {"B/testfile4.txt": "blessed"}
    assert Path("B/output4.txt").read_bytes() == b"48\n"


def test_zhejiang_says_in_comments_what_it_expects(write, judge, run):
    programs = {
        "words.sy": (f"\ufeff// Input: 4 \r\n// Output: 4 8\r\n{DOUBLE}", "passed"),
        "silent.sy": ("// Input: None\n// Output: None\nint main() { return 1; }", "passed"),
        "wrong.sy": (f"// Input: 4\n// Output: 4 9\n{DOUBLE}", "wrong-output"),
        "refused.sy": (f"// Semantic Error at Line 2\n{BROKEN}", "passed"),
        "valid.sy": (f"// Syntax Error\n{DOUBLE}", "not-refused"),
        "endless.sy": ("int main() { while (1); }", "passed"),
        "broken.sy": (f"{BROKEN} // Error", "compile-failed"),
    }
    write({name: text for name, (text, _) in programs.items()})
    write({"other/unfinished.sy": DOUBLE})
    expected = {name: verdict for name, (_, verdict) in programs.items()}
    assert verdicts(judge(".")) == expected | {"other/unfinished.sy": "missing-out"}
    assert run(".", "--list")[1].split() == sorted(programs)
    assert set(verdicts(judge("refused.sy", "endless.sy", "--checked")).values()) == {"passed"}


def test_a_folder_with_out_files_is_not_zhejiangs(write, judge):
    write({"a.sy": f"// Error codes\n{DOUBLE}", "a.in": "4", "a.out": "48\n3\n", "b.sy": DOUBLE})
    write({"c.sy": f"// Error\n{BROKEN}"})
    assert verdicts(judge(".")) == {"a.sy": "passed", "b.sy": "missing-out", "c.sy": "passed"}


def test_sun_yat_sen_inputs_may_be_compressed(write, judge):
    write(dict.fromkeys(["a.sysu.c", "b.sysu.c", "c.sysu.c", "d.sysu.c"], DOUBLE))
    write({"a.in.gz": gzip.compress(b"4"), "a.out": "48\n3\n", "b.sysu.in": "5", "b.sysu.out": "510\n3\n"})
    write({"c.in.gz": "plain", "c.out": "3", "d.in.gz": gzip.compress(b"4")[:-9], "d.out": "3"})
    assert list(verdicts(judge(".")).values()) == ["passed", "passed", "file-error", "file-error"]


def test_only_an_ordinary_failure_is_a_refusal(write, judge):
    write({"cc.py": "import sys; exec(open(sys.argv[1]).readlines()[-1])"})
    write({"a.sy": "// Error\nsys.exit(1)", "b.sy": "// Error\npass", "c.sy": "// Error\nsys.exit(139)"})
    write({"d.sy": "pass", "e.sy": "sys.exit(1)"})
    found = verdicts(judge(".", "--compiler", f"{PYTHON} cc.py {{src}} {{asm}}"))
    assert list(found.values()) == ["passed", "not-refused", "compile-failed", "passed", "compile-failed"]


def test_a_compiler_may_use_fixed_file_names(write, judge):
    write({"cc.py": "import shutil, sys; shutil.copy('testfile.txt', sys.argv[1])"})
    write({"t/testfile1.txt": PRINTS_42, "t/output1.txt": "42", "testfile.txt": "mine"})
    as_ir = ("t", "--target", "llvm", "--compiler")
    assert verdicts(judge(*as_ir, f"{PYTHON} cc.py llvm_ir.txt")) == {"t/testfile1.txt": "passed"}
    (failed,) = judge(*as_ir, f"{PYTHON} cc.py mips.txt").values()
    assert failed["message"] == "the compiler wrote nothing to llvm_ir.txt"

    write({"mars.py": "import sys; exec(open(sys.argv[1]).read())", "t/input1.txt": "21"})
    write({"t/testfile1.txt": "print(int(input()) * 2)"})
    write({"t/testfile2.txt": "sys.exit('no such instruction')", "t/output2.txt": ""})
    tests = judge("t", "--compiler", f"{PYTHON} cc.py mips.txt", "--runner", f"{PYTHON} mars.py {{asm}}")
    assert list(verdicts(tests).values()) == ["passed", "runner-failed"]
    assert [path.read_text() for path in Path().glob("*.txt")] == ["mine"]
