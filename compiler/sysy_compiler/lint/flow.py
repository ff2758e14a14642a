"""The warnings that need a function's control flow."""

from bisect import bisect_right
from collections.abc import Callable, Iterable

from sysy_compiler.diagnostics.diagnostic import Diagnostic
from sysy_compiler.lint.endless import endless_loops
from sysy_compiler.lint.ranges import SUBSCRIPT_OUT_OF_RANGE
from sysy_compiler.lint.reachability import unreachable_code
from sysy_compiler.lint.stores import dead_stores
from sysy_compiler.lint.uninitialised import uninitialised_reads
from sysy_compiler.lint.usage import reads_in
from sysy_compiler.semantics.symbols import CheckedItem, LocalSymbol, Symbol
from sysy_compiler.syntax.tree import FunctionDefinition, Node
from sysy_compiler.tuples.as_written import AsWritten, shared_as_written
from sysy_compiler.tuples.ir import Function, Op

_ADDRESSING = (Op.RARRAY, Op.WARRAY, Op.PARAM, Op.INPUT, Op.OUTPUT)


def with_flow_warnings(
    item: CheckedItem, function: Function, unread: list[LocalSymbol], others: list[Diagnostic]
) -> list[Diagnostic]:
    """Add to `others`. Code that never runs gets one warning, which says so."""
    tree = item.parsed.tree
    assert isinstance(tree, FunctionDefinition)
    written = shared_as_written(function)
    unreachable = list(unreachable_code(tree.body, function)) if written.unreached else []
    is_unreachable = _covered_by(unreachable)
    excused: set[Symbol] = set(unread)
    if unreachable:
        excused.update(item.symbols[node.id] for node in reads_in(item) if is_unreachable(node.start))
    found = _without_guarded_subscripts(item, written, others)
    found += dead_stores(item, written, excused)
    found += uninitialised_reads(item, written)
    found += endless_loops(item, written)
    return unreachable + [each for each in found if not is_unreachable(each.start)]


def _without_guarded_subscripts(
    item: CheckedItem, written: AsWritten, found: list[Diagnostic]
) -> list[Diagnostic]:
    """`if (N > 4) a[4] = 0;` is right for every `N`."""
    nodes = item.parsed.nodes
    is_off = _covered_by(nodes[q.node] for q in written.unreached if q.op in _ADDRESSING)
    return [each for each in found if each.rule is not SUBSCRIPT_OUT_OF_RANGE or not is_off(each.start)]


def _covered_by(spans: Iterable[Node | Diagnostic]) -> Callable[[int], bool]:
    """A test of whether an offset lies in any of the spans."""
    edges: list[int] = []
    for start, end in sorted((span.start, span.end) for span in spans):
        if edges and start <= edges[-1]:
            edges[-1] = max(edges[-1], end)
        else:
            edges += start, end
    return lambda offset: bisect_right(edges, offset) % 2 == 1
