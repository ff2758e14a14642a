"""The places where an instrumented program can stop, and what it says when it does."""

from dataclasses import dataclass
from enum import Enum

VALUES = 4
"""How many numbers a stop carries."""
FRAMES = 12
"""How many of the innermost calls a stop carries."""


class Kind(Enum):
    DIVISION_BY_ZERO = "division-by-zero"
    DIVISION_OVERFLOW = "division-overflow"
    SUBSCRIPT_OVERFLOW = "subscript-overflow"
    OUT_OF_RANGE = "out-of-range"
    UNDEFINED_READ = "undefined-read"
    END_OF_INPUT = "end-of-input"
    MISSING_RESULT = "missing-result"
    FLOAT_OUT_OF_RANGE = "float-out-of-range"
    CONST_ARRAY_WRITTEN = "const-array-written"
    FORMAT_MISMATCH = "format-mismatch"
    EVALUATION_ORDER = "evaluation-order"


@dataclass(frozen=True, slots=True)
class Site:
    """A check, or a call. Offsets are the file's."""

    start: int
    end: int
    function: str
    kind: Kind | None = None
    message: str = ""
    """`{0}` to `{3}` stand for the stop's values."""
    shape: tuple[int | None, ...] = ()
    """If given, the first value is a row-order index into these dimensions, shown as subscripts."""
    operands: tuple[str, ...] = ()
    """The expressions whose values a stop for the order of evaluation carries."""


@dataclass(frozen=True, slots=True)
class Stop:
    site: Site
    values: tuple[int, ...]
    depth: int
    """How many calls were under way, below `main`."""
    callers: tuple[Site, ...]
    """Innermost first."""


def read_stop(words: tuple[int, ...], sites: list[Site]) -> Stop:
    """`words` are as `stop` in the prelude lays them out."""
    callers = tuple(sites[number] for number in words[2 + VALUES :])
    return Stop(sites[words[0]], words[2 : 2 + VALUES], words[1], callers)
