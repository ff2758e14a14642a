"""A branch on data becomes selects however it is written, unless that is unsafe or does not pay."""

import pytest

from support.libraries import needs_llvm
from support.running import O0, run_program
from support.units import remarks_on

pytestmark = needs_llvm

PROGRAM = """
int a[40], b[40], c[40], count;
int sign(int x) { if (x < 0) return -1; if (x > 0) return 1; return 0; }
void test(int n, int p[]) {
    int i = 0, s = 1, t = 2;
    while (i < n) { CODE i = i + 1; }
    putint(s); putch(32); putint(t);
}
int main() {
    int i = 0, own[40] = {4, 5, 6};
    while (i < 40) { a[i] = i * i * 7 % 11 - 4; b[i] = i * 5 % 7 - 2; i = i + 1; }
    test(getint(), own); test(getint(), b);
    putarray(40, a); putarray(40, b); putarray(40, c); putint(count);
    return 0;
}
"""
CONVERTED = {
    "a sum": "if (a[i] % 2 == 0) s = s + b[i];",
    "a global count": "if (a[i] < b[i]) count = count + 1;",
    "a continue": "if (a[i] % 2) { i = i + 1; continue; } s = s - b[i];",
    "a store in each arm": "if (a[i] < b[i]) c[i] = a[i]; else c[i] = 7;",
    "a store in one arm": "if (a[i] % 2) c[i] = c[i] + 1;",
    "a ladder": "if (a[i] == 1 && b[i] == 2) p[i] = 1; else if (b[i] || a[i] < 0) p[i] = 1; else p[i] = 0;",
    "a helper": "c[i] = sign(a[i]);",
    "a swap": "if (a[i] % 2) { int old = s; s = t; t = old; } s = s + i;",
    "a load of what was stored": "if (a[i] % 2) { c[i] = 5; s = s + c[i]; } else c[i] = 2;",
    "under a test of the counter": "if (i % 4) { if (a[i] % 2) s = s + b[i]; }",
}
KEPT = {
    "a division": ("if (a[i]) s = s + 100 / a[i];", "only under its condition"),
    "a guarded subscript": ("if (a[i] >= 0) s = s + b[a[i]];", "may not exist"),
    "an array of unknown size": ("if (a[i] % 2) s = s + p[i];", "may not exist"),
    "a store that may not be allowed": ("if (p[i] % 2) p[i] = 0;", "constant array"),
    "arrays that overlap": ("p[i] = i; if (a[i] % 2) { p[i] = 9; s = s + b[i]; }", "just been written"),
    "a running maximum": ("if (a[i] > c[0]) c[0] = a[i] * 3 + b[i];", "cost more"),
}


def remarks_and_same_result(code, given="40 33"):
    source = PROGRAM.replace("CODE", code)
    assert run_program(source, given) == run_program(source, given, O0)
    return [remark for remark in remarks_on(source, "test") if remark.name == "if-convert"]


@pytest.mark.parametrize("code", CONVERTED.values(), ids=CONVERTED)
def test_it_fires(code):
    assert any(not remark.is_refusal for remark in remarks_and_same_result(code))


@pytest.mark.parametrize(("code", "reason"), KEPT.values(), ids=KEPT)
def test_it_says_why_not(code, reason):
    (remark,) = remarks_and_same_result(code)
    assert remark.is_refusal and reason in remark.message.arguments["reason"].template


def test_a_loop_that_passes_the_end_of_the_array_keeps_its_branch():
    """Far past the end there is no memory, so a load that ran there would fault."""
    code = "t = t * 5 % 1009; if (t + i * 1009 < 1009) s = s + b[i];"
    assert not any(remark.is_refusal for remark in remarks_and_same_result(code, "300000 1"))
