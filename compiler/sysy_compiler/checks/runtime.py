"""What a checked program needs as it runs: the number of each check, its own globals, and its routines.

No SysY program can name any of them, since their names have a dot.
"""

from enum import IntEnum, auto

from sysy_compiler.machine.runtime import library
from sysy_compiler.semantics.symbols import FunctionSymbol, GlobalSymbol
from sysy_compiler.semantics.values import INT_TYPE, Type
from sysy_compiler.syntax.tree import Scalar


class Check(IntEnum):
    """Each comment lists the values that a failure carries."""

    FINISHED = auto()  # No failure, but `main` returned: its result, and the number of choices of order.
    DIVISION_BY_ZERO = auto()  # the dividend
    DIVISION_OVERFLOW = auto()  # the dividend
    SUBSCRIPT_OVERFLOW = auto()  # the operands
    SUBSCRIPT = auto()  # the subscript, the size, and the dimension from 0
    COUNT = auto()  # the count of a `getarray` or `putarray`, and the array's elements
    UNDEFINED_READ = auto()  # the element's index in row order
    UNDEFINED_PRINT = auto()  # the same
    END_OF_INPUT = auto()  # in a `getarray`, the elements read and the count
    MISSING_RESULT = auto()
    NOT_A_NUMBER = auto()
    ABOVE_INT = auto()
    BELOW_INT = auto()
    GLOBAL_BEYOND_INT = auto()
    CONST_WRITTEN = auto()
    FORMAT = auto()
    ORDER = auto()  # the site and the value of each of the first few operands


MOST_CELLS = 1 << 27
"""Local arrays beyond this many elements, all calls together, count as defined."""


def _global(name: str, *dimensions: int) -> GlobalSymbol:
    return GlobalSymbol(f"checks.{name}", Type(Scalar.INT, dimensions) if dimensions else INT_TYPE, False, ())


DEPTH = _global("depth")
"""The number of calls under way. A caller sets this and `FREE`, and its callee reads them at once."""
FREE = _global("free")
"""The first cell of `SHADOW` that no live array uses."""
STAMP = _global("stamp")
"""The last stamp that an array was given."""
NO_RESULT = _global("no_result")
CHOICES = _global("choices")
REVERSED = _global("reversed")
"""This many choices of order, from the first, go right to left."""
STOP_AFTER = _global("stop_after")
"""The run stops after the choice with this number."""
RECORD = _global("record", library.VALUES + library.MOST_CALLS)
SHADOW = _global("shadow", MOST_CELLS)
GLOBALS = (DEPTH, FREE, STAMP, NO_RESULT, CHOICES, REVERSED, STOP_AFTER, RECORD, SHADOW)

PEEK = FunctionSymbol(library.PEEK, Scalar.INT, (), is_runtime=True)
PEEK_NUMBER = FunctionSymbol(library.PEEK_NUMBER, Scalar.INT, (), is_runtime=True)
REPORT = FunctionSymbol(
    library.REPORT, Scalar.VOID, (*[INT_TYPE] * 3, Type(Scalar.INT, (None,))), is_runtime=True
)
