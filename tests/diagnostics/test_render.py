import pytest

from sysy_compiler.diagnostics.diagnostic import Diagnostic, Related
from sysy_compiler.diagnostics.lines import LineIndex
from sysy_compiler.diagnostics.render import render
from sysy_compiler.diagnostics.syntax_rules import UNEXPECTED_TOKEN


def rendered(text, culprit, message="wrong", related=()):
    start = text.index(culprit)
    diagnostic = Diagnostic(UNEXPECTED_TOKEN, start, start + len(culprit), message, related)
    return render(diagnostic, "a.sy", LineIndex(text)).split("\n")


def test_the_layout():
    assert rendered("int a;\r\nint bad;\r\n", "bad", related=(Related(4, 5, "see"),)) == [
        "a.sy:2:5: error[unexpected-token]: wrong",
        "   2 | int bad;",
        "     |     ^^^",
        "a.sy:1:5: note: see",
        "   1 | int a;",
        "     |     ^",
    ]


@pytest.mark.parametrize(
    ("text", "culprit", "line", "carets"),
    [
        ("\ta\tbad", "bad", "    a   bad", "        ^^^"),
        ("/*求和*/ a；", "；", "/*求和*/ a；", "          ^^"),
        ("e\u0301 bad", "bad", "e\u0301 bad", "  ^^^"),
        ("\x1b[2J bad", "bad", "<U+001B>[2J bad", "            ^^^"),
        ("a bad\nworse", "bad\nworse", "a bad", "  ^^^"),
        ("", "", "", "^"),
    ],
)
def test_carets_stand_under_the_culprit(text, culprit, line, carets):
    assert rendered(text, culprit)[1:] == [f"   1 | {line}", f"     | {carets}"]


def test_a_long_line_is_windowed():
    heading, line, carets = rendered("a + " * 9_000 + "bad" + " + a" * 9_000, "bad")
    assert heading.startswith("a.sy:1:36001:")
    assert len(line) < 120
    assert line.index("bad") == carets.index("^^^")


def test_a_message_cannot_drive_the_terminal():
    assert rendered("a", "a", "`\x1b[31m\n`")[0].endswith("`<U+001B>[31m<U+000A>`")
