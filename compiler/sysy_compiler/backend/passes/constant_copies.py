"""Rematerialise copied constants: a phi or a move makes its constant again, which costs no more than a copy.

v1 = li 5            v1 = li 5
a0 = mv v1      →    a0 = li 5
"""

from sysy_compiler.backend.flow import analyse, split_edge
from sysy_compiler.backend.ir import FIRST_VREG, Function, Uop
from sysy_compiler.target.instructions import Op
from sysy_compiler.target.registers import ZERO


def copy_constants(function: Function) -> None:
    constants = {uop.dest: uop for block in function.blocks for uop in block.uops if uop.op.constant}
    constants = {v: uop for v, uop in constants.items() if v >= FIRST_VREG and v not in function.assigned}
    constants[ZERO] = Uop(Op.LI)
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
