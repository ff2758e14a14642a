"""Recursion unrolling: run several levels of a recursion in one call, and make no call for a base case.

Tail calls become jumps first. Then each other self-call is replaced by the body, and each self-call
that is left by the guard. One frame then holds several levels, so the stack does not grow.
"""

from sysy_compiler.diagnostics.message import Message
from sysy_compiler.summaries.facts import frame_words
from sysy_compiler.summaries.inliner import calls_in_loops, inline_calls
from sysy_compiler.summaries.recursion import branches_out
from sysy_compiler.syntax.positions import Position
from sysy_compiler.tuples.ir import Function, Op, Storage
from sysy_compiler.tuples.passes.early_returns import find_guard
from sysy_compiler.tuples.passes.tail_calls import eliminate_tail_calls, may_become_jump, self_calls
from sysy_compiler.tuples.passes.unshadowing import without_shadows
from sysy_compiler.tuples.remarks import Remark

MAX_RECURSION = 1000
MAX_UNROLLED = 200
"""Tuples in a function before it is unrolled, and in all the copies of its body and its imports."""
MAX_LEVELS = 3
MAX_GUARDED_CALLS = 8


def unroll_recursion(bodies: list[Function], remarks: list[Remark]) -> list[Function]:
    *imports, function = bodies
    if any(variable.storage is Storage.STATIC for variable in function.variables):
        return bodies  # Memoising has already unrolled the part that runs without its table.
    return [*imports, unrolled(function, imports, remarks)]


def unrolled(function: Function, imports: list[Function], remarks: list[Remark]) -> Function:
    if len(function.quads) > MAX_RECURSION or not self_calls(function):
        return function
    plain = without_shadows(function)
    if all(call.addends is not None for call in self_calls(plain)):
        return function  # LLVM makes a loop of it.
    result = body = eliminate_tail_calls(plain)
    calls = [call.quad for call in self_calls(body)]
    # A call that LLVM would turn into a jump must stay as it is, or it would begin to use the stack.
    in_loops = calls_in_loops(plain)
    lasting = {call for call in calls if call in in_loops or not may_become_jump(plain, call)}
    levels = 1
    if len(lasting) == len(calls) and in_loops.isdisjoint(calls):
        levels = _count_levels(body, imports, len(calls))
    for _ in range(levels - 1):
        result = inline_calls(result, {call.quad for call in self_calls(result)}, {body.key: body})
    message = Message("unrolled: one call runs {levels} levels of the recursion", levels=levels)
    if levels > 1:
        remarks += [Remark("recursion", Position(body.key, call.node), message) for call in calls]
        lasting = {call.quad for call in self_calls(result)}
    guard = find_guard(plain) if branches_out(plain) and len(lasting) <= MAX_GUARDED_CALLS else None
    if guard is None:
        return result
    message = Message("the callee's early return is inlined here")
    remarks += [Remark("recursion", Position(body.key, c.node), message) for c in calls if c in lasting]
    return inline_calls(result, lasting, {guard.key: guard})


def _count_levels(body: Function, imports: list[Function], calls: int) -> int:
    """Where other calls stay, unrolling saves little, and more values must be saved across them."""
    quads = [quad for each in (*imports, body) for quad in each.quads]
    inlined = {None, body.symbol, *(each.symbol for each in imports)}
    if frame_words(body) or any(quad.callee not in inlined for quad in quads):
        return 1
    size = sum(quad.op not in (Op.LABEL, Op.JMP) for quad in quads)
    levels = copies = 1
    while levels < MAX_LEVELS and (copies := copies + calls**levels) * size <= MAX_UNROLLED:
        levels += 1
    return levels
