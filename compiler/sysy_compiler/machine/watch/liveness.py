"""Find which registers a call can harm, by data-flow analysis of the machine code.

A call has two successors, the callee and the next instruction, and a return has none. Both analyses are
backward problems over sets of registers, which are bit masks. They only save work: a register needs no
watching across a call unless the callee may write it and the caller may then read it.
"""

from itertools import pairwise

from sysy_compiler.machine.watch.listing import Kind, Listing
from sysy_compiler.target.registers import COUNT, mask_of

EVERY_REGISTER = (1 << COUNT) - 1


class Liveness:
    """A block is known by the index of its first step."""

    def __init__(self, listing: Listing) -> None:
        steps, self._listing = listing.steps, listing
        addresses = {*listing.flow.leaders, *listing.image.library_symbols.values()}
        leaders = {0, len(steps), *(listing.index_at.get(address, 0) for address in addresses)}
        leaders |= {index + 1 for index, step in enumerate(steps) if step.kind in (Kind.BRANCH, Kind.JUMP)}
        self.blocks = {start: range(start, end) for start, end in pairwise(sorted(leaders))}
        self._predecessors: dict[int, list[int]] = {start: [] for start in leaders}
        reads, writes, may_write = {}, {}, {}
        for start, block in self.blocks.items():
            for successor in self._successors(block[-1]):
                self._predecessors[successor].append(start)
            reads[start], writes[start] = self._effects(block)
            may_write[start] = writes[start]
            last = steps[block[-1]]
            if last.kind is Kind.JUMP and last.target is None and not last.is_return:  # it may go anywhere
                reads[start] |= EVERY_REGISTER & ~writes[start]
                may_write[start] = EVERY_REGISTER
        self.live = self._solve(reads, writes)
        """For each block, the registers that may be read before they are written."""
        self.written = self._solve(may_write, dict.fromkeys(writes, 0))
        """For each block, the registers that may be written before its function returns."""

    def _successors(self, last: int) -> list[int]:
        step = self._listing.steps[last]
        target = self._listing.index_at.get(step.target)
        falls_through = step.kind is not Kind.JUMP or step.is_call
        return ([] if target is None else [target]) + ([last + 1] if falls_through else [])

    def _effects(self, block: range) -> tuple[int, int]:
        """What the block reads before it writes it, and what it writes."""
        reads = writes = 0
        for step in self._listing.steps[block.start : block.stop]:
            reads |= mask_of(step.reads) & ~writes
            writes |= 1 << step.result
        return reads, writes

    def _solve(self, generated: dict[int, int], killed: dict[int, int]) -> dict[int, int]:
        """The least sets with in[b] = generated[b] | (in[s] - killed[b]) for each successor s of b."""
        facts, work = dict(generated), list(generated)
        while work:
            block = work.pop()
            for before in self._predecessors[block]:
                if new := facts[block] & ~killed[before] & ~facts[before]:
                    facts[before] |= new
                    work.append(before)
        return facts
