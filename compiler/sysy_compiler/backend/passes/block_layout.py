"""Order the blocks so that the busiest edges need no jump."""

from sysy_compiler.backend.flow import analyse, probability
from sysy_compiler.backend.ir import Block, Function, Uop
from sysy_compiler.target.instructions import Op

_LONGEST_COPIED = 6


def simplify_jumps(function: Function) -> None:
    """Go straight to where empty blocks lead, and join blocks that always run together."""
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


def lay_out(function: Function) -> None:
    """Pettis and Hansen's chains. A jump is worth more to save than a branch, which has two ways to fall."""
    edges = [
        (
            block.frequency * (1.0 if len(block.successors) == 1 else probability(block, successor) * 0.7),
            block,
            successor,
        )
        for block in function.blocks
        for successor in block.successors
    ]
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


def copy_tails(function: Function) -> None:
    """Replace a jump by a copy of the short block that it goes to, if that ends in a branch or return."""
    for block, after in zip(function.blocks, [*function.blocks[1:], None], strict=True):
        if len(block.successors) != 1 or (target := block.successors[0]) is after:
            continue
        if len(target.successors) != 1 and len(target.uops) <= _LONGEST_COPIED:
            copies = [uop.copy(uop.dest) for uop in target.uops]
            for copy, uop in zip(copies, target.uops, strict=True):
                copy.values = uop.values
            block.uops[-1:], block.successors = copies, target.successors[:]
    reached = {successor for block in function.blocks for successor in block.successors}
    function.blocks[1:] = [block for block in function.blocks[1:] if block in reached]
