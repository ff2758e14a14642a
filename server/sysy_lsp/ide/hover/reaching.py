"""Reaching definitions of one read: follow each path backward to the last assignment on it.

Only the paths to this read are walked, so a hover does not wait for an analysis of the whole function.
"""

from sysy_compiler.diagnostics.message import Message
from sysy_compiler.tuples.ir import Op, Quad, Var
from sysy_lsp.ide.hover.card import Words, sentence, with_rest
from sysy_lsp.ide.hover.facts import Facts
from sysy_lsp.ide.hover.quoting import Quoter

_MOST_ASSIGNMENTS = 6


def describe_reaching(facts: Facts, quoter: Quoter, span: tuple[int, int], variable: Var) -> list[Words]:
    """Say where `variable` can get its value for the tuples in `span`. Say nothing if no read there runs."""
    for point in range(*span):
        quad = facts.function.quads[point]
        is_read = quad.op is not Op.PUSH and variable in quad.args
        if is_read and facts.block_at(point).number in facts.reached:
            break
    else:
        return []
    own = facts.unshadowed.quads[quad].args[quad.args.index(variable)]
    assert isinstance(own, Var)
    stores, from_entrance = reaching_stores(facts, point, own)
    shown = [sentence(quoter.store(store)) for store in stores[:_MOST_ASSIGNMENTS]]
    entries = with_rest(shown, len(stores))
    if not from_entrance:
        return entries
    if own in facts.function.parameters:
        return [Message("the argument of the call."), *entries]
    if stores:
        return [*entries, Message("no assignment on some path, so it may have no value.")]
    return [Message("no assignment, so it has no value.")]


def reaching_stores(facts: Facts, point: int, variable: Var) -> tuple[list[Quad], bool]:
    """The stores that reach `point`, in order, and whether a path from the entrance has none.

    `variable` and the stores are those of `facts.unshadowed`.
    """
    first, plain = facts.block_at(point), facts.unshadowed
    above = first.quads[: point - facts.block_starts[first.number]]
    work = [(first.number, [plain.quads[quad] for quad in above if quad in plain.quads])]
    stores: dict[int, Quad] = {}
    seen: set[int] = set()
    from_entrance = False
    while work:
        number, quads = work.pop()
        if store := next((quad for quad in reversed(quads) if quad.dest is variable), None):
            stores[number] = store
            continue
        from_entrance |= number == 0
        for predecessor in facts.predecessors[number]:
            if predecessor in facts.reached and predecessor not in seen:
                seen.add(predecessor)
                work.append((predecessor, plain.graph.blocks[predecessor].quads))
    return [stores[number] for number in sorted(stores)], from_entrance
