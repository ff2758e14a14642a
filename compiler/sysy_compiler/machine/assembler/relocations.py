"""Holes in code and data, which the linker fills when labels have addresses."""

from enum import Enum

from sysy_compiler.diagnostics.message import Message
from sysy_compiler.machine.assembler.errors import StatementError
from sysy_compiler.machine.assembler.expressions import Expression
from sysy_compiler.target.fields import Field
from sysy_compiler.target.immediates import signed
from sysy_compiler.target.machines import Target


class Part(Enum):
    """What a hole takes of its expression's value."""

    WHOLE = "whole"
    DISTANCE = "distance"
    HI = "%hi"
    LO = "%lo"
    PCREL_HI = "%pcrel_hi"
    PCREL_LO = "%pcrel_lo"
    """The expression names an `auipc`. The hole takes the low bits of the distance which that one began."""
    PAIRED_LO = "%paired_lo"
    """The low bits of the distance from the `auipc` just before, in a pseudo-instruction."""


class Relocation:
    """The hole is `field` of the instruction at `offset` in its statement, or else `size` bytes of data."""

    __slots__ = ("expression", "field", "mnemonic", "offset", "part", "size")

    def __init__(
        self,
        offset: int,
        size: int,
        part: Part,
        expression: Expression,
        field: Field | None = None,
        mnemonic: str = "",
    ) -> None:
        self.offset, self.size, self.part, self.expression = offset, size, part, expression
        self.field, self.mnemonic = field, mnemonic


Code = tuple[bytes, tuple[Relocation, ...]]
"""What one statement makes. The holes are zero."""


def high(value: int, target: Target) -> int:
    """The 20 bits for `lui` or `auipc`. They are rounded, because the low 12 are added with a sign."""
    upper = value + 0x800 >> 12
    if target is Target.RV64 and not -(1 << 19) <= upper < 1 << 19:
        raise StatementError(Message("{value} is beyond the 2 GB that `lui` and `auipc` reach", value=value))
    return upper & 0xFFFFF


def low(value: int) -> int:
    return signed(value, 12)


def data_bytes(value: int, size: int) -> bytes:
    if not -(1 << 8 * size - 1) <= value < 1 << 8 * size:
        raise StatementError(Message("{value} does not fit in {bits} bits", value=value, bits=8 * size))
    return value.to_bytes(size, "little", signed=value < 0)
