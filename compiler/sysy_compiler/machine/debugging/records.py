"""What a debugger and its program say to each other. Every address of code is one of the image.

Time is counted in the program's own instructions. At moment `n`, exactly `n` of them have run. A routine of
the runtime library belongs to the instruction that calls it, so no moment lies inside the library.
"""

from enum import Enum, auto
from typing import NamedTuple

from sysy_compiler.machine.assembler.image import Image
from sysy_compiler.machine.findings import Fault

MOST_WATCHES = 100


class Code(NamedTuple):
    image: Image
    """It has the symbols, and the instructions with their lines."""
    functions: dict[int, str]
    """The name of each function, by the rising address of its entry."""


class Goal(NamedTuple):
    """Where a run stops, forward or backward.

    To step over a line, give the starts of the other lines and the return address as `steps`, with the
    present depth. To step out, give the return address, with a depth that is one less.
    """

    breakpoints: frozenset[int] = frozenset()
    watches: tuple[range, ...] = ()
    """At most `MOST_WATCHES` ranges of addresses. Any write counts, even of the value that was there."""
    steps: frozenset[int] = frozenset()
    """Addresses that count only while at most `depth` calls are under way."""
    depth: int = 0


class Reason(Enum):
    """After each of the last four, the program stands before the instruction that it could not finish."""

    STEP = auto()
    """The moment that was asked for has come, or one of the goal's `steps`."""
    BREAKPOINT = auto()
    WATCH = auto()
    """A forward run stops just after the write, and a backward run just before it."""
    PAUSE = auto()
    START = auto()
    """Nothing lies further back."""
    INPUT = auto()
    """The program needs more input. Give it some, and ask for the same run again."""
    FAULT = auto()
    REPORT = auto()
    """A checked build has found undefined behaviour."""
    EXIT = auto()


class Stop(NamedTuple):
    reason: Reason
    moment: int
    pc: int
    """The instruction that runs next."""
    depth: int
    """How many calls are under way. In `main`, it is 1."""
    watch: range | None = None
    """The watched range that is written."""
    fault: Fault | None = None
    report: tuple[int, ...] = ()
    """As in `launch.Machine.report`."""
    code: int | None = None
    """The exit code."""


class Frame(NamedTuple):
    """A call that is under way. A tail call takes the place of the function that made it."""

    pc: int
    """In the innermost frame, the instruction that runs next. In any other, the call that is under way."""
    function: str
    sp: int
    entry_sp: int
    """What `sp` was when the function was called."""
    return_address: int | None
    """None if the runtime library made the call, as it does for `main`."""
    registers: dict[int, int]
    """The bits of those that are known, numbered as in `target.registers`. The innermost frame has all. Any
    other has `sp`, and each callee-saved register that the functions inside it have provably kept."""
