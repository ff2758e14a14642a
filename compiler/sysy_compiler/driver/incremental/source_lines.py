"""The line of each position in one version, for those who must not keep that version's trees alive."""

from array import array
from collections.abc import Callable, Sequence
from functools import partial
from weakref import WeakKeyDictionary

from sysy_compiler.semantics.program import Program
from sysy_compiler.syntax.positions import Position
from sysy_compiler.syntax.steps import Job, Steps
from sysy_compiler.syntax.tree import ParsedItem

_known: WeakKeyDictionary[ParsedItem, Sequence[int]] = WeakKeyDictionary()


def _node_starts(parsed: ParsedItem) -> Sequence[int]:
    return array("l", [node.start for node in parsed.nodes])


def source_lines(program: Program) -> Steps[Callable[[Position], int]]:
    """Lines count from zero."""
    lines, items = program.lines, {}
    for item in program.items:
        parsed = item.checked.parsed
        if parsed not in _known:
            _known[parsed] = yield from Job(partial(_node_starts, parsed), len(parsed.text)).steps()
        items[item.key] = item.start, _known[parsed]

    def line_of(position: Position) -> int:
        start, node_starts = items[position.item]
        return lines.line_of(start + node_starts[position.node])

    return line_of
