"""Compute a value only on the path that needs it, and make constants where they are copied to.

  v2 = addiw v1, 1                 blt v1, v0, pick
  blt v1, v0, pick          →    pick:
pick:                              v2 = addiw v1, 1
"""

from sysy_compiler.backend.flow import analyse, split_edge
from sysy_compiler.backend.ir import FIRST_VREG, Block, Function, Uop
from sysy_compiler.backend.passes.loop_invariants import is_movable
from sysy_compiler.target.instructions import Op
from sysy_compiler.target.registers import ZERO


def sink_values(function: Function) -> None:
    users: dict[int, Block | None] = {}  # None where there are several

    def use(vreg: int, block: Block) -> None:
        users[vreg] = block if users.get(vreg, block) is block else None

    for block in function.blocks:
        for phi in block.phis:
            for predecessor, source in phi.sources.items():
                use(source, predecessor)
    arriving: dict[Block, list[Uop]] = {}
    for block in reversed(function.blocks):
        kept = []
        for uop in reversed(block.uops):
            home = users.get(uop.dest)
            if (
                home
                and home.loop is block.loop
                and home.frequency < 0.9 * block.frequency
                and is_movable(uop)
            ):
                arriving.setdefault(home, []).append(uop)
            else:
                home = block
                kept.append(uop)
            for source in uop.sources:
                use(source, home)
        block.uops = kept[::-1]
    for block, uops in arriving.items():
        block.uops[:0] = reversed(uops)


def copy_constants(function: Function) -> None:
    """A phi or an argument makes its constant afresh, since a copy would cost as much."""
    constants = {uop.dest: uop for block in function.blocks for uop in block.uops if uop.op.constant}
    constants = {vreg: uop for vreg, uop in constants.items() if vreg >= FIRST_VREG} | {ZERO: Uop(Op.LI)}
    count = len(function.blocks)
    for block in function.blocks[:]:
        for index, uop in enumerate(block.uops):
            if (uop.op is Op.MV or uop.op is Op.FMV) and uop.sources[0] in constants:
                block.uops[index] = constants[uop.sources[0]].copy(uop.dest)
                block.uops[index].site = uop.site
        for predecessor in block.predecessors[:]:
            phis = [phi for phi in block.phis if phi.sources[predecessor] in constants]
            if phis and predecessor.depth > block.depth:
                predecessor = split_edge(function, predecessor, block)
            for phi in phis:
                made = constants[phi.sources[predecessor]].copy(function.new_vreg(function.floats[phi.dest]))
                made.site = predecessor.uops[-1].site
                predecessor.uops.insert(-1, made)
                phi.sources[predecessor] = made.dest
    if len(function.blocks) != count:
        analyse(function)
