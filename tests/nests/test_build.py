"""Which loops have a counter."""

import pytest

from support.units import nest_of
from sysy_compiler.nests.ir import For, loops_in


@pytest.mark.parametrize(
    ("loop", "step"),
    [
        ("while (i < n) i = i + 1;", 1),
        ("while (n <= i) i = i - 3;", -3),
        ("while (i + 1 < n * 2) { i = i + 1; a[i] = 0; i = i + 1; }", 2),
        ("while (i < n) { if (a[i]) { i = i + 1; continue; } a[i] = 1; i = i + 1; }", 1),
        ("while (i < a[0]) i = i + 1;", 1),
        ("while (i < a[0]) { a[i] = 0; i = i + 1; }", None),
        ("while (i < n) { if (a[i]) i = i + 1; i = i + 1; }", None),
        ("while (i < n) i = i - 1;", None),
        ("while (i < n) { i = i + 1; n = n - 1; }", None),
        ("while (getch() > 10) i = i + 1;", None),
        ("while (i < next()) i = i + 1;", None),
        ("while (next() + 1 < n) i = i + 1;", None),
        ("while (g < n) { next(); g = g + 1; }", None),
        ("while (1) { i = i + 1; if (i >= n) break; }", None),
    ],
)
def test_a_loop_is_a_for_only_if_each_iteration_takes_the_same_step(loop, step):
    nest = nest_of(f"""
        int a[9], g;
        int next() {{ g = getint(); return g; }}
        int test(int i, int n) {{ {loop} return i; }}
        int main() {{ return test(getint(), getint()); }}
    """)
    (found,) = loops_in(nest.body)
    assert (found.step if isinstance(found, For) else None) == step
