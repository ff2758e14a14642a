"""Live ranges, and the webs that coalescing joins them into.

Each Uop has two points: it reads at the even one and writes at the odd one after it. Each block has two
more at its start, where its phis write. A live range is a bit set of points, so two ranges interfere
if their intersection is not empty.
"""

from __future__ import annotations

from dataclasses import dataclass, field

from sysy_compiler.analysis.bit_set import BitSet
from sysy_compiler.backend.flow import analyse, probability
from sysy_compiler.backend.ir import FIRST_VREG, Block, Function, Slot, Uop
from sysy_compiler.backend.liveness import live_vregs
from sysy_compiler.target.instructions import Op
from sysy_compiler.target.registers import COUNT, SP


@dataclass(slots=True, eq=False)
class Web:
    """VRegs that are never live together, and so share a register or a spill slot."""

    vregs: list[int]
    is_float: bool
    points: BitSet = field(default_factory=BitSet)
    uses: list[int] = field(default_factory=list)
    """The points at which it must be in a register."""
    constant: Uop | None = None
    """The Uop that makes it, if it is a constant. It is rematerialised (made again), and never spilled."""
    hints: list[tuple[float, int]] = field(default_factory=list)
    """(frequency, register) for each copy to or from it that is left."""
    register: int = 0
    """The one most recently given to any piece of it."""
    cuts: set[int] = field(default_factory=set)
    """Even points inside blocks, before which it may change place."""
    is_split: bool = False
    slot: Slot | None = None


def _copied_in(block: Block) -> list[int]:
    """VRegs that coalescing may join to others. A web with several definitions is not rematerialised."""
    copies = [uop for uop in block.uops if uop.op is Op.MV or uop.op is Op.FMV]
    sources = [source for phi in block.phis for source in phi.sources.values()]
    return sources + [uop.sources[0] for uop in copies if uop.dest >= FIRST_VREG]


class Ranges:
    """Numbers a function's points and finds each VReg's range."""

    def __init__(self, function: Function) -> None:
        analyse(function)
        self.function = function
        self.live_in, live_out = live_vregs(function)
        self.webs: dict[int, Web] = {}
        self.fixed: list[BitSet] = [BitSet() for _ in range(COUNT)]
        """Where each machine register is in use before allocation."""
        self.calls = BitSet()
        self.first: dict[Block, int] = {}
        self.last: dict[Block, int] = {}
        self.block_at: list[Block] = []
        """The block of point `p` is `block_at[p // 2]`."""
        self.copies: list[tuple[float, int, int]] = []
        self._clobbers: dict[int, BitSet] = {}
        self._copied = {source for block in function.blocks for source in _copied_in(block)}
        for block in function.blocks:
            self.first[block] = 2 * len(self.block_at)
            self.block_at += [block] * (len(block.uops) + 1)
            self.last[block] = 2 * len(self.block_at) - 1
            self._scan(block, live_out[block.number])
        for clobbers, points in self._clobbers.items():
            self.calls |= points
            for register in range(COUNT):
                if clobbers >> register & 1:
                    self.fixed[register] |= points

    def _web(self, vreg: int) -> Web:
        web = self.webs.get(vreg)
        if web is None:
            web = self.webs[vreg] = Web([vreg], self.function.floats[vreg])
        return web

    def _scan(self, block: Block, live_out: set[int]) -> None:
        point, assigned = self.last[block], self.function.assigned
        ends = dict.fromkeys(sorted(live_out), point)
        for uop in reversed(block.uops):
            dest, op = uop.dest, uop.op
            if dest >= FIRST_VREG:
                web = self._web(dest)
                web.points.add_range(point, ends.pop(dest, point))
                if op.constant and dest not in self._copied and dest not in assigned:
                    web.constant = uop
                else:
                    web.uses.append(point)
            elif dest:
                self.fixed[dest].add_range(point, ends.pop(dest, point))
            if uop.clobbers:
                self._clobbers.setdefault(uop.clobbers, BitSet()).add_range(point, point)
            for source in uop.sources:
                if source >= FIRST_VREG:
                    self._web(source).uses.append(point - 1)
                if source > SP and source not in ends:
                    # The two sides of an assignment overlap, so that it cannot become an empty move.
                    ends[source] = point if dest in assigned else point - 1
            if op is Op.MV or op is Op.FMV:
                self.copies.append((block.frequency, dest, uop.sources[0]))
            point -= 2
        for phi in block.phis:
            ends.setdefault(phi.dest, point)
            for predecessor, source in phi.sources.items():
                # A copy left on an edge from a branch also costs a jump.
                cost = predecessor.frequency * probability(predecessor, block) * len(predecessor.successors)
                self.copies.append((cost, phi.dest, source))
        for register, end in ends.items():
            points = self._web(register).points if register >= FIRST_VREG else self.fixed[register]
            points.add_range(point - 1, end)

    def coalesce(self) -> None:
        """Aggressive coalescing: join the two sides of each copy, busiest first, unless they interfere."""
        webs, left = self.webs, []
        for copy in sorted(self.copies, key=lambda copy: -copy[0]):
            kept, joined = webs.get(copy[1]), webs.get(copy[2])
            if kept is None or joined is None or (kept is not joined and kept.points & joined.points):
                left.append(copy)
            elif kept is not joined:
                if len(kept.vregs) < len(joined.vregs):
                    kept, joined = joined, kept
                kept.points |= joined.points
                kept.uses += joined.uses
                kept.vregs += joined.vregs
                for vreg in joined.vregs:
                    webs[vreg] = kept
        for frequency, one, other in left:
            if one in webs:
                webs[one].hints.append((frequency, other))
            if other in webs:
                webs[other].hints.append((frequency, one))
