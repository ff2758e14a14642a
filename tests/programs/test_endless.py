"""An endless loop runs for ever, and what follows it is no proof that it is never reached."""

import pytest

from support.running import both_levels
from sysy_compiler.driver.incremental.build import compile_text
from sysy_compiler.driver.options import Options
from sysy_compiler.llvm.loading import why_no_llvm
from sysy_compiler.machine import launch
from sysy_compiler.summaries.imports import MAX_BODY


@pytest.mark.skipif(bool(why_no_llvm()), reason="needs LLVM")
@pytest.mark.parametrize("called", ["complain", "relay"])
def test_a_call_that_prints_for_ever_survives_a_division_by_zero_after_it(called):
    too_long_to_inline = "putint(t);" * MAX_BODY
    source = f"""
        void complain(int t) {{ while (t) {{ {too_long_to_inline} }} }}
        void relay(int t) {{ {too_long_to_inline} complain(t); }}
        int main() {{
            int i = 0;
            while (i < 3) {{
                int d = getint();
                if (d == 0) {{ {called}(1); if (1 / 0) putch(10); }}
                i = i + 1;
            }}
            return 0;
        }}
    """
    main = compile_text(source, Options(), jobs=0).partition("\nmain:")[2]
    assert ["call", called] in [line.split() for line in main.splitlines()]


ENDLESS = {
    "no step": "int i = 0, s = 0; while (i < n) { s = s + i; } return s;",
    "a step on one path": "int i = 0; while (i < n) { if (i == 3) continue; i = i + 1; } return i;",
    "a step under a test": "int i = 0; while (i < n) { if (i < 3) i = i + 1; } return i;",
    "gcd": "int a = n - 11, b = 5; while (a != b) { if (a > b) a = a - b; else b = b - a; } return a;",
    "steps over the bound": "int i = 0; while (i != n) i = i + 2; return i;",
    "a step that is undone": "int i = 0; while (i < n) { i = i + 1; i = i - 1; } return i;",
    "a hidden counter": "int i = 0; while (i < n) { int i = 0; i = i + 1; } return i;",
    "either test": "int i = 0; while (i < n || n > 0) i = i + 1; return 4;",
    "inside a counted loop": "int i = 0; while (i <= n) { int j = 0; while (j < i) {} i = i + 1; } return 1;",
    "around a counted loop": "int i = 0; while (n) { while (i <= n) i = i + 1; } return i;",
    "around a call": "while (n) count(n); return 1;",
    "halves toward a bound below zero": "while (n >= 0) n = n / 2; return 1;",
    "a bound that keeps its distance": "int i = 0; while (i != n) { i = i + 1; n = n + 1; } return 1;",
    "a float that stops growing": "float x = 1e9; while (x < 2e9 * n) x = x + 1; return 2;",
}


@both_levels
@pytest.mark.parametrize("body", ENDLESS.values(), ids=ENDLESS)
def test_an_endless_loop_runs_for_ever(body, options):
    """The result is unused, and the call is in a loop, so the optimiser would like to drop it."""
    source = f"""
        void count(int n) {{ int i = 0; while (i <= n) i = i + 1; }}
        int f(int n) {{ {body} }}
        int main() {{ int n = getint(), k = 0; while (k < n) {{ f(n); k = k + 1; }} return f(11); }}
    """
    outcome = launch.run(compile_text(source, options, jobs=0), b"11", capture=True, timeout=0.1)
    assert outcome.timed_out
