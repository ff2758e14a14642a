"""What each dialect says of a mistake, and what SysY 2022 says of the dialects."""

import pytest

from sysy_compiler.diagnostics.dialect import Dialect, dialect_of
from sysy_compiler.driver.incremental.snapshot import snapshot_of

SYSY, BUAA, SYSU = Dialect


def diagnostics(statements, dialect, before=""):
    source = f"{before}\nint main() {{\n    int i = getint();\n    {statements}\n    return i;\n}}\n"
    return [each for each in snapshot_of(source, dialect).diagnostics() if "unused" not in each.rule.code]


def test_a_course_is_known_by_its_file_names():
    names = ["a/testfile12.txt", "testfile.txt", "fft.sysu.c", "fft.c", "input1.txt", "testfile1.sy"]
    assert list(map(dialect_of, names)) == [BUAA, BUAA, SYSU, SYSY, SYSY, SYSY]


@pytest.mark.parametrize(
    ("before", "statements", "dialect"),
    [
        ("", "for (; i < 3; i = i + 1) putint(i);", BUAA),
        ("", 'printf("%d", i);', BUAA),
        ("", "static int n; putint(n);", BUAA),
        ("char f() { return 1; }", "putint(f());", BUAA),
        ("", "putch('a');", BUAA),
        ("", "putch(getchar());", BUAA),
        ("#include <sysy/sylib.h>", "", SYSU),
        ("#define N 3", "putint(N);", SYSU),
    ],
)
def test_the_error_names_the_dialect_that_accepts_it(before, statements, dialect):
    (error,) = diagnostics(statements, SYSY, before)
    assert error.dialect is dialect and f"`{dialect.value}`" in str(error.message)
    assert diagnostics(statements, dialect, before) == []


@pytest.mark.parametrize(
    ("statements", "code"),
    [
        ("for (int j = 0; j < 3; j = j + 1) putint(j);", "misplaced-declaration"),
        ("for (i = 0; i < 3; i++) putint(i);", "increment"),
        ("for (i = 0; i < 3) putint(i);", "missing-semicolon"),
        ("for (i = 0; i < 3; putint(i)) ;", "missing-token"),
        ("for (i = 0; i < 3; i = i + 1 { putint(i); }", "unclosed-delimiter"),
        ("for (i = 0; i < 3, i = i + 1) putint(i);", "missing-semicolon"),
        ("for (i = 0; i = 3; i = i + 1) putint(i);", "assignment-as-value"),
        ("for (1 = i;;) break;", "invalid-assignment-target"),
        ("for (; i < 3;) putint(i);", "endless-loop"),
        ("do { putint(i); } while (i);", "do-loop"),
        ("goto end;", "c-keyword"),
        ("break;", "outside-loop"),
        ("int for = 1;", "missing-token"),
        ("static int n = i;", "not-constant"),
        ("putch('ab');", "character-literal"),
        ("putch('');", "character-literal"),
        ("putch('\\q');", "character-literal"),
        ('char s[2] = "abc";', "too-many-elements"),
        ('int s[4] = "abc";', "misplaced-string"),
        ("char s[2]; getarray(s);", "argument-type"),
        ('i = printf("a");', "void-value"),
        ('printf("%d");', "format-mismatch"),
        ("printf(i);", "missing-format"),
        ("unsigned char c = 1;", "c-type"),
    ],
)
def test_one_mistake_in_buaa_gets_one_message(statements, code):
    (found,) = diagnostics(statements, BUAA)
    assert found.rule.code == code and found.dialect is None
    assert "while" not in str(found.message) and "putf" not in str(found.message)


@pytest.mark.parametrize(
    "statements",
    [
        "for (; i < 3; i = i + 1) return 1;",
        "static int n; putint(n); n = 2;",
        "for (;;) if (getint()) break;",
    ],
)
def test_these_get_no_warning(statements):
    assert diagnostics(statements, BUAA) == []


@pytest.mark.parametrize("line", ["#include <stdio.h>", "#define F(x) 1", "#define N 1 + 2", "#define int 3"])
def test_sysu_has_no_other_directives(line):
    (found,) = diagnostics("", SYSU, line)
    assert "only `#include <sysy/sylib.h>`" in str(found.message)


def test_a_broken_function_ends_at_the_next_char_function():
    source = "int f() {\n    if (1) {\n    return 1;\n}\nchar g() { return 'a'; }\n"
    source += "static\nchar c;\nint main() { return g() + c; }"
    program = snapshot_of(source, BUAA).program
    assert [item.key for item in program.items] == ["f", "g", "c", "main"]
    assert [each.rule.code for each in program.diagnostics] == ["unclosed-delimiter"]
