"""Unrolled recursion, early returns, shortcuts and reused calls: where each is used, and what it keeps."""

import pytest

from support.libraries import needs_llvm
from support.running import O0, run_program
from support.units import remarks_on, units_of

pytestmark = needs_llvm

PASSES = {"recursion", "early-returns", "shortcuts", "reuse"}


def program(functions, statement):
    loop = f"int i = 0, s = 0; while (i < 60) {{ {statement} i = i + 1; }}"
    return f"int g = 500, a[8]; {functions} int main() {{ {loop} putint(s); putarray(8, a); return g % 99; }}"


def check(source, name, expected):
    assert {remark.name for remark in remarks_on(source, name)} & PASSES == expected
    assert run_program(source) == run_program(source, options=O0)


def chain(end="c", passed="c + 1", first=""):
    return f"""int f(int n, int c) {{
        if (n < 2) return {end};
        {first}
        if (n > g) return 7;
        if (n % 2) return f(n * 3 + 1, {passed});
        return f(n / 2, c + n);
    }}"""


CHAINS = {
    "an accumulator": (chain(), True),
    "an accumulator that is added to the result": (
        chain(first="if (n % 4 == 0) return f(n / 4, c) + c;"),
        False,
    ),
    "a sum that wraps": (chain(passed="c + 2000000000"), True),
    "a hidden variable": (chain(first="{ int n = 3; c = c - n; }"), True),
    "an unchanged parameter": (
        "int f(int n, int c) { if (n < 2 || n > 99 + c) return c; if (n % 2) n = n * 3 + 1; else n = n / 2;"
        " return f(n, c) + 1; }",
        True,
    ),
    "a helper reads the global": (
        "int next(int n) { if (n > g) return 0; if (n % 2) return 3 * n + 1; return n / 2; }"
        "int f(int n, int c) { if (n < 2) return c; return 1 + f(next(n), c); }",
        True,
    ),
    "a tested sum": (chain(first="if (c > 40) return 0;"), False),
    "a doubled sum": (chain(end="c + c"), False),
    "a negated sum": (chain(passed="n - c"), False),
    "a sum that starts again": (chain(passed="5"), False),
    "an array that changes": (chain(end="c + a[1]"), False),
    "a key that only shrinks": ("int f(int n, int c) { if (!n) return c; return f(n / 3, c + n); }", False),
}


@pytest.mark.parametrize(("function", "is_used"), CHAINS.values(), ids=CHAINS)
def test_shortcuts(function, is_used):
    statement = "s = s * 3 + f(i - 2, i / 25) + f(i / 2, i / 25); if (i == 40) { g = 50; a[1] = 4; }"
    check(program(function, statement), "f", {"shortcuts"} if is_used else set())


BODIES = {
    "a tail call": "if (n < 1) return; f(n - 1, b); b[n] = b[n] * 3 + g; g = g + 1; f(n - 1, b);",
    "a base case with an effect": "if (n < 1) { g = g * 3 % 997; return; } f(n - 1, b); f(n - 2, b);",
    "a call in a loop": "int t[2] = {n, 1}; if (n < 1) return;"
    " while (t[0]) { t[0] = t[0] - 1; f(t[0], b); } g = g + n;",
    "a hidden parameter": "if (n > 0) { int m = n - 1; { int n = m; f(n, b); } b[n] = b[m] + n; f(m, b); }",
}


@pytest.mark.parametrize("body", BODIES.values(), ids=BODIES)
def test_a_base_case_needs_no_call(body):
    source = program(f"void f(int n, int b[]) {{ {body} }}", "f(i % 6, a);")
    check(source, "f", {"recursion"})
    assert "early-returns" in {remark.name for remark in remarks_on(source, "main")}


@pytest.mark.parametrize("first", ["g = g + 1;", "n = n - 1;", "int t[2] = {n}; if (t[0] == 3) return;"])
def test_tests_that_cannot_be_made_twice_stay_in_the_callee(first):
    function = f"void f(int n) {{ {first} if (n < 1) return; f(n - 1); a[n] = a[n] + g; }}"
    check(program(function, "f(i % 6);"), "main", set())


def test_a_caller_s_key_covers_an_early_return_that_it_inlines():
    body = "g = g * 3 + n;" * 200
    functions = [f"void f(int n) {{ if (n < {least}) return; {body} }}" for least in (1, 2)]
    first, second = (units_of(program(function, "f(i);"))["main"] for function in functions)
    assert not first.imports
    assert first.key != second.key


REPEATED = {
    "on one path": ("if (i % 2) s = s + f(a, 5);", True),
    "in an inner loop": ("a[2] = i; int j = 0; while (j < 3) { s = s + f(a, i % 5); j = j + 1; }", True),
    "a changing argument": ("s = s + f(a, i % 5);", False),
    "a written argument": ("s = s + f(a, 5); a[2] = i;", False),
    "a written global": ("s = s + f(a, 5); g = i;", False),
    "a writing callee": ("s = s + f(a, 5); bump(2);", False),
    "a timer": ("starttime(); s = s + f(a, 5); stoptime();", False),
}


@pytest.mark.parametrize(("statement", "is_used"), REPEATED.values(), ids=REPEATED)
def test_a_repeated_call_is_made_once(statement, is_used):
    functions = """
        int f(int b[], int n) { if (n < 1) return g; return f(b, n - 1) * 3 % 1009 + b[n]; }
        void bump(int n) { g = g + 1; if (n) bump(n - 1); }
    """
    check(program(functions, statement), "main", {"reuse"} if is_used else set())


def test_a_call_is_made_again_after_a_write_through_a_parameter():
    functions = """
        int f(int n) { if (n < 1) return 1; return f(n - 1) * 3 % 1009 + a[n]; }
        void h(int b[], int n) { while (n) { b[n % 8] = f(5); n = n - 1; } }
    """
    check(program(functions, "int own[8]; h(a, i); h(own, i);"), "h", set())


DEEP = {
    "a sum": "int f(int n) { if (!n) return 0; return f(n - 1) + n % 3; }",
    "a product": "int f(int n) { if (!n) return 1; if (n % 9 == 0) g = g + f(0); return 3 * f(n - 1); }",
    "a memoised tree": "int f(int n) { if (n < 1) return 1; return f(n % 3 - 1) + f(n - 1); }",
    "a shortcut": "int f(int n) { if (n < 2) return 1; return 1 + f((n * 2 - 2) / 2); }",
}


@pytest.mark.parametrize("function", DEEP.values(), ids=DEEP)
def test_a_tail_recursion_takes_no_stack(function):
    """Even frames of the least size would overflow the stack."""
    source = f"int g; {function} int main() {{ putint(f(getint()) != 0); return 0; }}"
    assert run_program(source, "70000000") == ("1", 0)
