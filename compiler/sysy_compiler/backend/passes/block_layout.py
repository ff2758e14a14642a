"""Pettis and Hansen's block placement: order the blocks so that the busiest edges need no jump.

Each block starts as a chain of its own. Busiest first, an edge joins two chains if it leads from the end
of one to the start of the other. A branch's edges weigh less than a jump's, since either can fall through.
"""

from sysy_compiler.backend.flow import probability
from sysy_compiler.backend.hammocks import find_hammocks
from sysy_compiler.backend.ir import Block, Function

_FIRST = 2.0
"""This many times a block's frequency is more than any real edge from it weighs."""


def lay_out(function: Function) -> None:
    edges = [
        (
            block.frequency * (1.0 if len(block.successors) == 1 else probability(block, successor) * 0.7),
            block,
            successor,
        )
        for block in function.blocks
        for successor in block.successors
    ]
    # The core predicates a branch only if the one instruction that it skips comes right after it.
    for hammock in find_hammocks(function):
        head, arm, join = hammock.head, hammock.arms[0], hammock.join
        if hammock.is_predicated and join.number > head.number:
            edges += [(_FIRST * head.frequency, head, arm), (_FIRST * head.frequency, arm, join)]
    following: dict[Block, Block] = {}
    entered = {function.blocks[0]}
    other_end = {block: block for block in function.blocks}
    for _, block, successor in sorted(edges, key=_worth):
        if block not in following and successor not in entered and other_end[block] is not successor:
            following[block] = successor
            entered.add(successor)
            head, tail = other_end[block], other_end[successor]
            other_end[head], other_end[tail] = tail, head
    order: list[Block] = []
    for head in function.blocks:
        link: Block | None = head if head not in entered or not order else None
        while link is not None:
            order.append(link)
            link = following.get(link)
    function.blocks = order


def _worth(edge: tuple[float, Block, Block]) -> float:
    """A branch back to its loop's header is best left taken."""
    weight, block, successor = edge
    return -weight * (0.01 if len(block.successors) == 2 and successor.number <= block.number else 1.0)
