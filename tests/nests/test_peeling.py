"""Peeled iterations and the loop after them do what the loop alone did."""

import pytest

from support.libraries import needs_llvm
from support.running import O0, run_program
from support.units import remarks_on
from sysy_compiler.driver.incremental.build import compile_text

pytestmark = needs_llvm

PROGRAM = """
int main() {
    while (getint()) {
        int x = getint(), n = getint(), s = 0, i = 0, p = 1;
        CODE
        putint(s); putch(32); putint(p); putch(32); putint(i); putch(10);
    }
    return 0;
}
"""
INPUT = " ".join(f"1 {x} {n}" for x in (-(2**31), -77, 0, 2**31 - 1) for n in (-1, 1, 2, 12, 13, 40)) + " 0"
DIGIT = "s = s * 3 + x / p % 10;"


@pytest.mark.parametrize(
    ("code", "count"),
    [
        (f"while (p < n) {{ {DIGIT} p = p + p; }}", 31),
        (f"while (i < n) {{ {DIGIT} p = 7 * p; i = i + 1; }}", 12),
        (f"while (i != n + 1) {{ {DIGIT} p = p * 7; i = i + 1; }}", 12),
        (f"p = 1000; while (p) {{ {DIGIT} p = p / 10; if (s % 2) continue; if (s > n) break; i = s; }}", 4),
        (f"p = n; while (p > 0) {{ {DIGIT} p = p / 2; }}", None),
        (f"while (p < n) {{ {DIGIT} p = p + 2; }}", None),
        ("while (p <= n) { s = s + n / p % 2; p = p * 2; }", None),
        ("while (p < n) { s = s + x * p; p = p * 2; }", None),
    ],
)
def test_one_iteration_is_peeled_for_each_power(code, count):
    source = PROGRAM.replace("CODE", code)
    assert run_program(source, INPUT) == run_program(source, INPUT, O0)
    peeled = [
        r.message.arguments["count"] for r in remarks_on(source) if r.name == "peel" and not r.is_refusal
    ]
    assert peeled == ([count] if count else [])


@pytest.mark.parametrize(
    ("work", "versions"),
    [
        ("s = s * 3 + x / p % 2; p = p * 2;", 2),
        ("s = s * 3 + x % p + n / p; p = p * 4; if (s == 7) break;", 2),
        ("s = s * 3 + x / p % 3; p = p * 3;", 1),
        ("s = s * 3 + x / p % 2; x = x / 3 - 9; p = p * 2;", 1),
        ("s = s * 3 + (s + 1) / p + (real / scale > 1); scale = scale * 2.0; p = p * 2;", 1),
    ],
)
def test_an_unchanged_dividend_gets_a_copy_for_when_it_is_not_negative(work, versions):
    source = PROGRAM.replace("CODE", f"float real = n, scale = 1; while (p < 100) {{ {work} }}")
    assert run_program(source, INPUT) == run_program(source, INPUT, O0)
    assert ("\nplain." in compile_text(source, stage="llvm", jobs=0)) == (versions == 2)
