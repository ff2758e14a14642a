"""Inline the imported bodies that are called in a loop, so that the loop passes can see into them.

LLVM inlines the other imports later. A pure function with a loop is left to it too: while that is still
a call, LLVM can merge it with another or move it out of the loop.
"""

from sysy_compiler.diagnostics.message import Message
from sysy_compiler.summaries.unit import Knowledge
from sysy_compiler.tuples.ir import Function, Op, Quad
from sysy_compiler.tuples.passes.blocks import find_loops, split_blocks
from sysy_compiler.tuples.passes.constants import remove_constants
from sysy_compiler.tuples.passes.early_returns import find_guard
from sysy_compiler.tuples.passes.inlining import inline_call
from sysy_compiler.tuples.remarks import Remark
from sysy_compiler.tuples.writer import Writer

MAX_GUARDS = 16


def inline_in_loops(bodies: list[Function], knowledge: Knowledge) -> list[Function]:
    *imports, own = bodies
    stay_calls = {callee.name for callee in knowledge.callees}
    inlinable: dict[str, Function] = {}
    for index, body in enumerate(imports):
        imports[index] = inline_calls(body, set(body.quads), inlinable)
        if body.key not in stay_calls:
            inlinable[body.key] = imports[index]
    if not inlinable:
        return bodies
    kept = [inline_calls(own, calls_in_loops(own), inlinable)]
    for body in reversed(imports):
        if any(quad.callee == body.symbol for caller in kept for quad in caller.quads if quad.op is Op.CALL):
            kept.append(body)
    return kept[::-1]


def inline_guards(
    bodies: list[Function], guarded: tuple[Function, ...], remarks: list[Remark]
) -> list[Function]:
    """Where a loop calls one of `guarded`, inline its early return."""
    *imports, own = bodies
    guards = {guard.key: guard for guard in map(find_guard, map(remove_constants, guarded)) if guard}
    calls = (
        [call for call in calls_in_loops(own) if call.callee and call.callee.name in guards] if guards else []
    )
    if not 0 < len(calls) <= MAX_GUARDS:
        return bodies
    message = Message("the callee's early return is inlined here")
    for call in (quad for quad in own.quads if quad in calls):
        remarks.append(Remark("early-returns", call.position(own.key), message))
    return [*imports, inline_calls(own, set(calls), guards)]


def calls_in_loops(function: Function) -> set[Quad]:
    graph = split_blocks(function)
    ends = [graph.blocks[number].quads[-1] for loop in find_loops(graph) for number in loop.own_nodes]
    return {quad for quad in ends if quad.op is Op.CALL}


def inline_calls(function: Function, places: set[Quad], inlinable: dict[str, Function]) -> Function:
    writer = Writer(function)
    for quad in function.quads:
        callee = inlinable.get(quad.callee.name) if quad.op is Op.CALL and quad.callee else None
        if callee is not None and quad in places:
            inline_call(writer, callee, quad)
        else:
            writer.quads.append(quad)
    return writer.finish()
