"""Tail recursion elimination: a self-call that ends its function becomes a jump to the start.

    t = CALL f(n - 1)         sum = sum + n
    RET n + t            →    n = n - 1
                              JMP again

What was to be added to the call's result goes into a sum, and each other RET adds that sum. This is
exact, since `int` addition wraps. The functions given to this module have no PUSH or POP.
"""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from sysy_compiler.analysis.graphs import reachable
from sysy_compiler.semantics.values import Const
from sysy_compiler.syntax.tree import Scalar
from sysy_compiler.tuples.ir import Function, Label, Op, Operand, Quad, Storage, Var
from sysy_compiler.tuples.passes.blocks import split_blocks
from sysy_compiler.tuples.writer import Writer


class SelfCall(NamedTuple):
    quad: Quad
    arguments: list[Quad]
    """Its PARAMs."""
    addends: list[Operand] | None
    """What the function adds to the result before it returns. None if the call cannot become a jump."""


def self_calls(function: Function) -> list[SelfCall]:
    calls = []
    for index, quad in enumerate(function.quads):
        if quad.op is Op.CALL and quad.callee == function.symbol:
            arguments = function.quads[index - len(function.parameters) : index]
            pairs = zip(function.parameters, arguments, strict=True)
            keeps_arrays = all(given.args == (own,) for own, given in pairs if own.type.dimensions)
            calls.append(SelfCall(quad, arguments, _addends(function, index) if keeps_arrays else None))
    return calls


def _addends(function: Function, index: int) -> list[Operand] | None:
    result = function.quads[index].dest
    holders: set[Operand | None] = {result}
    addends: list[Operand] = []
    for quad in _straight_on(function, index):
        if _is_global(result):
            return None
        if quad.op is Op.RET:
            return addends if quad.args in ((), (result,)) else None
        others = [arg for arg in quad.args if arg not in holders]
        if result not in quad.args or len(others) != len(quad.args) - 1 or any(map(_is_global, others)):
            return None
        if quad.op is not Op.ASSIGN and (quad.op, quad.type) != (Op.ADD, Scalar.INT):
            return None
        addends += others
        holders.add(result := quad.dest)
    return None


def _straight_on(function: Function, index: int) -> Iterator[Quad]:
    """The tuples after this one, through forward jumps."""
    awaited: Label | None = None
    for quad in function.quads[index + 1 :]:
        if quad.op is Op.LABEL:
            awaited = None if quad.label == awaited else awaited
        elif awaited is None and quad.op is Op.JMP:
            awaited = quad.label
        elif awaited is None:
            yield quad


def _is_global(operand: Operand | None) -> bool:
    return isinstance(operand, Var) and operand.storage is Storage.GLOBAL


def has_effect(quad: Quad) -> bool:
    """Whether the function's caller could notice this tuple. Calls are not judged here."""
    if quad.op is Op.WARRAY:
        return not isinstance(quad.args[1], Const) and quad.args[1].storage is not Storage.LOCAL
    return quad.op in (Op.INPUT, Op.OUTPUT) or _is_global(quad.dest)


def may_become_jump(function: Function, call: Quad) -> bool:
    """Whether LLVM might make a loop of this self-call. It knows more ways than this module does."""
    blocks = split_blocks(function).blocks
    # LLVM can keep either a sum or a product of ints. Each result is noted with the operation that made it.
    results: dict[Operand, Op] = {call.dest: Op.ASSIGN} if call.dest else {}
    other_uses: set[Quad] = set()
    for quad in function.quads[function.quads.index(call) + 1 :]:
        made_by = {results[arg] for arg in quad.args if arg in results}
        if not made_by or quad.op is Op.RET:
            continue
        is_sum = quad.op is Op.SUB and quad.args[0] in results
        operations = (made_by | {Op.ADD if is_sum else quad.op}) - {Op.ASSIGN}
        is_kept = not operations or (operations in ({Op.ADD}, {Op.MUL}) and quad.type is Scalar.INT)
        if is_kept and quad.dest is not None:
            results[quad.dest] = next(iter(operations), Op.ASSIGN)
        else:
            other_uses.add(quad)

    def needs_frame(quad: Quad) -> bool:
        return quad in other_uses or has_effect(quad) or quad.callee == function.symbol

    clear = {block.number for block in blocks if not any(map(needs_frame, block.quads))}
    (start,) = [block for block in blocks if block.quads[-1] is call]
    after = reachable(start.successors, lambda n: blocks[n].successors if n in clear else [])
    return any(blocks[number].is_exit for number in clear.intersection(after))


def write_as_loop(
    w: Writer, function: Function, total: Var, again: Label, leave: Callable[[Quad], None]
) -> None:
    """Write the body. A tail call adds to `total` and jumps to `again`, and `leave` writes each RET."""
    jumps = {call.quad: call for call in self_calls(function) if call.addends is not None}
    is_reached = True
    for quad in function.quads[1:]:
        is_reached |= quad.op is Op.LABEL
        if not is_reached:
            continue
        w.move_to(quad)
        if quad in jumps:
            del w.quads[len(w.quads) - len(function.parameters) :]
            _start_again(w, function, jumps[quad], total)
            w.jump(again)
            is_reached = False
        elif quad.op is Op.RET:
            leave(quad)
        else:
            w.quads.append(quad)


def _start_again(w: Writer, function: Function, call: SelfCall, total: Var) -> None:
    for addend in call.addends or ():
        w.emit(Op.ADD, total, total, addend)
    # Every argument is read before any parameter changes.
    values = {
        own: w.compute(Op.ASSIGN, *given.args, scalar=given.type)
        for own, given in zip(function.parameters, call.arguments, strict=True)
        if given.args != (own,)
    }
    for own, value in values.items():
        w.emit(Op.ASSIGN, own, value, scalar=value.type.base)


def eliminate_tail_calls(function: Function) -> Function:
    calls = [call for call in self_calls(function) if call.addends is not None]
    if not calls:
        return function
    w = Writer(function)
    w.quads.append(function.quads[0])
    total, again = w.temporary(), w.label("again")
    w.emit(Op.ASSIGN, total, 0)
    w.place(again)

    def leave(quad: Quad) -> None:
        if quad.args and any(call.addends for call in calls):
            quad = quad.reading((w.compute(Op.ADD, total, *quad.args),))
        w.quads.append(quad)

    write_as_loop(w, function, total, again, leave)
    return w.finish()
