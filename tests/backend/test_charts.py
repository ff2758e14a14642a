"""The stages `live-ranges`, `interference-dot` and `schedule`."""

import re

import pytest

from support.naive_interference import check_program
from support.schedules import check_schedule
from sysy_compiler.backend.charts.core import Core
from sysy_compiler.backend.ir import Uop
from sysy_compiler.driver.incremental.build import compile_text
from sysy_compiler.driver.options import Level, Options
from sysy_compiler.target.instructions import Op

DOT = """
int dot(int a[], int b[], int n) {
    int i = 0, sum = 0;
    while (i < n) {
        if (a[i] > 5) putint(sum);
        sum = sum + a[i] * b[i];
        i = i + 1;
    }
    return sum;
}
int gcd(int a, int b) {
    while (b != 0) { int rest = a % b; a = b; b = rest; }
    return a;
}
int main() {
    int x[9], y[9];
    int least = getarray(y), other = getint();
    if (other < least) least = other;
    return dot(x, y, getarray(x)) + dot(y, x, gcd(least, getint()));
}
"""
CROWDED = (
    "int main() { float f = getfloat();"
    + "".join(f"int x{n} = getint();" for n in range(16))
    + "while (getint()) { x14 = x14 * x15 + 70000; x15 = x15 + x14 / 3; f = f * 1.5; }"
    + "".join(f"putint(x{n});" for n in range(16))
    + "putfloat(f); return 0; }"
)


@pytest.mark.parametrize("level", Level)
@pytest.mark.parametrize("source", [DOT, CROWDED], ids=["dot", "crowded"])
def test_the_charts_agree_with_naive_liveness_and_the_real_code(source, level):
    assert check_program(source, Options(level))[1] > 0
    check_schedule(source, Options(level))


def test_array_parameters_have_ranges_under_their_names():
    text = compile_text(DOT, stage="live-ranges", jobs=0)
    assert re.search(r"mv +a, a0 .* a\n +mv +b, a1 .* b ", text)
    graph = compile_text(DOT, stage="interference-dot", jobs=0).partition("}")[0]
    a, b = (re.search(rf"(r\d+) .*<b>{name}</b><br/>s\d", graph)[1] for name in "ab")
    assert f"{a} -- {b}\n" in graph


def test_each_spill_names_a_rival_that_is_no_lighter():
    (chart,), _ = check_program(CROWDED, Options())
    spilled = {each.name for each in chart.ranges if each.place == "stack"}
    notes = [str(note.message) for note in chart.notes]
    assert spilled and spilled <= {note.split()[0] for note in notes if "spilled" in note}
    contests = [found for note in notes if (found := re.search(r"weighs (\S+) against (\S+)\.$", note))]
    assert contests and all(float(found[1]) >= float(found[2]) for found in contests)
    assert any(re.search(r"loses s\d+ to x1[45]", note) for note in notes)


A, B, C, D = 10, 11, 12, 13
LOAD = Uop(Op.LW, A, (B,))
TIMINGS = {
    "two pipes": ([Uop(Op.ADDI, n, (n,)) for n in (A, B, C)], [0, 0, 1]),
    "one memory pipe": ([LOAD, Uop(Op.LW, C, (B,))], [0, 1]),
    "a multiplication waits for a load": ([LOAD, Uop(Op.MUL, C, (A, A))], [0, 3]),
    "a late ALU delays its result": ([LOAD, Uop(Op.ADDI, C, (A,)), Uop(Op.LW, D, (C,))], [0, 1, 4]),
    "one divider": ([Uop(Op.DIVW, A, (B, B)), Uop(Op.DIVW, C, (B, B))], [0, 34]),
}


@pytest.mark.parametrize(("uops", "cycles"), TIMINGS.values(), ids=TIMINGS)
def test_the_core_issues(uops, cycles):
    core = Core()
    assert [core.issue(uop).cycle for uop in uops] == cycles


def test_a_loop_waits_for_its_division():
    chart = check_schedule(DOT, Options())["gcd"]
    (loop,) = chart.loops
    assert Op.REMW.latency < loop.cycles < Op.REMW.latency + 5
    text = compile_text(DOT, stage="schedule", jobs=0)
    assert re.search(r"\* remw .*\n(.*\n)?.*stall: waits for \w+ \(\S*rest\S*\) from the remw of cycle", text)
