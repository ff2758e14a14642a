"""What an editor tells of a finished function: its size, and where the user's variables are."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from sysy_compiler.llvm.ir import Mention, Site
from sysy_compiler.llvm.survey import Survey
from sysy_compiler.tuples.remarks import Remark


@dataclass(slots=True)
class VariableLocation:
    """Where the value of one mention is. Unrolling and the like can give it several places."""

    registers: list[str] = field(default_factory=list)
    offsets: list[int] = field(default_factory=list)
    """From `sp`, of the spill slots that hold it while it is in no register."""
    constants: list[str] = field(default_factory=list)


@dataclass(frozen=True, slots=True)
class LoopTime:
    """The estimate for one iteration of a loop in the finished code."""

    path: tuple[str, ...]
    """The labels of the blocks that were timed, in the order in which they run."""
    instructions: int
    cycles: float
    has_calls: bool
    has_inner_loops: bool
    exits: tuple[Site, ...]
    """Of the branches that can leave it, outside its inner loops. They tell which `while` it was."""


@dataclass(slots=True)
class Report:
    instructions: int
    frame_size: int
    spills: int
    places: dict[Mention, VariableLocation]
    """Of the function's own mentions, where anything is known."""
    operands: dict[int, tuple[tuple[Mention, ...], ...]]
    """By line of the listing: the mentions whose value is the result, and each source."""
    remarks: list[Remark]
    """On the function's own loops and calls."""
    survey: Survey = field(default_factory=Survey)
    loops: Sequence[LoopTime] = ()
    """An ordinary compile does not time its loops. The editor adds these when it needs them."""
