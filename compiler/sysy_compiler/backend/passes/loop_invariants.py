"""Loop-invariant code motion: move what does not change in a loop to the loop's preheader.

LLVM has done this for the program's own arithmetic. What is left are the constants, addresses and
comparisons that selection made.
"""

from math import inf

from sysy_compiler.backend.flow import analyse, contains
from sysy_compiler.backend.ir import FIRST_VREG, Block, Function, Loop, Phi, Uop
from sysy_compiler.llvm.ir import Moved
from sysy_compiler.target.instructions import Op

_MOST_BLOCKS = 1000
"""Nothing leaves a longer loop: it would be live in each of the blocks, at a quadratic cost."""


def hoist_invariants(function: Function) -> None:
    add_preheaders(function)
    homes: dict[int, Block] = {}
    for block in function.blocks:
        homes.update((phi.dest, block) for phi in block.phis)
        kept = []
        for uop in block.uops:
            home = block
            if block.loop and is_movable(uop):
                sources = [homes[source] for source in uop.sources if source >= FIRST_VREG]
                home = coldest_home(block, sources, _MOST_BLOCKS)
            homes[uop.dest] = home
            if home is block:
                kept.append(uop)
            else:
                uop.site = Moved(uop.site)
                home.uops.insert(-1, uop)
        block.uops = kept


def is_movable(uop: Uop) -> bool:
    """It computes a VReg from VRegs, and so gives the same wherever they are available."""
    return uop.op.pure and uop.dest >= FIRST_VREG and uop.op is not Op.MV and uop.op is not Op.FMV


def coldest_home(block: Block, sources: list[Block], most_blocks: float = inf) -> Block:
    """The least often run of `block` and the preheaders of its loops that contain none of `sources`."""
    best, loop = block, block.loop
    while loop is not None and len(loop.blocks) <= most_blocks:
        if any(contains(loop, source) for source in sources):
            break
        preheader = loop.header.dominator
        assert preheader is not None
        if preheader.frequency < best.frequency:
            best = preheader
        loop = loop.parent
    return best


def add_preheaders(function: Function) -> None:
    loops = [block.loop for block in function.blocks if block.loop and block.loop.header is block]
    if [loop for loop in loops if _add_preheader(function, loop)]:
        analyse(function)


def _add_preheader(function: Function, loop: Loop) -> bool:
    """Make sure that the loop is entered from one block, which goes nowhere else."""
    header = loop.header
    entering = [block for block in header.predecessors if not contains(loop, block)]
    if len(entering) == 1 and len(entering[0].successors) == 1:
        return False
    preheader = Block("preheader", [Uop(Op.J)], [header])
    function.blocks.append(preheader)
    for block in entering:
        block.successors[block.successors.index(header)] = preheader
    for phi in header.phis:
        sources = {block: phi.sources.pop(block) for block in entering}
        if len(entering) == 1:
            phi.sources[preheader] = sources[entering[0]]
        else:
            preheader.phis.append(Phi(function.new_vreg(function.floats[phi.dest]), sources))
            phi.sources[preheader] = preheader.phis[-1].dest
    return True
