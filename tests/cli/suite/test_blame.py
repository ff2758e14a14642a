import shlex
import sys
import threading
from pathlib import Path

import pytest

from sysy_lsp.cli.suite.blame import blame_output, first_wrong_byte
from sysy_lsp.cli.suite.cases import Case
from sysy_lsp.cli.suite.verdicts import Failure, Verdict

SOURCE = """int big[300000];
void show(int n) {
  if (n) {
    show(n - 1);
    return;
  }
  putint(12);
  putch(10);
}
int main() {
  show(getint());
  putfloat(1.0);
  putarray(300000, big);
  putarray(300000, big);
  putf("%d", 7);
  putch(33);
  return 0;
}
"""
RIGHT = b"12\n0x1p+0" + (b"300000:" + b" 0" * 300000 + b"\n") * 2 + b"7!"


def blame(write, offset, expected=RIGHT):
    write({"a.sy": SOURCE})
    failure, wrong = Failure(Verdict.WRONG_OUTPUT, ""), RIGHT[:offset] + b"#" + RIGHT[offset + 1 :]
    blame_output(Case(Path("a.sy"), b"3", expected + b"\n0\n"), failure, wrong, 60, threading.Event())
    return failure


@pytest.mark.parametrize(("offset", "line"), [(3, 12), (len(RIGHT) - 3, 14), (len(RIGHT) - 1, 16)])
def test_the_line_is_the_one_that_prints_the_byte(write, offset, line):
    assert blame(write, offset).line == line


def test_nothing_is_said_if_our_own_output_is_not_the_expected_one(write):
    failure = blame(write, 1, expected=b"13")
    assert (failure.line, failure.detail) == (None, ())


def test_the_verdict_lists_the_calls_that_led_there(write, judge):
    wrong = ".globl main\nmain:\nli a0, 13\ntail putint\n"
    compiler = f"import sys; open(sys.argv[2], 'w').write({wrong!r})"
    write({"a.sy": SOURCE, "a.in": "3", "a.out": RIGHT + b"\n0\n", "cc.py": compiler})
    test = judge(".", "--compiler", f"{shlex.quote(sys.executable)} -S cc.py {{src}} {{asm}}")["a.sy"]
    assert (test["verdict"], test["line"]) == ("wrong-output", 7)
    assert [row.strip() for row in test["detail"].splitlines()[-4:]] == [
        "7 | putint(12);",
        "in show, line 7",
        "in show, line 4 (3 times)",
        "in main, line 11",
    ]


@pytest.mark.parametrize(
    ("right", "wrong", "offset"),
    [
        (b"1 \n23\n", b"1\n24\n", 4),
        (b"1\n2\n", b"1\n", 2),
        (b"1 2\n", b"1", 1),
        (b"1\n", b"12\n", 1),
        (b"1\n", b"1\n2\n", None),
        (b"1", b"12", None),
        (b"", b"1", None),
        (b"1\n", b"1 \r\n\n", None),
    ],
)
def test_the_first_wrong_byte(right, wrong, offset):
    assert first_wrong_byte(right, wrong) == offset
