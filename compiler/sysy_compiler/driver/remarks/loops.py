"""What became of a loop. Where the finished code allows two stories, the words are true of both."""

from sysy_compiler.diagnostics.message import Message
from sysy_compiler.driver.remarks.origins import Origins
from sysy_compiler.llvm.ir import Moved
from sysy_compiler.llvm.survey import Operation
from sysy_compiler.syntax import tree
from sysy_compiler.syntax.positions import Position

_MOST_HOISTED = 4


def explain_loop(origins: Origins, loop: Position) -> list[Message]:
    path = origins.path((loop,))
    finals = {index for index, source in enumerate(origins.sources) if source == path}
    if not origins.survey.is_optimised:
        # A loop that begins another's body shares that loop's header, but each has its own jump back.
        finals |= {index for index, final in enumerate(origins.survey.loops) if (loop,) in final.jumps}
    if not finals:
        return [*_block_moves(origins, loop, finals), _why_gone(origins, loop)]
    if len(finals) == 1:
        said = [Message("kept as a loop")]
    else:
        said = [Message("kept, as {count} loops", count=len(finals))]
    copies = _most_copies(origins, loop, finals)
    if copies > 1:
        said.append(Message("unrolled: {count} copies of its body stand in one loop", count=copies))
    return said + _block_moves(origins, loop, finals) + _hoisted(origins, loop, finals)


def _why_gone(origins: Origins, loop: Position) -> Message:
    operations = origins.inside[loop]
    if not operations and None not in origins.sources:
        return Message("removed: its work is not needed, or its result is found without it")
    if not operations or origins.survey.has_other_cycles or not all(map(origins.is_explained, operations)):
        return Message("mixed with other code: no loop in the result can be shown to be its own")
    if _is_formula(origins, loop):
        return Message("replaced by a formula: nothing is repeated")
    # If LLVM unrolled the loop around this one, that alone makes copies.
    outer = [_most_copies(origins, each) for each in origins.path((loop,))[:-1]]
    if _most_copies(origins, loop) > max(outer, default=1):
        return Message("unrolled completely: copies of its body stand in its place")
    depth = len(origins.path((loop,)))
    around = [origins.sources[index] for each in operations for index in origins.loops_around(each)]
    if any(len(source or ()) < depth for source in around):
        return Message("has no loop of its own: its code stands in the loop around it")
    if around:
        return Message("has no loop of its own: the loops that are left come from inside it")
    return Message("no longer a loop: no branch goes back to its start")


def _is_formula(origins: Origins, loop: Position) -> bool:
    """Its body is gone, and arithmetic stands at the loop's keyword, where the source has none."""
    node = origins.node(loop)
    assert isinstance(node, tree.Loop)
    starts = [origins.node(each.site[-1]).start for each in origins.inside[loop]]
    return (loop,) in origins.survey.arithmetic and max(starts) < node.body.start


def _is_directly_in(origins: Origins, operation: Operation, loop: Position) -> bool:
    return len(operation.site) == 1 and origins.path(operation.site)[-1:] == (loop,)


def _most_copies(origins: Origins, loop: Position, finals: set[int] | None = None) -> int:
    """How often LLVM's unroller repeated one of the loop's operations: anywhere, or in one of `finals`."""
    counts = [
        origins.survey.copies.get(each, 1)
        for each in origins.inside[loop]
        if _is_directly_in(origins, each, loop) and (finals is None or each.loop in finals)
    ]
    return max(counts, default=1)


def _block_moves(origins: Origins, loop: Position, finals: set[int]) -> list[Message]:
    said = []
    for callee, call in origins.survey.calls:
        if not (callee.startswith("llvm.mem") and call.site and loop in origins.path(call.site)):
            continue
        is_store = isinstance(origins.node(call.site[0]), tree.Assignment)
        if is_store and finals.isdisjoint(origins.loops_around(call)):
            if callee.startswith("llvm.memset"):
                said.append(Message("{store} is replaced by a fill of memory", store=call.site[0]))
            else:
                said.append(Message("{store} is replaced by a copy of memory", store=call.site[0]))
    return said


def _hoisted(origins: Origins, loop: Position, finals: set[int]) -> list[Message]:
    """The largest expressions that now stand before the loop, and nowhere in it."""
    survey, operations = origins.survey, origins.inside[loop]
    start = min(survey.loops[index].rank for index in finals)
    maybe_own = finals | {index for index, source in enumerate(origins.sources) if source is None}
    staying = {each.site[-1] for each in operations if maybe_own.intersection(origins.loops_around(each))}
    moved = {
        each.site[-1]
        for each in operations
        if isinstance(each.site, Moved) and survey.moved[each] < start and each.site[-1] not in staying
    }
    said: list[Message] = []
    covered = 0
    for position in sorted(moved, key=lambda each: (origins.node(each).start, -origins.node(each).end)):
        node = origins.node(position)
        if isinstance(node, tree.Binary | tree.Unary | tree.Call) and node.start >= covered:
            said.append(Message("hoisted from it: {code} on line {code:line}", code=position))
            covered = node.end
    return said[:_MOST_HOISTED]
