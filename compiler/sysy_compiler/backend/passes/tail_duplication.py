"""Tail duplication: replace a jump by a copy of its target, if that is short and branches or returns.

    j B2                 addiw a0, a0, 1
    …               →    ret
B2: addiw a0, a0, 1
    ret
"""

from sysy_compiler.backend.flow import probability
from sysy_compiler.backend.hammocks import find_hammocks
from sysy_compiler.backend.ir import Block, Function, Uop

_LONGEST_COPIED = 6


def copy_tails(function: Function) -> None:
    # A copy of a predicated branch would be far from the instruction that it skips.
    predicated = {hammock.head for hammock in find_hammocks(function) if hammock.is_predicated}
    order = []
    for block, after in zip(function.blocks, [*function.blocks[1:], None], strict=True):
        order.append(block)
        if not block.successors or after in block.successors:
            continue
        target = min(reversed(block.successors), key=lambda successor: probability(block, successor))
        if len(target.successors) == 1 or len(target.uops) > _LONGEST_COPIED or target in predicated:
            continue
        if len(block.successors) == 1:
            block.uops[-1:], block.successors = _copies(target), target.successors[:]
            block.copied += (target, *target.copied)
        elif block.loop and block.loop is target.loop:
            # Neither side of the branch comes next, so a jump to the less likely side would follow it.
            order.append(Block(target.name, _copies(target), target.successors[:], loop=target.loop))
            order[-1].copied = (target, *target.copied)
            block.successors[block.successors.index(target)] = order[-1]
    reached = {successor for block in order for successor in block.successors}
    function.blocks[1:] = [block for block in order[1:] if block in reached]


def _copies(block: Block) -> list[Uop]:
    copies = [uop.copy(uop.dest) for uop in block.uops]
    for copy, uop in zip(copies, block.uops, strict=True):
        copy.values = uop.values
    return copies
