"""Inlining: put a copy of the callee's tuples in the place of a call.

PARAM y                x = y
z = CALL twice    →    %2 = x * 2
                       z = %2
"""

from dataclasses import replace

from sysy_compiler.semantics.values import Const
from sysy_compiler.tuples.ir import Function, Inlined, Label, Op, Operand, Quad, Var
from sysy_compiler.tuples.writer import Writer


def inline_call(writer: Writer, callee: Function, call: Quad) -> None:
    """The call's PARAMs are the last tuples that were written."""
    arguments = [writer.quads.pop() for _ in callee.parameters][::-1]
    writer.move_to(call)
    inlined = Inlined(callee.key, call.node, call.inlined)
    given: dict[Var, tuple[Operand, ...]] = {}
    for parameter, argument in zip(callee.parameters, arguments, strict=True):
        if parameter.type.dimensions:
            # The subscripts of a row are copied, since the callee may change a global among them.
            array, *subscripts = argument.args
            given[parameter] = (array, *[writer.compute(Op.ASSIGN, each) for each in subscripts])
        else:
            given[parameter] = (copy := _adopt(writer, parameter, inlined),)
            writer.emit(Op.ASSIGN, copy, *argument.args, scalar=argument.type)
    copy_body(writer, callee, given, call.dest, inlined)


def copy_body(
    writer: Writer,
    function: Function,
    given: dict[Var, tuple[Operand, ...]],
    result: Var | None,
    inlined: Inlined | None = None,
) -> None:
    """Write a function's body with new variables and labels. Each RET sets `result`, and goes to the end.

    `given` holds what stands for each parameter: a variable, or an array and the subscripts of a row.
    """
    renamed = dict(given)
    labels: dict[Label, Label] = {}
    slots = {-1: -1} | {quad.slot: writer.slot() for quad in function.quads if quad.op is Op.PUSH}
    # A `return` pops nothing, but a jump must. A scope ends at its slot's last POP.
    pushes: list[Quad] = []
    closing = {quad.slot: quad for quad in function.quads if quad.op is Op.POP}
    end, position = writer.label("returned"), (writer.node, writer.inlined)

    def rename(operand: Operand) -> tuple[Operand, ...]:
        if isinstance(operand, Const):
            return (operand,)
        if operand not in renamed:
            renamed[operand] = (_adopt(writer, operand, inlined),)
        return renamed[operand]

    for quad in function.quads[1:]:
        if quad.label is not None and quad.label not in labels:
            labels[quad.label] = writer.label(quad.label.purpose)
        copy = replace(
            quad,
            args=tuple([new for arg in quad.args for new in rename(arg)]),
            label=quad.label and labels[quad.label],
            slot=slots[quad.slot],
            inlined=_within(quad.inlined, inlined),
        )
        if quad.dest is not None and isinstance(dest := rename(quad.dest)[0], Var):
            copy.dest = dest
        if quad.op is Op.PUSH:
            pushes.append(copy)
        elif closing.get(quad.slot) is quad:
            pushes.pop()
        if quad.op is not Op.RET:
            writer.quads.append(copy)
            continue
        writer.move_to(copy)
        if result is not None:
            writer.emit(Op.ASSIGN, result, *copy.args, scalar=quad.type)
        for push in reversed(pushes):
            writer.emit(Op.POP, push.dest, scalar=push.type).slot = push.slot
        writer.jump(end)
    writer.node, writer.inlined = position
    writer.place(end)


def _adopt(writer: Writer, variable: Var, inlined: Inlined | None) -> Var:
    return writer.adopt(replace(variable, inlined=_within(variable.inlined, inlined)))


def _within(inner: Inlined | None, outer: Inlined | None) -> Inlined | None:
    return outer if inner is None else inner._replace(outer=_within(inner.outer, outer))
