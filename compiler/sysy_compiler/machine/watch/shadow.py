"""The shadow state, and where it lies. Every place here is an offset from the state's origin.

    | counters, causes, entries | dirty map | variables | tags of the stack | frames of the calls |
                                                        ^ origin

Each register, and each four bytes of the stack, has a 32-bit tag.

    above 0    The value is good. In a register, the tag is 1 + the index of the step that wrote it.
    0          Only in the stack: nothing was stored here since the slot last came above `sp`.
    below 0    The value must not be used. The tag is the offset of a record of the cause.

Moves, and loads and stores in the stack, copy a bad tag with the value. So does a computation from an unset
value whose result goes straight to the frame. All else that reads a bad value is a use.
"""

from enum import IntEnum
from typing import NamedTuple

from sysy_compiler.machine.emulator.memory import STACK_BYTES
from sysy_compiler.target.registers import COUNT

TAG_BYTES = 4
NOBODY = (1 << 31) - 1
"""The tag of a good value that no step of the program wrote."""
FRAMES_BYTES = 1 << 28

# The dirty map has a byte for each chunk of the stack, which says if any of its tags may be set. So a large
# array that was hardly used costs little to clear. The map runs downwards.
CHUNK_SHIFT = 8
DIRTY_MAP = -1025


class Variable(IntEnum):
    FRAME = -16
    """The address of the innermost call's frame."""
    LAST_JUMP = -24
    """The index of the program's last step that returned, jumped to a register or entered the library."""
    OLD_SP = -32
    RELEASE_END = -40
    RELEASE_LINK = -48
    CODE = -56
    """The address of the translated code."""


def tag_of(register: int) -> int:
    return -512 + TAG_BYTES * register


def home_of(register: int) -> int:
    """Where the program's value is kept, if the watching code has taken this integer register."""
    return tag_of(0) - 8 * (register + 1)


assert tag_of(COUNT) <= min(Variable) and home_of(31) > DIRTY_MAP


class Record(IntEnum):
    """The 32-bit fields of a cause's record."""

    DETAIL = 0
    """The tag that the callee left in the register, or how far above `sp` the unset slot was."""
    COPIER = 4
    """1 + the index of the last step that copied the register, or 0."""
    REGISTER = 8
    """The register that the call changed, or 0 for a load from an unset slot."""
    BYTES = 12


class Frame(IntEnum):
    """The words of a call's frame. Before them lie the value and the tag of each register that it watches."""

    RETURN_ADDRESS = 0
    CONTINUATION = 1
    """Where the translated code goes on after the call."""
    SP = 2
    PREVIOUS = 3


class Cause(NamedTuple):
    """Why a value is bad: this step is a call that changed the register, or else a load of an unset slot."""

    step: int
    register: int = 0


class Tables:
    """Gives out the room below the dirty map."""

    def __init__(self) -> None:
        self.lowest = DIRTY_MAP + 1 - (STACK_BYTES >> CHUNK_SHIFT) - 8
        self.causes: dict[int, Cause] = {}

    def reserve(self, size: int) -> int:
        self.lowest = (self.lowest - size) & -8
        return self.lowest

    def bad_tag(self, cause: Cause) -> int:
        tag = self.reserve(Record.BYTES)
        self.causes[tag] = cause
        return tag
