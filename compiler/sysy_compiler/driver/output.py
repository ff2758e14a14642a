"""What comes of compiling one function."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple

from sysy_compiler.diagnostics.message import Message

if TYPE_CHECKING:
    from sysy_compiler.backend.debug_code import DebugCode
    from sysy_compiler.backend.report import Report
    from sysy_compiler.syntax.positions import Listing

TRACE = "passes"
"""This stage also gives `Output.changes`."""
LLVM_MODULE = "llvm-module"
"""This stage, like the assembly, is a whole file, with a header and the globals."""
REMARKS = "remarks"
"""This stage is worded from `Output.report`, when the file is joined."""


class Change(NamedTuple):
    name: str
    summary: str
    old: Listing
    new: Listing

    @property
    def before(self) -> str:
        return "\n".join(self.old.lines)

    @property
    def after(self) -> str:
        return "\n".join(self.new.lines)


@dataclass(slots=True)
class Output:
    listing: Listing
    routines: tuple[str, ...] = ()
    """Those of `backend.routines` that it calls."""
    report: Report | None = None
    changes: tuple[Change, ...] = ()
    seconds: dict[str, float] = field(default_factory=dict, compare=False)
    """What each pass took."""
    chart: object = field(default=None, compare=False)
    """What `Stage.chart` made, if the stage has one."""
    shortfall: Message | None = None
    """Why the code is less optimised than was asked for, if it is."""
    debug_code: DebugCode | None = None
