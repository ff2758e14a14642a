"""Live-range splitting: cut a range that found no register into pieces that may.

A range is cut first around the loops that use it, then to its uses within each block, then at its
longest stretches without a use. What no piece covers lives in the web's spill slot.
"""

from dataclasses import dataclass
from itertools import groupby, pairwise
from math import inf

from sysy_compiler.analysis.bit_set import BitSet
from sysy_compiler.backend.ir import Loop
from sysy_compiler.backend.regalloc.webs import Ranges, Web

_PADDING = 30
"""Added to each length, so that the weights of short ranges differ by their uses, not by accident."""


@dataclass(slots=True, eq=False)
class Piece:
    web: Web
    points: BitSet
    uses: list[int]
    depth: int
    """It has already been cut around the loops of this depth and less."""
    size: int
    cost: float
    """How often it is used."""
    weight: float
    """Its spill weight. It may take the register of pieces that weigh less."""
    register: int = 0
    is_dirty: bool = False
    """It may hold a value that the spill slot lacks."""


class Splitter:
    def __init__(self, ranges: Ranges) -> None:
        self.ranges = ranges
        self._loops: dict[Loop, BitSet] = {}

    def piece(self, web: Web, points: BitSet, uses: list[int], depth: int = 0) -> Piece:
        block_at = self.ranges.block_at
        size = len(points)
        cost = sum([block_at[use // 2].frequency for use in uses])
        weight = cost / (size + _PADDING) * (0.5 if web.constant else 1.0)
        # A piece within one Uop cannot be cut further, so it must get a register.
        if size <= 2 and uses and all(point // 2 == uses[0] // 2 for point in points):
            weight = inf
        return Piece(web, points, uses, depth, size, cost, weight)

    def divide(self, piece: Piece, region: BitSet, depth: int) -> tuple[Piece, Piece]:
        """The parts inside and outside a region of whole blocks."""
        web = piece.web
        web.is_split = True
        inside = [use for use in piece.uses if use in region]
        outside = [use for use in piece.uses if use not in region]
        return (
            self.piece(web, piece.points & region, inside, depth),
            self.piece(web, piece.points - region, outside, depth),
        )

    def split(self, piece: Piece) -> list[Piece]:
        piece.web.is_split = True
        if not piece.uses:
            return []
        if pieces := self.around_loops(piece):
            return pieces
        block_at = self.ranges.block_at
        runs = [list(uses) for _, uses in groupby(piece.uses, lambda use: block_at[use // 2].number)]
        pieces = [self._tight(piece, uses) for uses in runs]
        if pieces[0].size < piece.size:
            return pieces
        return [self._tight(piece, uses) for uses in _clusters(piece.uses)]

    def around_loops(self, piece: Piece) -> list[Piece]:
        """A part for each loop of the next depth that uses it, and one for the rest; or else no part."""
        depth = piece.depth + 1
        by_loop: dict[Loop | None, list[int]] = {}
        for use in piece.uses:
            loop = self.ranges.block_at[use // 2].loop
            while loop is not None and loop.depth > depth:
                loop = loop.parent
            by_loop.setdefault(loop if loop and loop.depth == depth else None, []).append(use)
        rest = by_loop.pop(None, [])
        pieces, taken = [], BitSet()
        for loop, uses in by_loop.items():
            assert loop is not None
            pieces.append(self.piece(piece.web, piece.points & self._points_of(loop), uses, depth))
            taken |= pieces[-1].points
        if pieces and (outside := piece.points - taken):
            pieces.append(self.piece(piece.web, outside, rest, depth))
        return pieces

    def _points_of(self, wanted: Loop) -> BitSet:
        if not self._loops:
            for block in self.ranges.function.blocks:
                loop = block.loop
                while loop is not None:
                    self._loops.setdefault(loop, BitSet()).add_range(
                        self.ranges.first[block], self.ranges.last[block]
                    )
                    loop = loop.parent
        return self._loops[wanted]

    def _tight(self, piece: Piece, uses: list[int]) -> Piece:
        """The part from the first of some uses in one block to the last."""
        first, last = uses[0] & -2, uses[-1] | 1
        piece.web.cuts.update((first, last + 1))
        stretch = BitSet()
        stretch.add_range(first, last)
        return self.piece(piece.web, piece.points & stretch, uses, self.ranges.block_at[first // 2].depth)


def _clusters(uses: list[int]) -> list[list[int]]:
    """Divide the uses at every gap that is at least half as long as the longest."""
    gaps = [(after // 2) - (before // 2) for before, after in pairwise(uses)]
    longest = max(gaps)
    clusters = [[uses[0]]]
    for use, gap in zip(uses[1:], gaps, strict=True):
        if 2 * gap >= longest:
            clusters.append([])
        clusters[-1].append(use)
    return clusters
