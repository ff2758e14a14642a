"""Give each local that hides another a variable of its own, so that no PUSH or POP is needed.

PUSH x
x = 2          →    x.2 = 2
POP x
"""

from dataclasses import replace
from typing import NamedTuple

from sysy_compiler.semantics.values import Const, plain_type
from sysy_compiler.tuples.ir import Block, Function, Graph, Op, Operand, Quad, Var
from sysy_compiler.tuples.writer import Writer


def without_shadows(function: Function) -> Function:
    writer = Writer(function)
    writer.quads = unshadow(function.quads, writer)
    return writer.finish()


class Unshadowed(NamedTuple):
    graph: Graph
    quads: dict[Quad, Quad]
    """What each tuple but PUSH and POP has become."""


def unshadow_blocks(graph: Graph) -> Unshadowed:
    """The blocks keep their numbers and edges, so some may be left empty."""
    kept = [quad for quad in graph.function.quads if quad.op is not Op.PUSH and quad.op is not Op.POP]
    if len(kept) == len(graph.function.quads):
        return Unshadowed(graph, dict(zip(kept, kept, strict=True)))
    writer = Writer(graph.function)
    writer.quads = unshadow(graph.function.quads, writer)
    quads = dict(zip(kept, writer.quads, strict=True))
    blocks = [
        Block(old.number, [quads[quad] for quad in old.quads if quad in quads], old.successors, old.is_exit)
        for old in graph.blocks
    ]
    return Unshadowed(Graph(writer.finish(), blocks), quads)


def unshadow(quads: list[Quad], writer: Writer) -> list[Quad]:
    closing = {quad.slot: quad for quad in quads if quad.op is Op.POP}  # A scope ends at its last POP.
    scopes: dict[Operand | None, list[Var]] = {}
    unwritten: set[Var] = set()

    def current(operand: Operand) -> Operand:
        return operand if isinstance(operand, Const) or not scopes.get(operand) else scopes[operand][-1]

    result = []
    for quad in quads:
        if quad.op is Op.PUSH and quad.dest is not None:
            scopes.setdefault(quad.dest, []).append(inner := writer.adopt(quad.dest))
            unwritten.add(inner)
        elif quad.op is Op.POP:
            if closing[quad.slot] is quad:
                scopes[quad.dest].pop()
        elif not closing:
            result.append(quad)
        else:
            dest = scopes[quad.dest][-1] if scopes.get(quad.dest) else quad.dest
            result.append(replace(quad, dest=dest, args=tuple(map(current, quad.args))))
            if dest in unwritten:  # Its type may differ from the outer variable's.
                dest.type = plain_type(quad.result_type)
                unwritten.remove(dest)
    return result


def unshadow_function(function: Function) -> Function:
    writer = Writer(function)
    writer.quads = unshadow(function.quads, writer)
    return writer.finish()
