"""Find the regions of an `If`: stretches that control enters only at the top and leaves only at the end."""

from collections import Counter
from typing import NamedTuple

from sysy_compiler.nests.ir import For, If, Loop, Node, quads_in
from sysy_compiler.tuples.ir import Op, Quad

MOST_TUPLES = 60


class Region(NamedTuple):
    quads: list[Quad]
    """A branch comes first, and the label where all the paths have met comes last."""
    whole: If
    loop: Loop
    """The innermost one around it."""

    @property
    def head(self) -> Quad:
        """The label of that loop."""
        return self.loop.head if isinstance(self.loop, For) else quads_in(self.loop.body[:1])[0]


def is_branch(node: Node) -> bool:
    return isinstance(node, Quad) and node.op in (Op.BEZ, Op.BEQ)


def region_at(first: int, whole: If, loop: Loop) -> Region | None:
    """The shortest that begins with this node. Other code may jump to its last label, but to no other."""
    if not is_branch(whole.body[first]):
        return None
    jumps = Counter(quad.label for quad in quads_in(whole.body) if quad.op is not Op.LABEL)
    quads: list[Quad] = []
    awaited = set()
    for node in whole.body[first : first + MOST_TUPLES]:
        if not isinstance(node, Quad):
            return None
        quads.append(node)
        if node.op is Op.LABEL:
            awaited.discard(node.label)
            if not awaited:
                return Region(quads, whole, loop)
            if jumps[node.label]:
                return None
        elif node.label is not None:
            awaited.add(node.label)
            jumps[node.label] -= 1
    return None
