"""Control flow: order, dominators, loops, and how often each block is likely to run."""

from collections.abc import Iterable

from sysy_compiler.analysis.dominators import Dominators
from sysy_compiler.analysis.graphs import reachable, reverse_postorder
from sysy_compiler.analysis.loops import natural_loops
from sysy_compiler.backend.ir import Block, Function, Loop, Uop
from sysy_compiler.target.instructions import Op
from sysy_compiler.target.registers import ZERO

_TRIPS = 12.0
_HOTTEST = 1e30
_MOST_PROLOGUES = 3


def analyse(function: Function) -> None:
    """Put the reachable blocks in reverse postorder, and fill in what `Block` knows of the flow."""
    blocks = function.blocks = [function.blocks[n] for n in reverse_postorder(graph_of(function))]
    dominators = Dominators(graph_of(function))
    for number, block in enumerate(blocks):
        block.number, block.loop = number, None
        block.predecessors = [blocks[n] for n in dominators.predecessors[number]]
        block.dominator = blocks[dominators.parents[number]] if number else None
    for found in reversed(natural_loops(dominators)):
        parent = blocks[found.parent.header].loop if found.parent else None
        members = [blocks[n] for n in found.own_nodes]
        loop = Loop(blocks[found.header], members, parent, parent.depth + 1 if parent else 1)
        for block in members:
            block.loop = loop
    _estimate_frequencies(blocks)


def graph_of(function: Function) -> list[list[int]]:
    """The graph as `analysis` takes it. A node is an index in `function.blocks`."""
    numbers = {block: number for number, block in enumerate(function.blocks)}
    return [[numbers[successor] for successor in block.successors] for block in function.blocks]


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
    """How often `block` goes on to `successor`, by branch heuristics like Ball and Larus's.

    They guess that loops repeat, that two values differ, and that a value is not negative.
    """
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
    """Shrink-wrapping: the blocks that run with a stack frame, given those that need one.

    No edge leaves the set, so the frame is made on each edge into it and undone at each return in it.
    """
    if function.is_readable:
        return set(function.blocks)
    framed = set(reachable(needing, lambda block: block.successors))
    entrances = sum(p not in framed for block in framed for p in block.predecessors)
    return framed if entrances <= _MOST_PROLOGUES else set(function.blocks)
