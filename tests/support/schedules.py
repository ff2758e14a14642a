"""Check that a schedule's chart holds just the instructions that the assembly has."""

from collections import Counter

from sysy_compiler.driver.incremental.snapshot import snapshot_of
from sysy_compiler.driver.runner import compile_unit
from sysy_compiler.syntax.steps import finish


def check_schedule(text, options):
    """Return the chart of each function, by name."""
    charts = {}
    for unit in finish(snapshot_of(text).plan()).units:
        name = unit.function.key
        chart = charts[name] = compile_unit(unit, options, "schedule").chart
        lines = compile_unit(unit, options).listing.lines
        if any(line.endswith(".past:") for line in lines):
            continue  # the chart counts a far branch as one instruction
        code = [line.partition("#")[0].replace(f".L{name}.", "").split() for line in lines]
        printed = [words for words in code if words and words[0][0] != "." and words[0][-1] != ":"]
        issued = [each for block in chart.blocks for cycles in block.cycles for each in cycles.pipes if each]
        shown = [each.printed.text.replace(f".L{name}.", "").split() for each in issued]
        assert Counter(map(tuple, shown)) == Counter(map(tuple, printed))
    return charts
