import random

import pytest

from sysy_lsp.cli.suite.comparison import as_out_file, mismatch
from sysy_lsp.cli.suite.verdicts import Ending


@pytest.mark.parametrize(
    ("recorded", "stdout", "code"),
    [
        (b"0", b"", 0),
        (b"\n7\n\n", b"", 7),
        (b"1 2\n3\n0\n", b"1 2 \n3", 0),
        (b"1 2 \t\r\n3\r\n\r\n255 \r\n", b"1 2\n3\n", 255),
        (b"1\r2\r0\r", b"1\n2\n", 0),
        (b"\xef\xbb\xbf5\n0\n", b"5", 0),
        *(("\ufeff5\r\n0\r\n".encode(f"utf-16-{end}"), b"5", 0) for end in ("le", "be")),
        ("5\n0\n".encode("utf-16-le"), b"5", 0),
        (b"ok0", b"ok", 0),
        (b"1\n420\r\n", b"1\n42", 0),
        (b"00\n", b"0", 0),
        (b"1 2 17\n", b"1 2 ", 17),
        (b"\xff\xfeab\n0\n", b"\xff\xfeab", 0),
    ],
)
def test_passes(recorded, stdout, code):
    assert mismatch(recorded, Ending(stdout, code)) is None


@pytest.mark.parametrize(
    ("recorded", "stdout", "code", "message"),
    [
        (b"10\n", b"1", 0, "the output differs at line 1; exit code 0, expected 10"),
        (b"5\n10", b"5\n1", 0, "the output differs at line 2; exit code 0, expected 10"),
        (b"1\n0\n", b"", 10, "the output differs at line 1; exit code 10, expected 0"),
        (b"12\n3\n", b"1", 23, "the output differs at line 1; exit code 23, expected 3"),
        (b"5\n1\n", b"5", 0, "exit code 0, expected 1"),
        (b"1 2\n0\n", b"12", 0, "the output differs at line 1"),
        (b"1 2\n0\n", b"1  2", 0, "the output differs at line 1"),
        (b"1 2\n0\n", b"1\n2", 0, "the output differs at line 1"),
        (b"1\n0\n", b" 1", 0, "the output differs at line 1"),
        (b"1\n\n2\n0\n", b"1\n2", 0, "the output differs at line 2"),
        (b"1\n2\n0\n", b"1\r2", 0, "the output differs at line 1"),
        (b"\xff\n0\n", b"\xfe", 0, "the output differs at line 1"),
        (b"420", b"43", 0, "the output differs at line 1"),
        (b"420", b"42", 1, "the .out file does not end with the exit code, 1"),
        (b"ok\n", b"ok\n", 0, "the .out file does not end with the exit code, 0"),
        (b"", b"", 0, "the .out file does not end with the exit code, 0"),
    ],
)
def test_fails(recorded, stdout, code, message):
    assert str(mismatch(recorded, Ending(stdout, code)).message) == message


def test_a_blessed_file_passes_only_runs_that_differ_in_trailing_blanks():
    rng = random.Random(1)

    def visible(ending):
        return [line.rstrip() for line in ending.stdout.rstrip().split(b"\n")], ending.code

    endings = [
        Ending(bytes(rng.choices(b"01 \n", k=rng.randrange(4))), rng.choice([0, 1, 10, 11, 101]))
        for _ in range(150)
    ]
    for blessed in endings:
        for other in endings:
            assert (mismatch(as_out_file(blessed), other) is None) == (visible(blessed) == visible(other))


@pytest.mark.parametrize(
    ("recorded", "stdout", "diff"),
    [
        (b"a\nb\nc\nd\n0", b"a\nb\nx\nd", "  2 | b\n- 3 | c\n+ 3 | x"),
        (b"a\nb\n0", b"a", "  1 | a\n- 2 | b\n+ (end of output)"),
        (
            b"0",
            b"\x1b[2J\xff\n" * 9,
            "- (end of output)" + "".join(f"\n+ {n} | \\x1b[2J\\xff" for n in "123"),
        ),
        (b"a" * 500 + b"b\n0", b"a" * 500 + b"c", f"- 1 | …{'a' * 30}b\n+ 1 | …{'a' * 30}c"),
    ],
)
def test_the_diff_is_short_and_shows_the_difference(recorded, stdout, diff):
    assert "\n".join(map(str, mismatch(recorded, Ending(stdout, 0)).detail)) == diff
