"""Inline the imported bodies that are called in a loop, so that the loop passes can see into them.

LLVM inlines the other imports later. A pure function with a loop is left to it too: while that is still
a call, LLVM can merge it with another or move it out of the loop.
"""

from sysy_compiler.summaries.unit import Knowledge
from sysy_compiler.tuples.ir import Function, Op, Quad
from sysy_compiler.tuples.passes.blocks import find_loops, split_blocks
from sysy_compiler.tuples.passes.inlining import inline_call
from sysy_compiler.tuples.writer import Writer


def inline_in_loops(bodies: list[Function], knowledge: Knowledge) -> list[Function]:
    *imports, own = bodies
    stay_calls = {callee.name for callee in knowledge.callees}
    inlinable: dict[str, Function] = {}
    for index, body in enumerate(imports):
        imports[index] = _inline(body, set(body.quads), inlinable)
        if body.key not in stay_calls:
            inlinable[body.key] = imports[index]
    if not inlinable:
        return bodies
    graph = split_blocks(own)
    in_loops = {quad for loop in find_loops(graph) for n in loop.own_nodes for quad in graph.blocks[n].quads}
    kept = [_inline(own, in_loops, inlinable)]
    for body in reversed(imports):
        if any(quad.callee == body.symbol for caller in kept for quad in caller.quads if quad.op is Op.CALL):
            kept.append(body)
    return kept[::-1]


def _inline(function: Function, places: set[Quad], inlinable: dict[str, Function]) -> Function:
    writer = Writer(function)
    for quad in function.quads:
        callee = inlinable.get(quad.callee.name) if quad.op is Op.CALL and quad.callee else None
        if callee is not None and quad in places:
            inline_call(writer, callee, quad)
        else:
            writer.quads.append(quad)
    return writer.finish()
