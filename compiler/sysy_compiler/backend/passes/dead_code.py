"""Mark-and-sweep dead-code elimination: remove the Uops and phis whose results nothing needs.

Selection leaves many of them, because it does not know which of its results will be read.
"""

from sysy_compiler.analysis.graphs import reachable
from sysy_compiler.backend.ir import FIRST_VREG, Function


def remove_unused(function: Function) -> None:
    inputs: dict[int, tuple[int, ...]] = {}
    roots: list[int] = []
    for block in function.blocks:
        for phi in block.phis:
            inputs[phi.dest] = tuple(phi.sources.values())
        for uop in block.uops:
            if uop.dest >= FIRST_VREG:
                inputs[uop.dest] = uop.sources
            else:
                roots += uop.sources
    needed = reachable(roots, lambda vreg: inputs.get(vreg, ()))
    if unused := inputs.keys() - needed:
        for block in function.blocks:
            block.phis = [phi for phi in block.phis if phi.dest not in unused]
            block.uops = [uop for uop in block.uops if uop.dest not in unused]
