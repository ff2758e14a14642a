"""Live ranges, and the webs that coalescing joins them into.

Each Uop has two points: it reads at the even one and writes at the odd one after it. Each block has two
more at its start, where its phis write. A range is a set of points, kept as pages of bits, so that
one `&` tells whether two ranges meet, and a long function costs no more per range than a short one.
"""

from __future__ import annotations

from dataclasses import dataclass, field

from sysy_compiler.backend.flow import analyse, probability
from sysy_compiler.backend.ir import FIRST_VREG, Block, Function, Slot, Uop
from sysy_compiler.backend.liveness import live_vregs
from sysy_compiler.target.instructions import Op
from sysy_compiler.target.registers import COUNT, SP

PAGE_SHIFT = 10
PAGE_MASK = (1 << PAGE_SHIFT) - 1
Range = dict[int, int]


def cover(points: Range, first: int, last: int) -> None:
    """Add the points from `first` to `last`, both included."""
    page = first >> PAGE_SHIFT
    while page != last >> PAGE_SHIFT:
        points[page] = points.get(page, 0) | (2 << PAGE_MASK) - (1 << (first & PAGE_MASK))
        page, first = page + 1, 0
    points[page] = points.get(page, 0) | (2 << (last & PAGE_MASK)) - (1 << (first & PAGE_MASK))


def holds(points: Range, point: int) -> bool:
    return bool(points.get(point >> PAGE_SHIFT, 0) >> (point & PAGE_MASK) & 1)


def common(one: Range, other: Range) -> Range:
    if len(other) < len(one):
        one, other = other, one
    return {page: both for page, bits in one.items() if (both := bits & other.get(page, 0))}


def without(one: Range, other: Range) -> Range:
    return {page: rest for page, bits in one.items() if (rest := bits & ~other.get(page, 0))}


def unite(into: Range, other: Range) -> None:
    for page, bits in other.items():
        into[page] = into.get(page, 0) | bits


@dataclass(slots=True, eq=False)
class Web:
    """VRegs that are never live together, and so share a register or a spill slot."""

    vregs: list[int]
    is_float: bool
    points: Range = field(default_factory=dict)
    uses: list[int] = field(default_factory=list)
    """The points at which it must be in a register."""
    recipe: Uop | None = None
    """A constant's definition, which is repeated instead of a spill and a reload."""
    hints: list[tuple[float, int]] = field(default_factory=list)
    """(frequency, register) for each copy to or from it that is left."""
    register: int = 0
    """The one most recently given to any piece of it."""
    cuts: set[int] = field(default_factory=set)
    """Even points inside blocks, before which it may change place."""
    is_split: bool = False
    slot: Slot | None = None


def _copied_in(block: Block) -> list[int]:
    """VRegs that coalescing may join to others. A web with several definitions has no recipe."""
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
        self.fixed: list[Range] = [{} for _ in range(COUNT)]
        """Where each machine register is spoken for."""
        self.calls: Range = {}
        self.first: dict[Block, int] = {}
        self.last: dict[Block, int] = {}
        self.block_at: list[Block] = []
        """By half the point."""
        self.copies: list[tuple[float, int, int]] = []
        self._clobbers: dict[int, Range] = {}
        self._copied = {source for block in function.blocks for source in _copied_in(block)}
        for block in function.blocks:
            self.first[block] = 2 * len(self.block_at)
            self.block_at += [block] * (len(block.uops) + 1)
            self.last[block] = 2 * len(self.block_at) - 1
            self._scan(block, live_out[block.number])
        for clobbers, points in self._clobbers.items():
            unite(self.calls, points)
            for register in range(COUNT):
                if clobbers >> register & 1:
                    unite(self.fixed[register], points)

    def _web(self, vreg: int) -> Web:
        web = self.webs.get(vreg)
        if web is None:
            web = self.webs[vreg] = Web([vreg], self.function.floats[vreg])
        return web

    def _scan(self, block: Block, live_out: set[int]) -> None:
        point = self.last[block]
        ends = dict.fromkeys(sorted(live_out), point)
        for uop in reversed(block.uops):
            dest, op = uop.dest, uop.op
            if dest >= FIRST_VREG:
                web = self._web(dest)
                cover(web.points, point, ends.pop(dest, point))
                if op.constant and dest not in self._copied:
                    web.recipe = uop
                else:
                    web.uses.append(point)
            elif dest:
                cover(self.fixed[dest], point, ends.pop(dest, point))
            if uop.clobbers:
                cover(self._clobbers.setdefault(uop.clobbers, {}), point, point)
            for source in uop.sources:
                if source >= FIRST_VREG:
                    self._web(source).uses.append(point - 1)
                if source > SP and source not in ends:
                    ends[source] = point - 1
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
            cover(points, point - 1, end)

    def coalesce(self) -> None:
        """Join the two sides of each copy, busiest first, unless they are ever live together."""
        webs, left = self.webs, []
        for copy in sorted(self.copies, key=lambda copy: -copy[0]):
            kept, joined = webs.get(copy[1]), webs.get(copy[2])
            if kept is None or joined is None or (kept is not joined and common(kept.points, joined.points)):
                left.append(copy)
            elif kept is not joined:
                if len(kept.vregs) < len(joined.vregs):
                    kept, joined = joined, kept
                unite(kept.points, joined.points)
                kept.uses += joined.uses
                kept.vregs += joined.vregs
                for vreg in joined.vregs:
                    webs[vreg] = kept
        for frequency, one, other in left:
            if one in webs:
                webs[one].hints.append((frequency, other))
            if other in webs:
                webs[other].hints.append((frequency, one))
