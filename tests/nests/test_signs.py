"""A loop that is copied for values that start non-negative gives the same for every sign."""

import pytest

from support.libraries import needs_llvm
from support.running import O0, run_program
from support.units import remarks_on

pytestmark = needs_llvm

PROGRAM = """
int odd(int v) { while (v) { if (v % 2) return v; v = v / 2; } return 7; }
int main() {
    while (getint()) {
        int x = getint(), y = getint(), s = 0, i = 0;
        CODE
        putint(s); putch(32); putint(x); putch(32); putint(i); putch(10);
    }
    return 0;
}
"""
EDGES = (-(2**31), -6, -1, 0, 1, 12, 2**31 - 1)
INPUT = " ".join(f"1 {x} {y}" for x in EDGES for y in EDGES) + " 0"


@pytest.mark.parametrize(
    ("code", "is_copied"),
    [
        ("while (x || y) { s = s * 3 + x % 2 - y % 4; x = x / 2; y = y / 4; }", True),
        ("while (i < 9) { i = i + 1; x = x / 2; if (x % 2) continue; if (x == 6) break; s = s + x; }", True),
        ("i = x % 9; while (i < y % 9) { s = s * 3 + i % 4 + i / 2; i = i + 1; }", True),
        ("s = odd(x);", True),
        ("while (x) { s = s + x % 10; x = x / 10; }", False),
        ("while (i < 9) { s = s * 3 + x % 2; x = x / 2 - 5; i = i + 1; }", False),
        ("while (x > 0) { s = s + x % 2; x = x / 2; }", False),
        ("while (x) { putint(x % 2); x = x / 2; }", False),
    ],
)
def test_only_a_loop_that_keeps_the_sign_is_copied(code, is_copied):
    source = PROGRAM.replace("CODE", code)
    if "odd" not in code:
        source = source[source.index("int main") :]
    assert run_program(source, INPUT) == run_program(source, INPUT, O0)
    assert any(remark.name == "signs" for remark in remarks_on(source)) == is_copied
