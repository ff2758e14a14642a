"""Copy a part of the tree, so that the copy can stand beside it."""

from collections.abc import Iterable
from dataclasses import replace

from sysy_compiler.nests.ir import (
    For,
    If,
    Loop,
    Node,
    While,
    head_of,
    loops_in,
    quads_in,
    read_in,
    substituted,
    written_in,
)
from sysy_compiler.nests.nest import Nest
from sysy_compiler.tuples.ir import Label, Op, Operand, Quad, Storage, Var
from sysy_compiler.tuples.writer import Writer

Renames = dict[Operand, Var]


def is_plain_innermost(loop: Loop) -> bool:
    """Whether it repeats, holds no loop or call, and has not been unrolled."""
    if loops_in(loop.body) or any(quad.callee for quad in quads_in(loop.body)):
        return False
    if isinstance(loop, For):
        return not loop.is_rolled
    return any(quad.op is Op.LABEL for quad in loop.body[:1] if isinstance(quad, Quad))


def keeps_its_temporaries(loop: Loop, nest: Nest) -> bool:
    """Whether nothing outside a loop, or in a later iteration, reads one. A copy would write others."""
    liveness = nest.liveness
    carried = (
        liveness.around[loop].inside if isinstance(loop, For) else liveness.at_labels[head_of(loop).label]
    )
    shared = carried | read_in(substituted(nest.body, {loop: []})).keys()
    return not any(v.storage is Storage.TEMPORARY and v in shared for v in written_in(loop.body))


def renamed(variables: Iterable[Var], writer: Writer) -> Renames:
    """A new variable for each."""
    return {
        v: writer.adopt(replace(v, storage=Storage.LOCAL) if v.storage is Storage.GLOBAL else v)
        for v in variables
    }


def copy_nodes(
    nodes: list[Node], writer: Writer, renames: Renames | None = None, is_rolled: bool = False
) -> list[Node]:
    """The copy has its own labels, and its own temporaries beside those in `renames`."""
    known = renames or {}
    names = (
        renamed((v for v in written_in(nodes) if v.storage is Storage.TEMPORARY and v not in known), writer)
        | known
    )
    labels: dict[Label | None, Label] = {
        quad.label: writer.label(quad.label.purpose)
        for quad in quads_in(nodes)
        if quad.op is Op.LABEL and quad.label
    }

    def copied(node: Node) -> Node:
        if isinstance(node, Quad):
            quad = node.reading(tuple([names.get(arg, arg) for arg in node.args]))
            quad.dest, quad.label = (
                node.dest and names.get(node.dest, node.dest),
                labels.get(node.label, node.label),
            )
            return quad
        body = list(map(copied, node.body))
        if not isinstance(node, For):
            return While(body) if isinstance(node, While) else If(body)
        start, bound = names.get(node.start, node.start), names.get(node.bound, node.bound)
        counter = names.get(node.counter, node.counter)
        return replace(
            node,
            counter=counter,
            start=start,
            bound=bound,
            body=body,
            is_rolled=is_rolled or node.is_rolled,
        )

    return list(map(copied, nodes))


def versioned_by_sign(nodes: list[Node], variables: list[Var], place: Quad, writer: Writer) -> list[Node]:
    """A copy of the nodes runs in their place if none of the variables is negative."""
    plain, done = writer.label("plain"), writer.label("done")
    writer.move_to(place)
    writer.quads = []
    for variable in variables:
        writer.jump_unless(Op.MOREOREQUAL, variable, 0, plain)
    writer.jump(done)
    writer.place(plain)
    writer.place(done)
    *tests, leave, at_plain, at_done = writer.quads
    return [If([*tests, *copy_nodes(nodes, writer), leave, at_plain, *nodes, at_done])]
