"""Run the allocator with a record of why it evicted, split or spilled each piece.

An ordinary compile keeps no record. The record changes no decision.
"""

from dataclasses import dataclass

from sysy_compiler.analysis.bit_set import BitSet
from sysy_compiler.backend.regalloc.assignment import Assignment
from sysy_compiler.backend.regalloc.splitting import Piece
from sysy_compiler.backend.regalloc.webs import Ranges
from sysy_compiler.target.registers import FLOAT_ORDER, INT_ORDER


@dataclass(frozen=True, slots=True)
class DividedAtFrame:
    """It outlives a call, and is also live where the function needs no stack frame."""

    piece: Piece


@dataclass(frozen=True, slots=True)
class Evicted:
    piece: Piece
    register: int
    winner: Piece


@dataclass(frozen=True, slots=True)
class Declined:
    """It is a constant, and making it again after calls costs less than saving this free register."""

    piece: Piece
    register: int


@dataclass(frozen=True, slots=True)
class Refused:
    """It found no register, and was replaced by `parts`. Without parts, it was spilled."""

    piece: Piece
    parts: list[Piece]
    is_around_loops: bool
    reserved: int
    """How many registers the calling convention takes somewhere in the piece."""
    rivals: dict[int, Piece]
    """For each other register, the heaviest piece that was in the way."""


Decision = DividedAtFrame | Evicted | Declined | Refused


class RecordedAssignment(Assignment):
    def __init__(self, ranges: Ranges) -> None:
        super().__init__(ranges)
        self.decisions: list[Decision] = []

    def _divide_at_frame(self, whole: Piece, framed: BitSet) -> tuple[Piece, Piece]:
        self.decisions.append(DividedAtFrame(whole))
        return super()._divide_at_frame(whole, framed)

    def _evict(self, victim: Piece, winner: Piece) -> None:
        self.decisions.append(Evicted(victim, victim.register, winner))
        super()._evict(victim, winner)

    def _split(self, piece: Piece, declined: int) -> list[Piece]:
        parts = super()._split(piece, declined)
        if declined:
            self.decisions.append(Declined(piece, declined))
        else:
            order = FLOAT_ORDER if piece.web.is_float else INT_ORDER
            usable = [register for register in order if piece.points.isdisjoint(self.ranges.fixed[register])]
            rivals = {register: self._heaviest_conflict(piece, register) for register in usable}
            is_around_loops = bool(self.splitter.around_loops(piece))
            self.decisions.append(Refused(piece, parts, is_around_loops, len(order) - len(usable), rivals))
        return parts

    def _heaviest_conflict(self, piece: Piece, register: int) -> Piece:
        nearby = [owner for page in piece.points.pages for owner in self.owners[page][register]]
        conflicts = [owner for owner in nearby if not owner.points.isdisjoint(piece.points)]
        return max(conflicts, key=lambda owner: owner.weight)
