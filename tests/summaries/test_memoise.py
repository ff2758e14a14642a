"""Tree recursion behind a table: where it is used, and that results stay the same."""

import pytest

from support.libraries import needs_llvm
from support.running import O0, run_program
from support.units import remarks_on, units_of
from sysy_compiler.driver.options import Level, Options
from sysy_compiler.driver.output import TRACE
from sysy_compiler.driver.runner import compile_unit
from sysy_compiler.summaries.recursion import MAX_RECURSIVE_FUNCTIONS, Memo

OFF = Options(disabled=frozenset({"memoise"}))
STAIRS = "int f(int n) { if (n < 2) return 1; return f(n - 1) + f(n - 2); }"


def program(functions, *calls):
    shown = "".join(call if call.endswith(";") else f"putint({call}); putch(32);" for call in calls)
    return f"{functions} int main() {{ {shown} return 0; }}"


def unit_of(source):
    return units_of(source)["f"]


MEMOISED = {
    "pure": (program(STAIRS, "f(20)", "f(0)", "f(-3)", "f(21)"), Memo((0,), False)),
    "global changes between calls": (
        program("int g; " + STAIRS.replace("return 1", "return g"), "g = 1;", "f(12)", "g = 5;", "f(12)"),
        Memo((0,), True),
    ),
    "callee reads a global": (
        program(
            "int g; int h() { return g; }" + STAIRS.replace("return 1", "return h()"),
            *("f(12)", "g = 5;", "f(12)", "f(0)", "g = 6;", "f(11)"),
        ),
        Memo((0,), True),
    ),
    "arrays and an unchanged scalar": (
        program(
            "int f(int a[], int n, int k) { if (n < 2) return a[n] + k;"
            " return f(a, n - 1, k) + 2 * f(a, n - 2, k); }",
            *("int a[2] = {1, 2}, b[2] = {3, 4};", "f(a, 9, 1)", "f(b, 9, 1)", "f(b, 9, 2)"),
            *("b[0] = 7;", "f(b, 9, 2)"),
        ),
        Memo((1,), True),
    ),
    "constant and fixed parameters": (
        program(
            "int g[2]; int f(int k, int a[], int n) { if (n < 2) return a[n] + k;"
            " return f(3, a, n - 1) + f(k, a, n - 2); }",
            *("f(3, g, 14)", "g[1] = 2;", "f(3, g, 14)"),
        ),
        Memo((2,), True),
    ),
    "signed zeros": (
        program(
            "float f(float x, int n) { if (n < 1) return 1 / x; return f(-x, n - 1) + f(-x, n - 1); }",
            *("f(0.0, 6) > 0", "f(-0.0, 6) > 0", "f(0.5, 7)"),
        ),
        Memo((0, 1), False),
    ),
    "one call in a loop": (
        program(
            "int f(int n) { int s = 1, i = 0; while (i < n) { s = s * 3 + f(i); i = i + 1; } return s; }",
            "f(13)",
        ),
        Memo((0,), False),
    ),
    "four keys that never repeat": (
        program(
            "int f(int n, int a, int b, int c) { if (n == 0) return a + b * c;"
            " return f(n - 1, b, c, a * 5 + 1) * 3 + f(n - 1, c, a, b * 7 + n); }",
            *("f(16, 1, 2, 3)", "f(5, 1, 2, 4)"),
        ),
        Memo((0, 1, 2, 3), False),
    ),
}


@pytest.mark.parametrize(("source", "memo"), MEMOISED.values(), ids=MEMOISED)
def test_results_stay_the_same(source, memo):
    assert unit_of(source).knowledge.memo == memo
    assert run_program(source) == run_program(source, options=OFF)


@needs_llvm
def test_an_exponential_recursion_ends():
    paths = "int f(int x, int y) { if (!x || !y) return 1; return (f(x - 1, y) + f(x, y - 1)) % 1000; }"
    assert run_program(program(paths, "f(30, 30)")) == ("424 ", 0)


@pytest.mark.parametrize(
    "functions",
    [
        "int g; " + STAIRS.replace("if", "g = g + 1; if"),
        "void h() { putch(46); }" + STAIRS.replace("if", "h(); if"),
        STAIRS.replace("return 1", "return getint()"),
        "void f(int n) { if (n < 2) return; f(n - 1); f(n - 2); }",
        "int f(int n) { if (n < 2) return 1; if (n % 2) return f(n - 1); return f(n - 2); }",
        "int f(int n) { if (n < 2) return 1; int h = n / 2; return f(h) + f(n - h); }",
        "int l[9], r[9]; int f(int n) { if (!n) return 0; return f(l[n]) + f(r[n]) + 1; }",
        "int f(int a[], int n) { a[0] = n; if (n < 2) return 1; return f(a, n - 1) + f(a, n - 2); }",
        "int f(int a[], int b[], int n) { if (n < 2) return a[0]; return f(b, a, n - 1) + f(a, b, n - 2); }",
        "int f(int a[], int n) { int b[1] = {n}; if (n < 2) return a[0]; return f(b, n-1) + f(a, n-2); }",
        "int f(int a, int b, int c, int d, int e) { if (a) return e; return f(b,c,d,e,a) + f(e,a,b,c,d); }",
        STAIRS + "".join(STAIRS.replace("f(", f"f{n}(") for n in range(MAX_RECURSIVE_FUNCTIONS)),
    ],
    ids=lambda functions: functions[:60],
)
def test_is_left_alone(functions):
    assert unit_of(program(functions)).knowledge.memo is None


@needs_llvm
def test_is_reported_and_can_be_disabled():
    unit = unit_of(program(STAIRS, "f(getint())"))
    for options, calls in ((Options(), 2), (OFF, 0), (Options(Level.O0), 0)):
        output = compile_unit(unit, options, TRACE)
        assert [remark.name for remark in output.report.remarks].count("memoise") == calls
        assert ("memoise" in [change.name for change in output.changes]) == bool(calls)


def test_a_memoised_function_may_hide_its_parameter():
    source = """
    int f(int n) { if (n < 2) return n; int s = 0; { int n = 3; s = n; } return f(n - 1) * s + f(n - 2); }
    int main() { putint(f(getint())); return 0; }
    """
    assert any(remark.name == "memoise" for remark in remarks_on(source))
    assert run_program(source, "9") == run_program(source, "9", O0)
