import pytest

from sysy_compiler.driver.incremental.snapshot import snapshot_of
from sysy_lsp.cli.suite.blame import blame_output, first_wrong_byte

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


def blame(offset, expected=RIGHT):
    wrong = RIGHT[:offset] + b"#" + RIGHT[offset + 1 :]
    return blame_output(snapshot_of(SOURCE), b"3", wrong, lambda ending: ending.stdout == expected, 60)


@pytest.mark.parametrize(("offset", "line"), [(2, 8), (3, 12), (len(RIGHT) - 3, 14), (len(RIGHT) - 1, 16)])
def test_the_line_is_the_one_that_prints_the_byte(offset, line):
    assert blame(offset)[0] == line


def test_the_calls_that_led_there_are_listed():
    assert list(map(str, blame(1)[1][1:])) == [
        "   7 | putint(12);",
        "  in show, line 7",
        "  in show, line 4 (3 times)",
        "  in main, line 11",
    ]


def test_nothing_is_said_if_our_own_output_is_not_the_expected_one():
    assert blame(1, expected=b"13") is None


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
