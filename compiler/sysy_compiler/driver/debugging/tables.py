"""What a debugger is told of one line of assembly.

Lines count from zero, in the source and in the assembly. All that is said of an instruction holds just
before it runs, and each stack offset is from the `sp` of that moment.
"""

from dataclasses import dataclass
from enum import Enum, auto

from sysy_compiler.diagnostics.message import Message
from sysy_compiler.semantics.values import Contents, Type


@dataclass(frozen=True, slots=True)
class SourceFrame:
    function: str
    line: int
    statement: int = -1
    """The syntax node of its statement, which tells apart two statements on one line."""


@dataclass(frozen=True, slots=True)
class Row:
    """An instruction's entry in the line table."""

    function: str
    """The function whose code holds it."""
    frames: tuple[SourceFrame, ...]
    """Its own line, then each call that it was inlined at. Empty if it belongs to no single line."""
    is_statement: bool
    """A statement or a condition starts here, so a breakpoint or a step may stop here."""


@dataclass(frozen=True, slots=True)
class InRegister:
    """A scalar is the register's low 32 bits. A `float` may be in an integer register."""

    name: str


@dataclass(frozen=True, slots=True)
class OnStack:
    offset: int


@dataclass(frozen=True, slots=True)
class AtLabel:
    label: str


@dataclass(frozen=True, slots=True)
class Constant:
    contents: Contents


@dataclass(frozen=True, slots=True)
class Indirect:
    """The elements of an array parameter, whose 64-bit address is in `pointer`."""

    pointer: InRegister | OnStack


class Reason(Enum):
    NOT_SET = auto()
    DEAD = auto()
    OPTIMISED_AWAY = auto()
    KEPT_IN_REGISTER = auto()


@dataclass(frozen=True, slots=True)
class Gone:
    reason: Reason
    since: int | None = None
    """For a dead variable, the line of its last use, if that is the same on every path."""

    @property
    def message(self) -> Message:
        match self.reason:
            case Reason.NOT_SET:
                return Message("not yet set")
            case Reason.DEAD if self.since is not None:
                return Message("dead since line {line}", line=self.since + 1)
            case Reason.DEAD:
                return Message("dead: nothing reads it again")
            case Reason.KEPT_IN_REGISTER:
                return Message("may be kept in a register: its memory is not always up to date")
        return Message("optimised away")


Location = InRegister | OnStack | AtLabel | Constant | Indirect | Gone


@dataclass(frozen=True, slots=True)
class Variable:
    name: str
    type: Type
    """As declared. The first dimension of an array parameter is None."""
    layout: Type
    """As stored. Its rows are longer than those of `type` if the array is padded."""
    line: int
    """Of its declaration."""
    location: Location
    is_live: bool = True
    """The program may still need its value. A dead variable has a location until that is reused."""
    is_parameter: bool = False
    is_const: bool = False
    is_hidden: bool = False
    """An inner declaration has taken its name."""
    may_lag: bool = False
    """This is an array in optimised code, which may delay, reorder or drop the stores to it."""


@dataclass(frozen=True, slots=True)
class FrameSlot:
    offset: int
    size: int
    name: Message


@dataclass(frozen=True, slots=True)
class StackFrame:
    size: int
    """How far `sp` is below the caller's. It is 0 before the frame is made and after it is undone."""
    slots: tuple[FrameSlot, ...]
    """From `sp` upward."""
