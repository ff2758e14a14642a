"""Scheduling regions: runs of blocks that always run together, because only hammocks lie between them.

Each hammock stands in the region as one Uop, so the scheduler can move other work across it. That Uop has
the branch's operation. It reads all that the hammock reads, and it writes the hammock's one result.
"""

from dataclasses import dataclass

from sysy_compiler.backend.hammocks import Hammock, find_hammocks
from sysy_compiler.backend.ir import FIRST_VREG, Block, Function, Uop
from sysy_compiler.target.instructions import Form
from sysy_compiler.target.registers import SCRATCH


@dataclass(slots=True)
class Region:
    blocks: list[Block]
    uops: list[Uop]

    def reorder(self, uops: list[Uop]) -> None:
        """Deal the Uops out to the blocks again. The hammocks must still be in their order."""
        blocks, start = iter(self.blocks), 0
        for index, uop in enumerate(uops):
            if is_hammock(uop):
                next(blocks).uops[:-1] = uops[start:index]
                start = index + 1
        next(blocks).uops = uops[start:]


def is_hammock(uop: Uop) -> bool:
    return uop.dest != 0 and uop.op.form is Form.BRANCH


def find_regions(function: Function) -> list[Region]:
    """Every block is in one, except for the arms of the hammocks inside them."""
    links = {
        hammock.head: (hammock, uop)
        for hammock in find_hammocks(function)
        if hammock.is_closed and not _needs_scratch(hammock) and (uop := _as_one_uop(hammock))
    }
    inside = {block for hammock, _ in links.values() for block in (*hammock.arms, hammock.join)}
    regions = []
    for first in function.blocks:
        if first in inside:
            continue
        blocks, uops = [first], first.uops[:]
        while blocks[-1] in links:
            hammock, uops[-1] = links[blocks[-1]]
            blocks.append(hammock.join)
            uops += hammock.join.uops
        regions.append(Region(blocks, uops))
    return regions


def _needs_scratch(hammock: Hammock) -> bool:
    """A far jump overwrites the scratch register, so no value in it may cross from one block to the next."""
    return any(uop.dest == SCRATCH for block in (hammock.head, hammock.join) for uop in block.uops)


def _as_one_uop(hammock: Hammock) -> Uop | None:
    """None if it has several results."""
    branch, work, phis = hammock.head.uops[-1], hammock.work, hammock.join.phis
    written = {uop.dest for uop in work}
    read = [*branch.sources, *[source for uop in work for source in uop.sources]]
    if len(phis) == 1 and all(register >= FIRST_VREG for register in written):
        read += phis[0].sources.values()
        return Uop(branch.op, phis[0].dest, tuple(source for source in read if source not in written))
    if not phis and len(written) == 1 and work[0].dest < FIRST_VREG:
        # After allocation. A path that does not write the register passes on its old value.
        return Uop(branch.op, work[0].dest, (*read, work[0].dest))
    return None
