"""Huge functions take cheaper paths. With the thresholds lowered, ordinary programs take them too."""

import pytest

from support.running import run_assembly, run_oracle
from support.size_rules import RULES, lower_thresholds
from sysy_compiler.driver.incremental.build import compile_text
from sysy_compiler.testing.generator import generate

GENERATED = generate(41)
CALLS_BESIDE_ARRAYS = """
int a[8], b[8], c[8];
void step(int p[], int q[], int n) { if (n) { p[n] = q[n - 1] + p[n]; q[n] = p[n] * 3; step(p, q, n - 1); } }
void mix(int p[], int q[]) { int i = 0; while (i < 8) { p[i] = p[i] + q[0]; i = i + 1; } putint(q[0]); }
int tree(int n) { if (n < 2) return n; return tree(n - 1) + tree(n - 2); }
int main() {
    int i = getarray(a), s = tree(i);
    while (i) {
        s = s * 5 + c[1]; step(a, b, i); c[1] = c[1] + a[2]; i = i - 1;
        if (s % 3) s = s + 100000;
    }
    mix(a, b); mix(b, c);
    putarray(8, a); putarray(8, b); putarray(8, c);
    return s % 100;
}
"""
PROGRAMS = [(GENERATED.source, GENERATED.input), (CALLS_BESIDE_ARRAYS, "5 1 2 3 4 5")]


@pytest.fixture(scope="module")
def usual():
    return [(compile_text(source, jobs=0), run_oracle(source, stdin)) for source, stdin in PROGRAMS]


@pytest.mark.parametrize("rule", RULES)
def test_a_cheaper_path_changes_the_code_but_not_the_result(rule, usual, monkeypatch):
    lower_thresholds(rule, monkeypatch.setattr)
    assemblies = [compile_text(source, jobs=0) for source, _ in PROGRAMS]
    assert assemblies != [assembly for assembly, _ in usual]
    for assembly, (_, stdin), (_, expected) in zip(assemblies, PROGRAMS, usual, strict=True):
        assert run_assembly(assembly, stdin)[:2] == expected
