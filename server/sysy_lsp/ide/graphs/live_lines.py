"""The lines on which a local scalar is live, in the function as written."""

from collections.abc import Iterator
from typing import NamedTuple

from sysy_compiler.driver.incremental.snapshot import Snapshot
from sysy_compiler.semantics.program import Item
from sysy_compiler.semantics.symbols import LocalSymbol
from sysy_compiler.syntax import tree
from sysy_compiler.syntax.walk import path_to
from sysy_compiler.tuples.ir import Op, Quad
from sysy_compiler.tuples.passes.liveness import Name, is_tracked
from sysy_lsp.ide.graphs.tuple_spans import span_of
from sysy_lsp.ide.hover.dispatch import variable_at
from sysy_lsp.ide.hover.facts import Facts, facts_of


class LiveLines(NamedTuple):
    name: str
    lines: list[int]


def live_lines(snapshot: Snapshot, offset: int) -> LiveLines | None:
    """A line counts if the variable is live before or after one of its tuples. A line without tuples
    counts if the variable is live on both sides of it."""
    item = snapshot.program.item_at(offset)
    if item is None or not isinstance(item.checked.parsed.tree, tree.FunctionDefinition):
        return None
    symbol = _local_at(item, offset - item.start) or _local_at(item, offset - item.start - 1)
    if symbol is None:
        return None
    facts = facts_of(snapshot.lowered(item))
    variable = facts.function.declared.get(symbol.node)
    if variable is None or not is_tracked(variable):
        return None

    line_of = snapshot.program.lines.line_of
    runs: list[tuple[int, int]] = []
    live_since: int | None = None
    for quad, before, after in _states(facts, item, symbol):
        if quad.op is Op.LABEL:
            continue
        start, end = span_of(item.checked.parsed, quad)
        first, last = line_of(item.start + start), line_of(item.start + max(start, end - 1))
        if before or after:
            runs.append((min(first, live_since) if before and live_since is not None else first, last))
        live_since = last if after else None
    lines: list[int] = []
    for first, last in sorted(runs):
        lines += range(max(first, lines[-1] + 1) if lines else first, last + 1)
    return LiveLines(symbol.name, lines)


def _local_at(item: Item, offset: int) -> LocalSymbol | None:
    path = path_to(item.checked.parsed, offset)
    symbol = item.checked.symbols.get(path[-1].id) if path and variable_at(path[-1], offset) else None
    return symbol if isinstance(symbol, LocalSymbol) else None


def _states(facts: Facts, item: Item, symbol: LocalSymbol) -> Iterator[tuple[Quad, bool, bool]]:
    """Yield each tuple, and whether the symbol is live before and after it.

    Locals that hide one another share a variable. It counts only while this symbol is its owner, the
    innermost of them; while it is hidden, the slot that saved it counts.
    """
    liveness, variable = facts.liveness, facts.function.declared[symbol.node]
    saved: dict[int, int] = {}
    for node, push in facts.pushes.items():
        inner = item.checked.symbols[node]
        if push.dest is variable and isinstance(inner, LocalSymbol) and isinstance(inner.hides, LocalSymbol):
            saved[push.slot] = inner.hides.node
    # A scope ends at its slot's last POP; the others are those of a `break` or `continue`.
    closing = {quad.slot: quad for quad in facts.function.quads if quad.op is Op.POP}
    in_scope = variable.node
    hidden_in: int | None = None
    for block in facts.graph.blocks:
        frames: list[Name | None] = [variable if in_scope == symbol.node else hidden_in]
        for quad in block.quads:
            frame = frames[-1]
            if quad.slot in saved and quad.op in (Op.PUSH, Op.POP):
                is_push = quad.op is Op.PUSH
                if is_push or closing[quad.slot] is quad:
                    in_scope = quad.node if is_push else saved[quad.slot]
                if saved[quad.slot] == symbol.node:
                    frame = quad.slot if is_push else variable
                    hidden_in = quad.slot
                elif facts.pushes.get(symbol.node) and facts.pushes[symbol.node].slot == quad.slot:
                    frame = variable if is_push else None
            frames.append(frame)
        successors = [facts.graph.blocks[number] for number in block.successors]
        live: set[Name] = {
            frame
            for frame in (variable, frames[-1])
            if frame is not None and any(liveness.is_live_in(successor, frame) for successor in successors)
        }
        states = [frames.pop() in live]
        for quad in reversed(block.quads):
            liveness.step_back(quad, live)
            states.append(frames.pop() in live)
        states.reverse()
        yield from zip(block.quads, states, states[1:], strict=False)
