"""Check a chart of live ranges against the allocation checker's copy of the code, and the real allocation.

Liveness is found here with plain sets, one Uop at a time, and shares no code with the allocator.
"""

from itertools import combinations

from support.allocation_checker import AllocationChecker
from sysy_compiler.backend.charts.interference import find_interference
from sysy_compiler.backend.ir import FIRST_VREG
from sysy_compiler.driver.incremental.snapshot import snapshot_of
from sysy_compiler.driver.passes import Pass
from sysy_compiler.driver.runner import compile_unit
from sysy_compiler.driver.table import PASSES
from sysy_compiler.syntax.steps import finish


def vregs(registers):
    return {register for register in registers if register >= FIRST_VREG}


def live_sets(originals):
    """The VRegs that need a place before and after each Uop, and at the start of each block."""
    live_in = {block: set() for block in originals}
    while True:
        before, sets = dict(live_in), []
        for block, original in reversed(originals.items()):
            live = set()
            for after in original.successors:
                live |= live_in[after] | vregs(sources[block] for _, sources in originals[after].phis)
            for uop in reversed(original.uops.values()):
                sets.append(live | vregs([uop.dest]))
                live = live - {uop.dest} | vregs(uop.sources)
                sets.append(live)
            written = {dest for dest, _ in original.phis}
            sets.append(live | written)
            live_in[block] = live - written
        if live_in == before:
            return sets


def check_interference(chart, checker):
    names = {vreg: each.name for each in chart.ranges for vreg in each.vregs}
    floats = checker.function.floats
    expected = {
        frozenset((names[one], names[other]))
        for live in set(map(frozenset, live_sets(checker.originals)))
        for one, other in combinations(live, 2)
        if floats[one] == floats[other]
    }
    edges = [(chart.ranges[one], chart.ranges[other]) for one, other in find_interference(chart.ranges)]
    assert {frozenset((one.name, other.name)) for one, other in edges} == expected
    assert not any(one.register and one.register == other.register for one, other in edges)
    return len(edges)


def check_registers(chart, checker):
    """Each operand of the allocated code is in the register that the chart gives it there."""
    ranges_of, row = {}, 0
    for each in chart.ranges:
        for vreg in each.vregs:
            ranges_of.setdefault(vreg, []).append(each)
    for original in checker.originals.values():
        row += 1
        for uop, before in original.uops.items():
            reads = [(2 * row, *pair) for pair in zip(before.sources, uop.sources, strict=True)]
            for point, vreg, register in [*reads, (2 * row + 1, before.dest, uop.dest)]:
                if vreg >= FIRST_VREG:
                    assert [each.register for each in ranges_of[vreg] if point in each.points] == [register]
            row += 1


def check_program(text, options):
    """Return the chart of each function, and the number of edges that were compared."""
    charts, checkers, edges = [], [], 0

    def watched(row):
        def allocate(ranges, context):
            checkers.append(AllocationChecker(ranges.function))
            return row.run(ranges, context)

        return Pass(row.name, row.summary, allocate, row.takes, row.gives) if row.name == "allocate" else row

    for unit in finish(snapshot_of(text).plan()).units:
        charts.append(compile_unit(unit, options, "live-ranges").chart)
        compile_unit(unit, options, "regalloc", passes=[watched(row) for row in PASSES])
        checkers[-1].check()
        check_registers(charts[-1], checkers[-1])
        edges += check_interference(charts[-1], checkers[-1])
    return charts, edges
