"""Live-variable analysis of VRegs, while they are in SSA form."""

from sysy_compiler.analysis.dataflow import solve
from sysy_compiler.backend.flow import graph_of
from sysy_compiler.backend.ir import FIRST_VREG, Function


def live_vregs(function: Function) -> tuple[list[set[int]], list[set[int]]]:
    """Live-in and live-out sets by block number.

    A phi reads at the end of the predecessor, and its result is not live in.
    """
    uses, defs, read_by_phis = [], [], []
    for block in function.blocks:
        defs.append({phi.dest for phi in block.phis} | {uop.dest for uop in block.uops})
        # In SSA form, no Uop reads a VReg before its own block defines it.
        uses.append(
            {source for uop in block.uops for source in uop.sources if source >= FIRST_VREG} - defs[-1]
        )
        passed = [phi.sources[block] for successor in block.successors for phi in successor.phis]
        read_by_phis.append({source for source in passed if source >= FIRST_VREG})
    return solve(graph_of(function), lambda n, out: uses[n] | (out - defs[n]), read_by_phis, backward=True)
