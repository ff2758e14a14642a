import re

import pytest

from support.cursor import hover_at

ARGUMENT = "the argument of the call."
CASES = {
    "a parameter": (["g = $a;"], [ARGUMENT]),
    "only the last on a path": (["a = 1;", "a = b + 2;", "g = $a;"], ["`a = b + 2` on line 3."]),
    "a join": (["if (b) a = 1;", "g = $a;"], [ARGUMENT, "`a = 1` on line 2."]),
    "round a loop": (
        ["int s = 0;", "while (b)", "s = $s + 1;"],
        ["`s = 0` on line 2.", "`s = s + 1` on line 4."],
    ),
    "a condition": (["while (b && $a)", "a = getint();"], [ARGUMENT, "`a = getint()` on line 3."]),
    "past an inner variable": (["a = 1;", "{ int a = 2; a = 3; }", "g = $a;"], ["`a = 1` on line 2."]),
    "out of an inner scope by break": (["while (b) { int a = 2; break; }", "g = $a;"], [ARGUMENT]),
    "the inner variable": (["a = 1;", "{ float a = 2;", "g = $a; }"], ["`a = 2` on line 3."]),
    "an inner variable is no parameter": (["{ int a; g = $a; }"], ["no assignment, so it has no value."]),
    "unset on one path": (
        ["int x;", "if (b) x = 1;", "g = $x;"],
        ["`x = 1` on line 3.", "no assignment on some path, so it may have no value."],
    ),
    "not from code that cannot run": (["if (0) a = 1;", "g = $a;"], [ARGUMENT]),
    "many": (
        ["a = 1;", *["if (b) a = 1;"] * 8, "g = $a;"],
        [*[f"`a = 1` on line {line}." for line in range(2, 8)], "and 3 more"],
    ),
    "a read that cannot run": (["return;", "g = $a;"], []),
    "a target": (["$a = a + 1;"], []),
    "a global": (["g = 1;", "a = $g;"], []),
}


@pytest.mark.parametrize(("lines", "expected"), CASES.values(), ids=CASES)
def test_a_read_names_the_assignments_that_reach_it(lines, expected):
    text = hover_at("\n".join(["int g; void f(int a, int b) {", *lines, "}"])).plain
    found = re.search(r"Value from:(?: |\n- )(.*(?:\n- .*)*)", text)
    assert (found[1].split("\n- ") if found else []) == expected
