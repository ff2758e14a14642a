"""Find the addresses that move in even steps, although their subscripts are computed in wrapping words.

After `k = i * n + j`, which may wrap, `k` is linear in `j` only modulo 2**32. The same holds for `a[k]`'s
address. But two accesses to one array are less than 2**31 bytes apart. Their distance modulo 2**32
therefore gives their true distance. If each iteration makes the access, then each address lies one true
step after the one before, and only the first must be computed as the program wrote it.
"""

from sysy_compiler.analysis.graphs import reachable
from sysy_compiler.backend.flow import contains
from sysy_compiler.backend.ir import FIRST_VREG, Block, Loop
from sysy_compiler.backend.passes.induction import Counters, Sum, plus
from sysy_compiler.target.immediates import signed
from sysy_compiler.target.instructions import Op


def dominators_in(loop: Loop, block: Block) -> list[Block]:
    """The blocks that have run in this iteration by the time that `block` ends."""
    found = [block]
    while found[-1] is not loop.header and found[-1].dominator:
        found.append(found[-1].dominator)
    return found


def true_step(counters: Counters, step: Sum) -> Sum:
    """The least step that equals this one modulo 2**32."""
    if step.keys() == {()}:
        return plus({}, {(): signed(step[()], 32)})
    values, preheader = counters.values, counters.preheader
    return {(values.emit(preheader, Op.ADDIW, values.compute(preheader, step)),): 1}


def first_value(counters: Counters, vreg: int) -> int | None:
    """Compute in the preheader what the VReg holds in the first iteration, if that is only arithmetic."""
    values, loop = counters.values, counters.loop
    firsts = {phi.dest: phi.sources[counters.preheader] for phi in loop.header.phis}

    def is_computed(source: int) -> bool:
        return source >= FIRST_VREG and source not in firsts and contains(loop, values.homes[source])

    def inputs(source: int) -> tuple[int, ...]:
        return (
            values.definitions[source].sources if is_computed(source) and source in values.definitions else ()
        )

    needed = set(filter(is_computed, reachable([vreg], inputs)))
    blocks = sorted({values.homes[each] for each in needed}, key=lambda block: block.number)
    uops = [uop for block in blocks for uop in block.uops if uop.dest in needed and uop.op.pure]
    if len(uops) < len(needed):
        return None
    for uop in uops:
        copy = uop.copy(0)
        copy.sources = tuple([firsts.get(source, source) for source in uop.sources])
        firsts[uop.dest] = values.append(counters.preheader, copy)
    return firsts.get(vreg, vreg)
