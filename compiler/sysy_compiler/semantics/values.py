"""Types and constant values."""

import struct
from dataclasses import dataclass

from sysy_compiler.syntax.tree import Scalar


@dataclass(frozen=True, slots=True)
class Type:
    base: Scalar
    dimensions: tuple[int | None, ...] = ()
    """Empty for a scalar. Only an array parameter's first is None."""

    def __str__(self) -> str:
        return self.base.value + "".join(f"[{'' if size is None else size}]" for size in self.dimensions)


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


Contents = tuple[tuple[int, int], ...]
"""What a constant or global starts with: (row-order index, bits) of each non-zero element, sorted.
A scalar is element 0."""
