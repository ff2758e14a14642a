import pytest

from sysy_compiler.driver.foreign_ir import IRError, translate_ir
from sysy_compiler.llvm.foreign.codegen import generate_code

MAIN = "define i32 @main() {\nentry:\n"


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        (MAIN + "  ret i32 %x\n}", 3, "undefined value '%x'"),
        (MAIN + "  %x = add i32 1, 2 ; {\nnext:\n  ret i32 0\n}", 4, "no terminator"),
        (MAIN + "  %x = add i32 %y, 1\n  %y = add i32 1, 2\n  ret i32 0\n}", 3, "defined on line 4"),
        (MAIN + "  br label %b\nb:\n  %p = phi i32 [1, %entry], [2, %b]\n  ret i32 0\n}", 5, "PHINode"),
        (MAIN + "  br label %b\nb:\n  br label %entry\n}", 5, "Entry block"),
        ("\n@g = common global i32 1\n" + MAIN + "  ret i32 0\n}", 2, "zero initializer"),
        (MAIN + "  ret i32 0\n\n", 3, "end of file"),
        (MAIN + "\0", 3, "zero byte"),
        ("", None, "does not define `@main`"),
    ],
)
def test_an_error_names_its_line_and_cause(text, line, words):
    with pytest.raises(IRError, match=words) as caught:
        generate_code(text)
    assert caught.value.line == line


@pytest.mark.parametrize(
    ("body", "line"),
    [
        ("switch i32 0, label %b [\n i32 1, label %b\n]\nb:\n  call void @putint(i32 1)\n ret i32 0\n}", 7),
        ("call void @putint(\n  i32 1\n) ; [\nret i32 0 }", 3),
        ("call void\n@putint(i32 1)\nret i32 0 }", None),
    ],
)
def test_assembly_keeps_the_line_of_the_ir_or_none(body, line):
    made = generate_code(f"{MAIN}{body}\ndeclare void @putint(i32)")
    rows = zip(made.assembly.split("\n"), made.lines, strict=True)
    assert [origin for row, origin in rows if "putint" in row] == [line]


def test_an_abort_in_llvm_is_an_error():
    with pytest.raises(IRError, match="LLVM cannot compile this module"):
        translate_ir(MAIN + "  %t = call i64 @llvm.x86.rdtsc()\n  ret i32 0\n}")


def test_llvm_is_stopped_when_its_time_is_up():
    with pytest.raises(IRError, match="did not finish"):
        translate_ir(MAIN + "  ret i32 0\n}", seconds=0.001)
