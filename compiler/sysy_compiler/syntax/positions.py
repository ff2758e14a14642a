"""Positions that survive edits elsewhere in the file, and text that is tied to them."""

from dataclasses import dataclass, field
from enum import Enum
from typing import NamedTuple

LINE_MARK = "@LINE@"
"""Stands, in a listing's line, for the one-based source line of that line's position."""


class Position(NamedTuple):
    item: str
    """The key of a top-level item: its name, with `#2`, `#3`… on later items of that name."""
    node: int


class Note(Enum):
    """Why an instruction is not simply the code of one line, in its place."""

    MOVED = "moved"
    NO_LINE = "no single line"


@dataclass(slots=True)
class Listing:
    """One item's share of a stage's view. It holds no line numbers, so it can be cached."""

    lines: list[str] = field(default_factory=list)
    positions: list[Position | None] = field(default_factory=list)
    callers: dict[int, tuple[Position, ...]] = field(default_factory=dict)
    """For each line that came by inlining, the calls that it was inlined at, innermost first."""
    notes: dict[int, Note] = field(default_factory=dict)

    def add(self, line: str, position: Position | None = None, *callers: Position) -> None:
        if callers:
            self.callers[len(self.lines)] = callers
        self.lines.append(line)
        self.positions.append(position)
