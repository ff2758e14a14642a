"""Speculation: shrink a short hammock to a branch over one instruction, which the core predicates.

    bge a0, a1, join             slliw t0, a1, 1
    slliw t0, a1, 1       →      bge a0, a1, join
    addw a0, t0, a2              addw a0, t0, a2
join:                        join:

The work that moves above the branch is sometimes wasted, but it costs less than a misprediction.
"""

from sysy_compiler.backend.hammocks import find_hammocks
from sysy_compiler.backend.ir import Function
from sysy_compiler.backend.passes.jumps import simplify_jumps
from sysy_compiler.backend.passes.loop_invariants import is_movable
from sysy_compiler.llvm.ir import Moved

_MOST_SPECULATED = 3


def speculate_arms(function: Function) -> None:
    """Before allocation. Only the last Uop of one arm stays under the branch."""
    for hammock in find_hammocks(function):
        work = hammock.work
        chosen = [
            phi
            for phi in hammock.join.phis
            if len({phi.sources[block] for block in [*hammock.arms, hammock.head][:2]}) == 2
        ]
        if len(chosen) != 1 or function.floats[chosen[0].dest]:
            continue
        if 1 < len(work) <= _MOST_SPECULATED + 1 and all(map(is_movable, work)):
            hammock.head.uops[-1:-1] = work[:-1]
            for uop in work[:-1]:
                uop.site = Moved(uop.site)
            for arm in hammock.arms:
                arm.uops = [uop for uop in arm.uops if uop not in work[:-1]]


def drop_second_arms(function: Function) -> None:
    """After allocation. Where each arm sets the same register, one does so before the branch instead."""
    has_changed = False
    for hammock in find_hammocks(function):
        if [len(arm.uops) for arm in hammock.arms] != [2, 2]:
            continue
        for arm, other in hammock.arms, hammock.arms[::-1]:
            early, late, branch = arm.uops[0], other.uops[0], hammock.head.uops[-1]
            if early.dest == late.dest and early.dest not in (*late.sources, *branch.sources):
                hammock.head.uops.insert(-1, arm.uops.pop(0))
                early.site = Moved(early.site)
                has_changed = True
                break
    if has_changed:
        simplify_jumps(function)
