"""Control flow: order, dominators, loops, and how often each block is likely to run."""

from collections.abc import Iterable

from sysy_compiler.backend.ir import Block, Function, Loop, Uop
from sysy_compiler.target.instructions import Op
from sysy_compiler.target.registers import ZERO

_TRIPS = 12.0
_HOTTEST = 1e30
_MOST_PROLOGUES = 3


def analyse(function: Function) -> None:
    """Put the reachable blocks in reverse postorder, and fill in what `Block` knows of the flow."""
    blocks = function.blocks = _reverse_postorder(function.blocks[0])
    for number, block in enumerate(blocks):
        block.number, block.predecessors, block.dominator, block.loop = number, [], None, None
    for block in blocks:
        for successor in block.successors:
            successor.predecessors.append(block)
    _find_dominators(blocks)
    _find_loops(blocks)
    _estimate_frequencies(blocks)


def _reverse_postorder(entrance: Block) -> list[Block]:
    order, seen = [], {entrance}
    stack = [(entrance, entrance.successors[:])]
    while stack:
        block, waiting = stack[-1]
        if not waiting:
            order.append(block)
            stack.pop()
        elif (successor := waiting.pop()) not in seen:
            seen.add(successor)
            stack.append((successor, successor.successors[:]))
    return order[::-1]


def _find_dominators(blocks: list[Block]) -> None:
    """Cooper, Harvey and Kennedy's iteration."""
    parents = [0] + [-1] * (len(blocks) - 1)
    changed = True
    while changed:
        changed = False
        for block in blocks[1:]:
            common = -1
            # Latest first, so that the many ways out of one long chain are each a short walk.
            for predecessor in reversed(block.predecessors):
                other = predecessor.number
                if parents[other] < 0:
                    continue
                while 0 <= common != other:
                    if common > other:
                        common = parents[common]
                    else:
                        other = parents[other]
                common = other
            if parents[block.number] != common:
                parents[block.number], changed = common, True
    for block in blocks[1:]:
        block.dominator = blocks[parents[block.number]]


def dominates(above: Block, block: Block | None) -> bool:
    while block is not None and block.number > above.number:
        block = block.dominator
    return block is above


def _find_loops(blocks: list[Block]) -> None:
    """Natural loops, innermost first. A cycle with several entrances counts as none."""
    loops = []
    for header in reversed(blocks):
        waiting = [p for p in header.predecessors if p.number >= header.number and dominates(header, p)]
        if not waiting:
            continue
        loop = header.loop = Loop(header, [header])
        loops.append(loop)
        while waiting:
            block = waiting.pop()
            inner = block.loop
            if inner is None:
                block.loop = loop
                loop.blocks.append(block)
                waiting += block.predecessors
                continue
            while inner.parent is not None:
                inner = inner.parent
            if inner is not loop:
                inner.parent = loop
                waiting += inner.header.predecessors
    for loop in reversed(loops):
        loop.depth = loop.parent.depth + 1 if loop.parent else 1


def contains(loop: Loop, block: Block) -> bool:
    inner = block.loop
    while inner is not None and inner.depth > loop.depth:
        inner = inner.parent
    return inner is loop


def _trips(loop: Loop) -> float:
    """A loop that goes on only while two values are equal seldom goes on for long."""
    latch = loop.header.predecessors[-1]
    goes_on_if = Op.BEQ if latch.successors[0] is loop.header else Op.BNE
    is_only_test = len(loop.header.predecessors) == 2 and latch.uops[-1].op is goes_on_if
    return 3.0 if is_only_test and not all(contains(loop, after) for after in latch.successors) else _TRIPS


def probability(block: Block, successor: Block) -> float:
    """How often `block` goes on to `successor`, if loops repeat, values differ and few are negative."""
    if len(block.successors) == 1:
        return 1.0
    first, second = block.successors
    op, loop = block.uops[-1].op, block.loop
    if loop is not None and (stays := contains(loop, first)) != contains(loop, second):
        leaving = 1 / _trips(loop)
        taken = 1 - leaving if stays else leaving
    elif (op is Op.BLT or op is Op.BGE) and block.uops[-1].sources[1] == ZERO:
        taken = 0.3 if op is Op.BLT else 0.7
    else:
        taken = 0.4 if op is Op.BEQ else 0.6 if op is Op.BNE else 0.5
    return taken if successor is first else 1 - taken


def _estimate_frequencies(blocks: list[Block]) -> None:
    blocks[0].frequency = 1.0
    for block in blocks[1:]:
        total = sum(
            p.frequency * probability(p, block) for p in block.predecessors if p.number < block.number
        )
        loop = block.loop
        is_header = loop is not None and loop.header is block
        around = loop.parent if loop is not None and is_header else loop
        # A loop's exits are each guessed alone, so together they may claim more than entered it.
        total = max(min(total, around.header.frequency if around else 1.0), 1e-6)
        block.frequency = min(total * _trips(loop), _HOTTEST) if loop and is_header else total


def split_edge(function: Function, block: Block, successor: Block) -> Block:
    """Put a new block on an edge. Only its number and `function.blocks`' order are left stale."""
    outer = block if block.depth < successor.depth else successor
    middle = Block(
        f"to.{successor.name}",
        [Uop(Op.J, site=block.uops[-1].site)],
        [successor],
        [block],
        dominator=block,
        loop=outer.loop,
    )
    middle.frequency = block.frequency * probability(block, successor)
    block.successors[block.successors.index(successor)] = middle
    successor.predecessors[successor.predecessors.index(block)] = middle
    for phi in successor.phis:
        phi.sources[middle] = phi.sources.pop(block)
    function.blocks.append(middle)
    return middle


def framed_blocks(function: Function, needing: Iterable[Block]) -> set[Block]:
    """The blocks that run with a stack frame, given those that need one.

    No edge leaves the set, so the frame is made on each edge into it and undone at each return in it.
    """
    waiting = list(needing)
    framed = set(waiting)
    while waiting:
        for successor in waiting.pop().successors:
            if successor not in framed:
                framed.add(successor)
                waiting.append(successor)
    entrances = sum(p not in framed for block in framed for p in block.predecessors)
    return framed if entrances <= _MOST_PROLOGUES else set(function.blocks)
