"""What the optimiser may assume, and what it may not do with it."""

import re

import pytest

from support.running import FULL, O0, both_levels, run_program
from sysy_compiler.driver.incremental.build import compile_text
from sysy_compiler.machine import launch


@pytest.mark.parametrize("factor", [7, 15, 31, -7, -8, 9, 3])
@pytest.mark.parametrize("sign", [1, -1])
def test_a_subscript_near_the_limit_shares_nothing_wrong_with_a_product_that_wraps(factor, sign):
    x = (2**31 - 100) // abs(factor) * sign
    source = f"""
        int a[8];
        int main() {{
            int x = getint(), n = getint(), i = 0;
            int wrapped = x * {abs(factor) + 1};
            if (wrapped == 1) putch(33);
            while (i < n) {{ a[x * {factor} - {x * factor} + i] = i + 1; i = i + 1; }}
            putarray(8, a);
            return 0;
        }}
    """
    assert run_program(source, f"{x} 7") == ("8: 1 2 3 4 5 6 7 0\n", 0)


def frame_bytes(source, name, options):
    body = compile_text(source, options, jobs=0).partition(f"\n{name}:")[2].partition(".size")[0]
    return int(re.search(r"addi\s+sp, sp, -(\d+)", body)[1])


TABLE = "int t[60]; t[x % 60] = x; t[7] = 1; return t[x % 8];"
MANY = (
    "".join(f"int v{n} = g[{n}];" for n in range(60))
    + "putch(x);"
    + "".join(f"g[{n}] = v{n};" for n in range(60))
)


@pytest.mark.parametrize("helper", [TABLE, MANY + "return x;"], ids=["an array", "many scalars"])
@pytest.mark.parametrize("called", ["helper", "relay"])
def test_a_recursion_takes_no_helper_s_storage_into_its_frame(helper, called):
    source = f"""
        int g[60];
        int helper(int x) {{ {helper} }}
        int relay(int x) {{ return helper(x) + 1; }}
        void walk(int n) {{ if (n) {{ g[0] = {called}(n); walk(n - 1); g[1] = {called}(n + g[0]); }} }}
        int main() {{ walk(getint()); return g[1]; }}
    """
    assert frame_bytes(source, "walk", FULL) <= frame_bytes(source, "walk", O0)


def test_memoising_does_not_double_a_recursion_s_arrays():
    source = """
        int f(int n) {
            if (n < 2) return n;
            int t[60] = {};
            t[n % 60] = f(n - 1);
            return t[n % 7] + f(n - 2);
        }
        int main() { return f(getint()); }
    """
    assert frame_bytes(source, "f", FULL) < 2 * 60 * 4


WORK = "int work(int n) { int i = 0, s = 1; while (i < n) { s = s * 31 + s / 7; i = i + 1; } return s; }"
TIMED = {
    "invariant": "starttime(); int r = work(n); stoptime(); putint(r);",
    "constant": "starttime(); int r = work(5000); stoptime(); putint(r);",
    "used later, on one path": "starttime(); int r = work(n + k); stoptime(); if (getint() < 9) putint(r);",
    "timed by helpers": "begin(); int r = work(n); end(); putint(r);",
}


@both_levels
@pytest.mark.parametrize("timed", TIMED.values(), ids=TIMED)
def test_work_stays_between_the_timers(timed, options):
    """The program is made to end at a timer, and the instructions that it ran until then are counted."""
    source = f"""
        {WORK}
        void begin() {{ starttime(); }}
        void end() {{ stoptime(); }}
        int main() {{ int n = getint(), k = 0; while (k < n) {{ {timed} k = k + 1; }} return 0; }}
    """
    assembly = compile_text(source, options, jobs=0)

    def instructions_before(timer):
        crashing = re.sub(rf"(call|tail)\s+_sysy_{timer}", "lw a0, 0(zero)", assembly)
        outcome = launch.run(crashing, b"5000 1", capture=True, timeout=20, profile=True)
        assert outcome.fault is not None
        return sum(outcome.counts.values())

    assert instructions_before("starttime") < 200
    assert instructions_before("stoptime") > 5000
