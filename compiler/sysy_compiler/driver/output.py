"""What comes of compiling one function."""

from dataclasses import dataclass, field
from typing import NamedTuple

from sysy_compiler.backend.report import Report
from sysy_compiler.syntax.positions import Listing

TRACE = "passes"
"""Asked for in place of a stage, it gives `Output.changes`."""


class Change(NamedTuple):
    name: str
    before: str
    after: str


@dataclass(slots=True)
class Output:
    listing: Listing
    routines: tuple[str, ...] = ()
    """Those of `backend.routines` that it calls."""
    report: Report | None = None
    changes: tuple[Change, ...] = ()
    seconds: dict[str, float] = field(default_factory=dict, compare=False)
    """What each pass took."""
    shortfall: str = ""
    """Why the code is less optimised than was asked for, if it is."""
