"""The table's own rules, and all that a new pass gets from its one row."""

from dataclasses import replace
from itertools import pairwise

import pytest

from support.libraries import needs_llvm
from support.units import units_of
from sysy_compiler.diagnostics.bugs import CompilerBug
from sysy_compiler.driver import forms
from sysy_compiler.driver.options import Level, Options
from sysy_compiler.driver.output import TRACE
from sysy_compiler.driver.passes import EVERY_LEVEL, Pass, each_body
from sysy_compiler.driver.runner import compile_unit
from sysy_compiler.driver.table import PASSES, STAGES_IN_WORKERS
from sysy_compiler.tuples.ir import Op

NAMES = [row.name for row in PASSES]


def test_each_row_takes_what_the_one_before_gives():
    assert (PASSES[0].takes, PASSES[-1].gives) == (forms.TUPLES, forms.ASSEMBLY)
    assert [b.name for a, b in pairwise(PASSES) if a.gives is not b.takes] == []


def test_a_row_that_may_be_skipped_keeps_the_form():
    skippable = [row for row in PASSES if row.optional or row.needs_llvm or row.levels != EVERY_LEVEL]
    assert [row.name for row in skippable if row.takes is not row.gives] == []


@pytest.mark.parametrize("row", [row for row in PASSES if row.follows], ids=lambda row: row.name)
def test_each_row_stands_after_those_that_it_must_follow(row):
    for earlier, reason in row.follows.items():
        assert NAMES.index(earlier) < NAMES.index(row.name), reason


def test_names_are_distinct_and_each_stage_ends_at_a_row():
    assert len(set(NAMES)) == len(NAMES)
    assert {stage.last for stage in STAGES_IN_WORKERS.values()} <= set(NAMES)


def double_by_adding(function):
    """The toy pass: `x * 2` becomes `x + x`."""
    quads = [
        replace(quad, op=Op.ADD, args=quad.args[:1] * 2)
        if quad.op is Op.MUL and getattr(quad.args[1], "bits", None) == 2
        else quad
        for quad in function.quads
    ]
    return replace(function, quads=quads)


def compile_with(run, options=Options(Level.O0), stage=TRACE):  # noqa: B008
    row = Pass("toy", "Doubles by adding", each_body(run), forms.TUPLES, forms.TUPLES, optional=True)
    unit = units_of("int main() { return getint() * 2; }")["main"]
    return compile_unit(unit, options, stage, passes=[PASSES[0], row, *PASSES[1:]])


def test_a_new_pass_is_traced_and_timed():
    output = compile_with(double_by_adding)
    change = next(change for change in output.changes if change.name == "toy")
    assert "%1 * 2" in change.before and "%1 + %1" in change.after
    assert "toy" in output.seconds


def test_a_new_pass_can_be_disabled():
    def text(disabled):
        return "".join(
            compile_with(double_by_adding, Options(Level.O0, frozenset(disabled)), "llvm").listing.lines
        )

    assert " mul " in text({"toy"})
    assert " mul " not in text(())


def test_a_new_pass_is_verified():
    def lose_the_input(function):
        return replace(function, quads=[quad for quad in function.quads if quad.op is not Op.INPUT])

    with pytest.raises(CompilerBug) as caught:
        compile_with(lose_the_input)
    assert caught.value.stage == "toy"
    assert "%1 is read before it is written" in caught.value.detail


def test_a_new_pass_is_blamed():
    with pytest.raises(CompilerBug) as caught:
        compile_with(lambda function: 1 // 0)
    assert (caught.value.function, caught.value.stage) == ("main", "toy")


@needs_llvm
def test_an_inlined_tuple_is_traced_to_its_own_function():
    source = """int mix(int x) { return x * 4321 + getint(); }
    int main() { int s = 0; while (s < 99) s = mix(s); return s; }"""
    changes = compile_unit(units_of(source)["main"], Options(), TRACE).changes
    assert "inline" in [change.name for change in changes]
    shown = [pair for change in changes for pair in zip(change.new.lines, change.new.positions, strict=True)]
    assert {position.item for line, position in shown if "* 4321" in line} == {"mix"}
