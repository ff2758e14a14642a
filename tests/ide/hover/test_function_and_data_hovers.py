import pytest

from support.cursor import hover_at, hover_lines
from sysy_lsp.language import choose_language


@pytest.mark.parametrize(
    ("marked", "line"),
    [
        ("int $f(int a, float m[][1 + 2]) { return a; }", "int f(int a, float m[][3])"),
        ("int $f(int a) { return a; }", "Pure: a call has no effect but its result."),
        ("int g; void s(int a[]) { a[0] = g; } int h[2]; void $f() { s(h); }", "Globals written: `h`."),
        ("int g; int r() { return g; } int main() { return $r(); }", "Globals read: `g`."),
        ("void $f(int a[]) { a[0] = 1; }", "Array parameters written: `a`."),
        ("void $f() { starttime(); }", "Not pure: it does input or output."),
        (
            "void b() { x = 1; } void $f() { b(); }",
            "Purity: not known, as it or a function that it calls has errors.",
        ),
        ("int g; // no\n// 加\nvoid $f() { }", "Comment: 加"),
        ("// no\r\n\r\n/**\r\n * yes\r\n */\r\nvoid $f() { }", "Comment: yes"),
        ("void f() { $putch(", "Runtime function: `void putch(int code)`"),
        ("int $a[3][2];", "Size: 24 bytes."),
        ("const int $a[2][2] = {1, 2, 3};", "Value: `{{1, 2}, {3, 0}}`"),
        ("int $a[10000000] = {1};", "Initial value: `{1, … 9,999,999 zeros}`"),
        ("void f(int $a[][3]) { }", "Shape: the address of any number of rows of 3, 12 bytes each."),
        ("int a[3][2] = ${1, 2, {3}, 5};", "Layout: `{{1, 2}, {3, 0}, {5, 0}}`"),
        ("int a[3][2] = {1, 2, 3, 4, ${5}};", "From here: `a[2][0] = 5`, at byte 16"),
        ("void f(int x) { int a[3] $= {x + 1, 2.5}; }", "Layout: `{x + 1, 2, 0}`"),
        (
            "int a[3][5]; void f() { a$[2][1] = 0; }",
            "Byte offset: `2 * 20 + 1 * 4` = 44, from the start of `a`.",
        ),
        (
            "int f(int a[][5], int i) { return a$[i + 1][i]; }",
            "Byte offset: `(i + 1) * 20 + i * 4`, from the start of `a`.",
        ),
        ("float x = $0.1;", "As %a: `0x1.99999ap-4`"),
        ("float x = $-0.0;", "As %a: `-0x0p+0`"),
        ("float x = $1e-45;", "As %a: `0x1p-149`"),
        ("float x = $1e39;", "As %a: `inf`"),
        ("const float $x = 1;", f"Bits: `0x3f800000`: sign 0, exponent 01111111, fraction {'0' * 23}."),
    ],
)
def test_says(marked, line):
    assert line in hover_lines(marked)


def test_a_comment_stays_text():
    assert "````text\n``` <b>[x](y)\n````" in hover_at("// ``` <b>[x](y)\nvoid $f() { }").markdown


def test_in_chinese_the_words_change_and_the_code_does_not():
    choose_language("zh")
    lines = hover_lines("int g, h; int $f(int a, int b) { return g + h; }")
    assert lines[0] == "int f(int a, int b)"
    assert lines[-1] == "读取的全局变量: `g`、`h`。"
