import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from support.suites import suite_programs
from sysy_compiler.diagnostics.bugs import CompilerBug
from sysy_compiler.diagnostics.source import read_source
from sysy_compiler.syntax.items import ItemParser
from sysy_compiler.syntax.steps import finish
from sysy_compiler.syntax.tokens import tokenise
from sysy_lsp.ide.formatting import formatter
from sysy_lsp.ide.formatting.edits import Edit, apply_edits
from sysy_lsp.ide.formatting.formatter import first_syntax_error, format_edits

# Written apart from the compiler's lexer, so that it can disagree with the formatter's guard.
PIECE = re.compile(r'//[^\r\n]*|/\*.*?\*/|"(?:\\.|[^"\\])*"|[\w.]+|[-+*/%<>=!]=|&&|\|\||\S', re.DOTALL)


def formatted(text, indent="    ", span=None):
    return apply_edits(text, format_edits(text, indent, span))


def checked(text):
    once = formatted(text)
    assert PIECE.findall(once) == PIECE.findall(text)
    assert format_edits(once) == []
    return once


BODIES = [
    ("a=-b*+c- -1;a=- -a;a=!!-+a;", "a = -b * +c - -1;\na = - -a;\na = !!-+a;"),
    ("-a;return-(a [1]-f (2 ,3)) ;", "-a;\nreturn -(a[1] - f(2, 3));"),
    ("int a[2][1]={ {1} , { } },b;a+=1;", "int a[2][1] = {{1}, {}}, b;\na += 1;"),
    ('putf ("a  ,%d//",1e-3-1);', 'putf("a  ,%d//", 1e-3 - 1);'),
    ("if(a)\n{b;}\nelse\nif(c){}else{d;}", "if (a) {\n    b;\n} else if (c) {} else {\n    d;\n}"),
    ("if(a)-b;else\nc;while(a) ;", "if (a) -b;\nelse\n    c;\nwhile (a);"),
    ("if(a)if(b)c;else d;else e;", "if (a)\n    if (b) c;\n    else d;\nelse e;"),
    ("if(a)while(b){c;}else d;", "if (a)\n    while (b) {\n        c;\n    }\nelse d;"),
    ("{{;}}a;  \n \n\n\nb;", "{\n    {\n        ;\n    }\n}\na;\n\nb;"),
    ("if(a&&\nb){c=1+\nf(2,\n3);}", "if (a &&\n        b) {\n    c = 1 +\n        f(2,\n            3);\n}"),
    ("int a[2]={\n1,// x\n2\n// y\n};", "int a[2] = {\n    1, // x\n    2\n    // y\n};"),
    ("if(a)   // x\n{\n// y\n}// z\nelse b;", "if (a)   // x\n{\n    // y\n} // z\nelse b;"),
    ("f(/*x*/1/*y*/,a/ /*z*/2);/*w*/b;\n/*v*/c;", "f(/*x*/ 1 /*y*/, a / /*z*/ 2); /*w*/\nb;\n/*v*/ c;"),
]
FILES = [
    ("", ""),
    (" \n\n", ""),
    ("\n\n  // a", "// a\n"),
    ("\ufeff int a;", "\ufeffint a;\n"),
    (
        "int\nf (int a [ ] [2])\n{\n}int b;\n\n\n\n\nint c;\n\n",
        "int f(int a[][2]) {\n}\n\nint b;\n\n\nint c;\n",
    ),
    ("void f(){}// a\n// b\nvoid g(){}", "void f() {} // a\n\n// b\nvoid g() {}\n"),
    ("void f(){\n  /* a\n   * b */\nf();}", "void f() {\n  /* a\n   * b */\n    f();\n}\n"),
    ("int a;int b; \r\nint c;\nint d;", "int a;\r\nint b;\r\nint c;\nint d;\r\n"),
    ("int a;//x\rint b;", "int a; //x\rint b;\r"),
]


@pytest.mark.parametrize(("body", "expected"), BODIES)
def test_statements(body, expected):
    indented = re.sub(r"(?m)^(?=.)", "    ", expected)
    assert checked(f"int main(){{{body}}}") == f"int main() {{\n{indented}\n}}\n"


@pytest.mark.parametrize(("text", "expected"), FILES)
def test_files(text, expected):
    assert checked(text) == expected


def test_edits_are_as_small_as_can_be():
    assert format_edits("void f() { \n  f( );\n}\n") == [
        Edit(10, 11, ""),
        Edit(14, 14, "  "),
        Edit(16, 17, ""),
    ]


@pytest.mark.parametrize("part", ["b=2", "b=2;\n", "="])
def test_a_range_changes_only_its_lines(part):
    text = "void f(){\na ;\nb=2;\nc=3;}"
    start = text.index(part)
    assert formatted(text, "\t", (start, start + len(part))) == "void f(){\na ;\n\tb = 2;\nc=3;}"


GAPS = [" "] * 6 + ["\n", "\r\n\n \n\n", "\t", " /*a*/", " //b \n", "\n/*c\n*/ ", " /*d\n*/", "\n//e\n\n"]
WORDS = tokenise("int g[1]={1};void f(int a){" + "".join(body + "\n" for body, _ in BODIES) + "}int h;").texts


@settings(max_examples=30)
@given(st.binary(min_size=len(WORDS), max_size=len(WORDS)), st.data())
def test_any_gap_may_hold_comments_and_line_ends(choices, data):
    text = "".join(GAPS[choice % len(GAPS)] + word for choice, word in zip(choices, WORDS, strict=True))
    checked(text)
    span = tuple(sorted(data.draw(st.sets(st.integers(0, len(text) - 1), min_size=2, max_size=2))))
    assert PIECE.findall(formatted(text, span=span)) == PIECE.findall(text)


def test_depth_needs_no_stack():
    text = "void f(){" + "if(a){" * 300 + "a=" + "(" * 5000 + "1" + ")" * 5000 + ";" + "}" * 301
    assert "\n" + "    " * 301 + "a = (((" in checked(text)


@pytest.mark.parametrize("edit", [Edit(3, 4, ""), Edit(10, 11, ""), Edit(9, 9, " ")])
def test_the_guard_refuses_to_change_a_token_or_comment(monkeypatch, edit):
    monkeypatch.setattr(formatter, "spacing_edits", lambda *_: [edit])
    with pytest.raises(CompilerBug, match="would change a token or a comment"):
        format_edits("int a; //b\nint c;")


@pytest.mark.parametrize(
    ("text", "offset"), [("int a = b;", None), ("int a; int b = 1 @;", 17), ("int a; /* b", 7), ("#if 1", 0)]
)
def test_only_syntax_errors_stand_in_the_way(text, offset):
    error = first_syntax_error(finish(ItemParser().update(text)))
    assert (error and error.start) == offset


@pytest.mark.parametrize("suite", ["functional", "hidden_functional", "performance", "community"])
def test_the_public_suites_keep_their_tokens_and_settle_at_once(suite):
    for path in suite_programs(suite):
        checked(read_source(path).text)
