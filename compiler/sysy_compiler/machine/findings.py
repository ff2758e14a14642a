"""What the machine can find wrong with a program. Each line is one of the assembly, counted from zero."""

from enum import Enum, auto
from typing import Literal, NamedTuple

from sysy_compiler.diagnostics.message import Message


class Rejection(NamedTuple):
    """The text does not assemble, so nothing ran."""

    message: Message
    line: int | None


class Operand(NamedTuple):
    """How an instruction computed an address: as a register's value plus an offset."""

    register: int
    value: int
    offset: int


class Fault(NamedTuple):
    """The program crashed."""

    message: Message
    line: int | None = None
    callers: tuple[int, ...] = ()
    """The lines of the calls that led there, innermost first."""
    is_cut: bool = True
    """The callers do not reach back to the start of the program."""
    cause: Literal["bad-address", "stack-overflow", "output-reached", "other"] = "other"
    functions: tuple[str, ...] = ()
    """The function that holds `line`, and then the one that holds each of `callers`."""
    operand: Operand | None = None


class Rule(Enum):
    """Each comment says what the fields of a `Violation` hold. Its `line` is where the harm showed."""

    SAVED_REGISTER_READ = auto()
    """`callee` returned with `register` changed, on line `origin`, and `line` then read it."""
    SAVED_REGISTER_CHANGED = auto()
    """`callee` returned on `line` with `register` changed, on line `origin`."""
    TEMPORARY_READ = auto()
    """`line` read `register` after the call of `callee` on line `origin` overwrote it."""
    SP_NOT_RESTORED = auto()
    """`callee` returned on `line` with `sp` `amount` bytes above where it was on entry, or below."""
    RA_NOT_RESTORED = auto()
    """`callee` returned on `line`, but not to its caller. Line `origin` last wrote `ra`."""
    SP_MISALIGNED = auto()
    """`line` called `callee` with `sp` `amount` bytes past a multiple of 16."""
    UNSET_STACK_LOAD = auto()
    """`line` used what line `origin`, or else the runtime, loaded from the unset slot `amount(sp)`."""
    LOAD_BELOW_SP = auto()
    """`line` loaded from `amount` bytes below `sp`."""
    STORE_TO_CONSTANT = auto()
    """`line` stored to read-only data."""

    @property
    def code(self) -> str:
        return self.name.lower().replace("_", "-")


class Violation(NamedTuple):
    """The first rule that a watched program broke. The place is given as in a `Fault`."""

    rule: Rule
    line: int
    callers: tuple[int, ...] = ()
    is_cut: bool = False
    functions: tuple[str, ...] = ()
    register: int = 0
    """Numbered as in `target.registers`."""
    callee: str = ""
    origin: int | None = None
    amount: int = 0
    copied: int | None = None
    """The line that read the changed register, if what `line` used is a copy of it."""
    address: int = 0
    """Of the instruction on `line`, in the image. A line may make several."""
    execution: int = 0
    """Which execution of that instruction it was, from 1. So a plain run can stop at the same moment."""


Finding = Rejection | Fault | Violation
