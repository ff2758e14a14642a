"""The report of `--compare`: each test's cost beside ours, and where the worst one's time goes."""

from collections.abc import Sequence

from sysy_compiler.diagnostics.message import Message
from sysy_lsp.cli.suite.columns import in_columns
from sysy_lsp.cli.suite.costs import Comparison, Costs, total
from sysy_lsp.cli.suite.excerpts import printable
from sysy_lsp.cli.suite.verdicts import Result

_MOST_FUNCTIONS = 10
_LEFT_OUT = Message("Cycles are estimates. Work in the runtime library, such as memset, is not counted.")
_YOURS, _OURS = Message("yours"), Message("ours")
_INSTRUCTIONS, _CYCLES = Message("instructions"), Message("cycles")
_TEST_HEADINGS = (Message("test"), _INSTRUCTIONS, _OURS, _CYCLES, _OURS, Message("ratio"))
_FUNCTION_HEADINGS = (
    *(Message("function"), "", _INSTRUCTIONS, _CYCLES),
    *(Message("loads"), Message("stores"), Message("stack"), Message("divisions"), Message("calls")),
)


def comparisons_as_text(results: Sequence[Result], names_compiler: bool) -> str:
    """The results are one compiler's. Nothing if none of them was measured."""
    measured = [(printable(result.file), result.comparison) for result in results if result.comparison]
    if not measured:
        return ""
    measured.sort(key=lambda pair: -pair[1].ratio)
    rows = [list(map(str, _TEST_HEADINGS))]
    for name, comparison in measured:
        theirs, ours = total(comparison.theirs.values()), total(comparison.ours.values())
        counts = theirs.instructions, ours.instructions, theirs.cycles, ours.cycles
        rows.append([name, *(f"{count:,}" for count in counts), f"{comparison.ratio:.2f}"])
    name, worst = measured[0]
    parts = [
        f"{in_columns(rows, 1)}{_LEFT_OUT}\n",
        f"{Message('The worst is {name}. A function that was always inlined has no row.', name=name)}\n",
        _by_function(worst),
    ]
    title = f"\n{printable(results[0].compiler or '')}\n" if names_compiler else ""
    return title + "".join(f"\n{part}" for part in parts) + "\n"


def _by_function(comparison: Comparison) -> str:
    sides = (_YOURS, comparison.theirs), (_OURS, comparison.ours)
    names = list(dict.fromkeys([*_costliest(comparison.theirs), *_costliest(comparison.ours)]))
    rows = [list(map(str, _FUNCTION_HEADINGS))]
    for name in names[:_MOST_FUNCTIONS]:
        rows += [
            [printable(name), str(side), *(f"{count:,}" for count in costs[name])]
            for side, costs in sides
            if name in costs
        ]
    rest = Message("and {count:,} more; --output-format json lists all", count=len(names) - _MOST_FUNCTIONS)
    return in_columns(rows, 2) + (f"{rest}\n" if len(names) > _MOST_FUNCTIONS else "")


def _costliest(costs: Costs) -> list[str]:
    return sorted(costs, key=lambda name: -costs[name].cycles)


def comparison_as_record(comparison: Comparison) -> dict[str, object]:
    def side(costs: Costs) -> dict[str, object]:
        functions = [{"name": name, **costs[name]._asdict()} for name in _costliest(costs)]
        return {**total(costs.values())._asdict(), "functions": functions}

    return {"yours": side(comparison.theirs), "ours": side(comparison.ours)}
