"""Which VRegs are live at the edges of each block, while they are in SSA form."""

from sysy_compiler.backend.ir import FIRST_VREG, Block, Function


def live_vregs(function: Function) -> tuple[list[set[int]], list[set[int]]]:
    """Live-in and live-out sets by block number.

    A phi reads at the end of the predecessor, and its result is not live in. Each read is walked back
    to its definition, so the cost is that of the sets themselves.
    """
    blocks = function.blocks
    home: dict[int, Block] = {}
    for block in blocks:
        for phi in block.phis:
            home[phi.dest] = block
        for uop in block.uops:
            home[uop.dest] = block
    live_in: list[set[int]] = [set() for _ in blocks]
    live_out: list[set[int]] = [set() for _ in blocks]

    def reach(vreg: int, start: Block) -> None:
        waiting, defining = [start], home[vreg]
        while waiting:
            block = waiting.pop()
            if block is not defining and vreg not in live_in[block.number]:
                live_in[block.number].add(vreg)
                for predecessor in block.predecessors:
                    live_out[predecessor.number].add(vreg)
                waiting += block.predecessors

    for block in blocks:
        for phi in block.phis:
            for predecessor, source in phi.sources.items():
                if source >= FIRST_VREG:
                    live_out[predecessor.number].add(source)
                    reach(source, predecessor)
        for uop in block.uops:
            for source in uop.sources:
                if source >= FIRST_VREG and home[source] is not block:
                    reach(source, block)
    return live_in, live_out
