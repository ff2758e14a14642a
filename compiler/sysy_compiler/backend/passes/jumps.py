"""Simplify the control-flow graph: jump past empty blocks, and merge blocks that always run together.

    beq a0, zero, B1         beq a0, zero, B2
B1: j B2                →
"""

from sysy_compiler.backend.flow import analyse
from sysy_compiler.backend.ir import Block, Function, Uop
from sysy_compiler.target.instructions import Op


def simplify_jumps(function: Function) -> None:
    for block in function.blocks:
        block.successors = [_past_empty(successor) for successor in block.successors]
        if len(block.successors) == 2 and block.successors[0] is block.successors[1]:
            block.uops[-1], block.successors = Uop(Op.J, site=block.uops[-1].site), block.successors[:1]
    analyse(function)
    joined = set()
    for block in function.blocks:
        while (
            block not in joined and len(block.successors) == 1 and len(block.successors[0].predecessors) == 1
        ):
            after = block.successors[0]
            block.uops[-1:], block.successors = after.uops, after.successors
            joined.add(after)
    if joined:
        analyse(function)


def _past_empty(block: Block) -> Block:
    passed = set()
    while len(block.uops) == 1 and len(block.successors) == 1 and block not in passed:
        passed.add(block)
        block = block.successors[0]
    for empty in passed:
        empty.successors = [block]
    return block
