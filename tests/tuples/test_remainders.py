"""A remainder that is taken by subtraction is the same for every sum and modulus."""

import pytest

from support.libraries import needs_llvm
from support.running import O0, run_program
from support.units import remarks_on

pytestmark = needs_llvm

PROGRAM = """
int f[2], fixed = 1009;
int main() {
    while (getint()) { int s = getint(), t = getint(), m = getint(); f[0] = s; CODE putint(s); putch(32); }
    return 0;
}
"""
EDGES = (-(2**31) + 1, -7, -1, 0, 1, 6, 7, 13, 14, 2**31 - 1)
INPUT = " ".join(f"1 {s} {t} {m}" for s in EDGES for t in (0, 1, 7) for m in EDGES if m not in (0, -1)) + " 0"


@pytest.mark.parametrize(
    ("code", "subtracts"),
    [
        ("s = (s + t) % m;", True),
        ("f[1] = (t + f[0]) % m; s = f[1];", True),
        ("s = (s + t * t) % m;", False),
        ("s = (s + t) % fixed;", False),
    ],
)
def test_only_a_running_sum_with_an_unknown_modulus_subtracts(code, subtracts):
    source = PROGRAM.replace("CODE", code)
    assert run_program(source, INPUT) == run_program(source, INPUT, O0)
    assert any(remark.name == "remainders" for remark in remarks_on(source)) == subtracts
