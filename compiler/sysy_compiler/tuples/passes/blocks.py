"""Split a function's tuples into basic blocks, by finding the leaders: the tuples that begin one.

FUNC f              B0: FUNC f; BEZ a, endif    → B1, B2
BEZ a, endif        B1: a = 0                   → B2
a = 0          →    B2: endif: RET a            exit
endif: RET a
"""

from sysy_compiler.analysis.dominators import Dominators
from sysy_compiler.analysis.graphs import reverse_postorder
from sysy_compiler.analysis.loops import Loop, natural_loops
from sysy_compiler.tuples.ir import Block, Function, Graph, Label, Op, Quad

BEGINS_BLOCK = frozenset({Op.FUNC, Op.LABEL})
ENDS_BLOCK = frozenset({Op.JMP, Op.BEQ, Op.BEZ, Op.CALL, Op.RET})


def split_blocks(function: Function) -> Graph:
    """The blocks, in source order. Of a block's successors, the one it falls into comes first."""
    blocks: list[Block] = []
    named: dict[Label | None, int] = {}
    previous = Op.RET
    for quad in function.quads:
        op = quad.op
        if previous in ENDS_BLOCK or (op in BEGINS_BLOCK and previous is not Op.LABEL):
            blocks.append(Block(len(blocks), []))
        if op is Op.LABEL:
            named[quad.label] = len(blocks) - 1
        blocks[-1].quads.append(quad)
        previous = op

    for block in blocks:
        last = block.quads[-1]
        if last.op is Op.RET:
            block.is_exit = True
            continue
        if last.op is not Op.JMP:
            block.successors.append(block.number + 1)
        if last.op in (Op.JMP, Op.BEQ, Op.BEZ) and named[last.label] not in block.successors:
            block.successors.append(named[last.label])
    return Graph(function, blocks)


def first_action(block: Block) -> Quad:
    """The tuple whose source stands for the block: the first that is no label, if there is one."""
    return next((quad for quad in block.quads if quad.op is not Op.LABEL), block.quads[0])


def unreached_quads(graph: Graph) -> set[Quad]:
    """The tuples of the blocks to which no path leads from the entrance."""
    reached = set(reverse_postorder(successors(graph)))
    return {quad for block in graph.blocks if block.number not in reached for quad in block.quads}


def successors(graph: Graph) -> list[list[int]]:
    """The graph as `analysis` takes it."""
    return [block.successors for block in graph.blocks]


def find_loops(graph: Graph) -> list[Loop]:
    goes_back = any(successor <= block.number for block in graph.blocks for successor in block.successors)
    return natural_loops(Dominators(successors(graph))) if goes_back else []
