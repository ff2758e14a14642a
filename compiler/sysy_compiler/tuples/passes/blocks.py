"""Split a function's tuples into basic blocks.

FUNC f              B0: FUNC f; BEZ a, endif    → B1, B2
BEZ a, endif        B1: a = 0                   → B2
a = 0          →    B2: endif: RET a            exit
endif: RET a
"""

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


def unreached_quads(graph: Graph) -> set[Quad]:
    """The tuples of the blocks to which no path leads from the entrance."""
    reached, pending = {0}, [0]
    while pending:
        for successor in graph.blocks[pending.pop()].successors:
            if successor not in reached:
                reached.add(successor)
                pending.append(successor)
    return {quad for block in graph.blocks if block.number not in reached for quad in block.quads}


def predecessors(graph: Graph) -> list[list[int]]:
    """By block number."""
    found: list[list[int]] = [[] for _ in graph.blocks]
    for block in graph.blocks:
        for successor in block.successors:
            found[successor].append(block.number)
    return found
