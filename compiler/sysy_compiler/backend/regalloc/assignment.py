"""Greedy register allocation, after LLVM's allocator of that name.

Live ranges wait in a priority queue, longest first. Each takes a free register if there is one, or else
evicts ranges of a lower spill weight, which go back into the queue. If it can do neither, it is split,
and its pieces are queued. A piece without a use that finds no register is spilled.
"""

from heapq import heappop, heappush
from itertools import chain, count
from math import inf

from sysy_compiler.analysis.bit_set import BitSet, page_of
from sysy_compiler.backend.flow import framed_blocks
from sysy_compiler.backend.ir import FIRST_VREG, Function
from sysy_compiler.backend.regalloc.moves import rewrite
from sysy_compiler.backend.regalloc.splitting import Piece, Splitter
from sysy_compiler.backend.regalloc.webs import Ranges, Web
from sysy_compiler.target.registers import CALLEE_SAVED, COUNT, FLOAT_ORDER, INT_ORDER, RA

_MOST_HINTS = 16
_SAVING_COST = 2.0


def allocate(ranges: Ranges) -> Function:
    """Replace every VReg by a machine register, as `backend.ir` describes."""
    rewrite(ranges, Assignment(ranges).run())
    return ranges.function


class Assignment:
    """Decides each piece's register, and leaves the code as it is."""

    def __init__(self, ranges: Ranges) -> None:
        self.ranges = ranges
        self.splitter = Splitter(ranges)
        self.busy = [points.copy() for points in ranges.fixed]
        """For each register, the points at which it is taken."""
        pages = range(page_of(2 * len(ranges.block_at)) + 1)
        self.owners: list[list[list[Piece]]] = [[[] for _ in range(COUNT)] for _ in pages]
        """The pieces in each register, by page of points, so that a search looks only at those nearby."""
        self.unsaved = {*CALLEE_SAVED, RA}
        """Registers whose first use would add a save and a restore."""
        self.queue: list[tuple[int, int, Piece]] = []
        self.arrivals = count()
        """Of two pieces of one size, the one that was queued first goes first."""

    def run(self) -> list[Piece]:
        framed = self._framed_points()
        for web in dict.fromkeys(self.ranges.webs.values()):
            web.uses.sort()
            web.hints = sorted(web.hints, reverse=True)[:_MOST_HINTS]
            whole = self.splitter.piece(web, web.points, web.uses)
            # What outlives a call takes a saved register, but not on the paths that need no frame.
            if framed and web.points & self.ranges.calls and web.points - framed:
                self._enqueue(*self._divide_at_frame(whole, framed))
            else:
                self._enqueue(whole)
        while self.queue:
            piece = heappop(self.queue)[2]
            register = self._free_register(piece) or self._evict_for(piece)
            if register and not self._cheaper_split(piece, register):
                self._assign(piece, register)
            else:
                self._enqueue(*self._split(piece, register))
        return list(dict.fromkeys(piece for page in self.owners for owners in page for piece in owners))

    def _divide_at_frame(self, whole: Piece, framed: BitSet) -> tuple[Piece, Piece]:
        return self.splitter.divide(whole, framed, 0)

    def _split(self, piece: Piece, declined: int) -> list[Piece]:
        """`declined` is a free register that was not worth saving, or 0 if none was to be had."""
        return self.splitter.split(piece)

    def _framed_points(self) -> BitSet:
        """The points of the blocks that run with a stack frame because of a call; none, if all blocks do."""
        function, points = self.ranges.function, BitSet()
        framed = framed_blocks(function, [b for b in function.blocks if any(u.clobbers for u in b.uops)])
        if function.blocks[0] not in framed:
            for block in framed:
                points.add_range(self.ranges.first[block], self.ranges.last[block])
        return points

    def _enqueue(self, *pieces: Piece) -> None:
        for piece in pieces:
            heappush(self.queue, (-piece.size, next(self.arrivals), piece))

    def _free_register(self, piece: Piece) -> int:
        """Prefer one that needs no new save, and among those the one that saves the most copies."""
        order, votes = FLOAT_ORDER if piece.web.is_float else INT_ORDER, self._votes(piece.web)
        hinted = [register for register in order if register in votes and register not in self.unsaved]
        hinted.sort(key=votes.__getitem__, reverse=True)
        candidates = chain(hinted, sorted(order, key=self.unsaved.__contains__))
        return next((register for register in candidates if piece.points.isdisjoint(self.busy[register])), 0)

    def _votes(self, web: Web) -> dict[int, float]:
        """How many copies each register would save."""
        votes = {web.register: 1.0}
        for frequency, other in web.hints:
            register = self.ranges.webs[other].register if other >= FIRST_VREG else other
            votes[register] = votes.get(register, 0.0) + frequency
        return votes

    def _cheaper_split(self, piece: Piece, register: int) -> bool:
        """Whether making a constant again after calls costs less than saving one more register."""
        if register not in self.unsaved or piece.weight == inf or piece.cost > _SAVING_COST:
            return False
        return piece.web.constant is not None and not piece.points.isdisjoint(self.ranges.calls)

    def _evict_for(self, piece: Piece) -> int:
        best, limit, victims = 0, piece.weight, list[Piece]()
        for register in FLOAT_ORDER if piece.web.is_float else INT_ORDER:
            if lighter := self._lighter_conflicts(piece, register, limit):
                best, limit, victims = register, max(other.weight for other in lighter), lighter
        for victim in dict.fromkeys(victims):
            self._evict(victim, piece)
        return best

    def _evict(self, victim: Piece, winner: Piece) -> None:
        self.busy[victim.register] -= victim.points
        for page in victim.points.pages:
            self.owners[page][victim.register].remove(victim)
        self._enqueue(victim)

    def _lighter_conflicts(self, piece: Piece, register: int, limit: float) -> list[Piece]:
        """The pieces in its way in one register, if they all weigh less than `limit`."""
        if not piece.points.isdisjoint(self.ranges.fixed[register]):
            return []
        conflicts = []
        for page, bits in piece.points.pages.items():
            for owner in self.owners[page][register]:
                if owner.points.pages[page] & bits:
                    if owner.weight >= limit:
                        return []
                    conflicts.append(owner)
        return conflicts

    def _assign(self, piece: Piece, register: int) -> None:
        piece.register = piece.web.register = register
        self.unsaved.discard(register)
        self.busy[register] |= piece.points
        for page in piece.points.pages:
            self.owners[page][register].append(piece)
