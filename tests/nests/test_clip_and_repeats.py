import pytest

from support.libraries import needs_llvm
from support.units import remarks_on
from sysy_compiler.driver.incremental.build import compile_text
from sysy_compiler.driver.options import Level, Options
from sysy_compiler.machine import launch

PROGRAM = """
int g, a[16], b[16];
int twice(int x) { return x * 2; }
int bump() { g = g + 1; return g; }
void test(int i, int n, int k, int p[], int q[], int z[]) {
    int s = 2147483000, t = 1; float f = 0.1; g = k;
    LOOP
    putint(i); putch(32); putint(s); putch(32); putint(t); putfloat(f); putint(g); putint(a[0] + b[0]);
}
int main() {
    int size = getarray(b), x = 0;
    while (x < size * size * size) {
        test(b[1 + x % 5], b[1 + x / 5 % 5], b[6 + x / 25 % 7], a, a, b);
        x = x + 9;
    }
    return 0;
}
"""
INPUT = "13 0 -2 0 1 3 6 -2147483648 -1 0 2 3 6 2147483647"
GUARDS = [f"{x} {op} {y}" for op in ("<", "<=", ">", ">=") for x, y in ("ik", "ki")]
CASES = [
    *[("clip", f"if ({guard}) s = s * 3 + i;") for guard in GUARDS],
    *[("clip", f"if ({guard}) {{ i = i + 1; continue; }} s = s * 3 + i;") for guard in GUARDS[::3]],
    ("clip", "if (i < k) { if (i == 2) break; int s = i; t = t * 3 + s; }"),
    (None, "if (i < k) { k = k - 1; s = s + i; }"),
    (None, "if (i > g) s = s + bump();"),
    ("clip repeats", "if (i < k) s = s + i; else t = t + 1;"),
    (None, "if (i * i < k) s = s + i; else t = t + 1;"),
    ("repeats", "int j = 0; while (j < 3) { s = s + p[j] * twice(k); t = t - j; j = j + 1; } g = 5 + g;"),
    ("repeats", "z[0] = p[0] + k; if (k > 0) t = 7; s = s + 999;"),
    (None, "p[0] = q[0] + 1;"),
    (None, "a[0] = q[0] + 1;"),
    (None, "s = s + t; if (k > 0) t = 7;"),
    (None, "if (k > 0) t = 7; s = s + t; t = 2;"),
    (None, "s = 5 - s;"),
    (None, "s = s + s;"),
    (None, "f = f + 0.1;"),
    (None, "s = s + bump();"),
    (None, "s = s + 1; if (k) break;"),
    (None, "n = n - 1;"),
]


def output_of(source, options):
    result = launch.run(compile_text(source, options, jobs=0), INPUT.encode(), capture=True, timeout=30)
    assert (result.code, result.fault, result.timed_out) == (0, None, False)
    return result.stdout


@pytest.mark.parametrize(("fired", "body"), CASES)
@needs_llvm
def test_a_loop_changes_only_where_it_may_and_gives_the_same(fired, body):
    source = PROGRAM.replace("LOOP", f"while (i < n) {{ {body} i = i + 1; }}")
    optimised = output_of(source, Options())
    names = {remark.name for remark in remarks_on(source, "test")}
    assert names & {"clip", "repeats"} == set((fired or "").split())
    assert optimised == output_of(source, Options(Level.O0))
    assert optimised == output_of(source, Options(disabled=frozenset({"clip", "repeats"})))
