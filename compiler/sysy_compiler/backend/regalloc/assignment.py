"""Give each live range a register: longest first, evicting lighter ranges and splitting the rest."""

from heapq import heappop, heappush
from itertools import count
from math import inf

from sysy_compiler.backend.flow import framed_blocks
from sysy_compiler.backend.ir import FIRST_VREG, Function
from sysy_compiler.backend.regalloc.moves import rewrite
from sysy_compiler.backend.regalloc.splitting import Piece, Splitter
from sysy_compiler.backend.regalloc.webs import PAGE_SHIFT, Range, Ranges, Web, common, cover
from sysy_compiler.target.registers import CALLEE_SAVED, COUNT, FLOAT_ORDER, INT_ORDER, RA

_MOST_HINTS = 16
_SAVING_COST = 2.0


def allocate(ranges: Ranges) -> Function:
    """Replace every VReg by a machine register, as `backend.ir` describes."""
    rewrite(ranges, _Assignment(ranges).run())
    return ranges.function


class _Assignment:
    def __init__(self, ranges: Ranges) -> None:
        self.ranges = ranges
        self.splitter = Splitter(ranges)
        pages = range((2 * len(ranges.block_at) >> PAGE_SHIFT) + 1)
        self.fixed = [[points.get(page, 0) for points in ranges.fixed] for page in pages]
        self.busy = [row[:] for row in self.fixed]
        self.owners: list[list[list[Piece]]] = [[[] for _ in range(COUNT)] for _ in pages]
        self.unsaved = {*CALLEE_SAVED, RA}
        """Registers whose first use would add a save and a restore."""
        self.queue: list[tuple[int, int, Piece]] = []
        self.tickets = count()

    def run(self) -> list[Piece]:
        framed = self._framed_points()
        for web in dict.fromkeys(self.ranges.webs.values()):
            web.uses.sort()
            web.hints = sorted(web.hints, reverse=True)[:_MOST_HINTS]
            whole = self.splitter.piece(web, web.points, web.uses)
            # What outlives a call takes a saved register, but not on the paths that need no frame.
            if framed and common(web.points, self.ranges.calls) and common(web.points, framed) != web.points:
                self._enqueue(*self.splitter.divide(whole, framed, 0))
            else:
                self._enqueue(whole)
        while self.queue:
            piece = heappop(self.queue)[2]
            register = self._free_register(piece) or self._evict_for(piece)
            if register and not self._cheaper_split(piece, register):
                self._assign(piece, register)
            else:
                self._enqueue(*self.splitter.split(piece))
        return list(dict.fromkeys(piece for page in self.owners for owners in page for piece in owners))

    def _framed_points(self) -> Range:
        """The part of the function from which a call has been or will at once be made, unless it is all."""
        function, points = self.ranges.function, Range()
        framed = framed_blocks(function, [b for b in function.blocks if any(u.clobbers for u in b.uops)])
        if function.blocks[0] not in framed:
            for block in framed:
                cover(points, self.ranges.first[block], self.ranges.last[block])
        return points

    def _enqueue(self, *pieces: Piece) -> None:
        for piece in pieces:
            heappush(self.queue, (-piece.size, next(self.tickets), piece))

    def _free_register(self, piece: Piece) -> int:
        web = piece.web
        free = list(FLOAT_ORDER if web.is_float else INT_ORDER)
        for page, bits in piece.points.items():
            row = self.busy[page]
            free = [register for register in free if not row[register] & bits]
        if not free:
            return 0
        if web.hints or web.register:
            votes = self._votes(web)
            if wanted := [
                register for register in free if register in votes and register not in self.unsaved
            ]:
                return max(wanted, key=votes.__getitem__)
        return next((register for register in free if register not in self.unsaved), free[0])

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
        return piece.web.recipe is not None and bool(common(piece.points, self.ranges.calls))

    def _evict_for(self, piece: Piece) -> int:
        best, limit, victims = 0, piece.weight, list[Piece]()
        for register in FLOAT_ORDER if piece.web.is_float else INT_ORDER:
            if lighter := self._lighter_rivals(piece, register, limit):
                best, limit, victims = register, max(rival.weight for rival in lighter), lighter
        for victim in dict.fromkeys(victims):
            for page, bits in victim.points.items():
                self.busy[page][best] ^= bits
                self.owners[page][best].remove(victim)
            self._enqueue(victim)
        return best

    def _lighter_rivals(self, piece: Piece, register: int, limit: float) -> list[Piece]:
        """The pieces in its way in one register, if they all weigh less than `limit`."""
        rivals = []
        for page, bits in piece.points.items():
            if self.fixed[page][register] & bits:
                return []
            for owner in self.owners[page][register]:
                if owner.points[page] & bits:
                    if owner.weight >= limit:
                        return []
                    rivals.append(owner)
        return rivals

    def _assign(self, piece: Piece, register: int) -> None:
        piece.register = piece.web.register = register
        self.unsaved.discard(register)
        for page, bits in piece.points.items():
            self.busy[page][register] |= bits
            self.owners[page][register].append(piece)
