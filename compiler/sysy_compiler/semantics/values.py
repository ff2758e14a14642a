"""Types and constant values."""

import struct
from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass
from math import prod

from sysy_compiler.syntax.tree import Scalar

UNKNOWN_SIZE = -1
"""A dimension whose expression is in error."""


@dataclass(frozen=True, slots=True)
class Type:
    base: Scalar
    dimensions: tuple[int | None, ...] = ()
    """Empty for a scalar. Only an array parameter's first is None."""

    def __str__(self) -> str:
        sizes = ("" if size is None else "?" if size == UNKNOWN_SIZE else size for size in self.dimensions)
        return self.base.value + "".join(f"[{size}]" for size in sizes)


# The checker makes no other object for these three, so its types can be tested with `is`.
INT_TYPE = Type(Scalar.INT)
FLOAT_TYPE = Type(Scalar.FLOAT)
VOID_TYPE = Type(Scalar.VOID)

CHAR_TYPE = Type(Scalar.CHAR)
"""Variables and parameters may have this type, but no expression does."""


def plain_type(base: Scalar) -> Type:
    """The type of a value. A `char` computes as an `int`."""
    return FLOAT_TYPE if base is FLOAT_TYPE.base else VOID_TYPE if base is VOID_TYPE.base else INT_TYPE


def widened(type_: Type) -> Type:
    """How a variable is kept. A `char` takes as much room as an `int`, so only the front end knows of it."""
    if type_.base is not CHAR_TYPE.base:
        return type_
    return Type(Scalar.INT, type_.dimensions) if type_.dimensions else INT_TYPE


@dataclass(frozen=True, slots=True)
class Const:
    """Kept as bits, because to Python `0`, `0.0` and `-0.0` are one value."""

    type: Scalar
    bits: int
    """A signed 32-bit number: the `int` itself, or the `float`'s pattern."""

    @property
    def value(self) -> int | float:
        if self.type is Scalar.INT:
            return self.bits
        number: float = struct.unpack("<f", struct.pack("<i", self.bits))[0]
        return number

    def __reduce__(self) -> tuple[object, ...]:
        return Const, (self.type, self.bits)


Contents = tuple[tuple[int, int], ...]
"""What a constant or global starts with: (row-order index, bits) of each non-zero element, sorted.
A scalar is element 0."""


def element_at(type_: Type, contents: Contents, subscripts: Sequence[int]) -> Const | None:
    """One element of a constant, or None if a subscript is out of range."""
    index = 0
    for size, subscript in zip(type_.dimensions, subscripts, strict=True):
        if size is None or not 0 <= subscript < size:
            return None
        index = index * size + subscript
    at = bisect_left(contents, (index,))
    bits = contents[at][1] if at < len(contents) and contents[at][0] == index else 0
    return Const(plain_type(type_.base).base, bits)


def element_count(dimensions: Sequence[int | None]) -> int:
    return prod(size or 0 for size in dimensions)


def subscripts_at(dimensions: Sequence[int | None], index: int) -> list[int]:
    """The subscripts of a row-order index. The first dimension need not be known."""
    subscripts: list[int] = []
    for size in reversed(dimensions[1:]):
        index, subscript = divmod(index, size or 1)
        subscripts.insert(0, subscript)
    return [index, *subscripts]


def subscripts_of(dimensions: Sequence[int | None], index: int) -> str:
    """The same, as they are written: `[1][2]`."""
    return "".join(f"[{subscript}]" for subscript in subscripts_at(dimensions, index))
