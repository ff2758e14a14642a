"""The values that an expression can have."""

from dataclasses import dataclass

from sysy_compiler.diagnostics.message import Message
from sysy_compiler.semantics.values import Const, Contents, Type, element_count

ELEMENT_BYTES = 4


class InspectionError(Exception):
    """What was asked for has no answer. The message says why."""

    def __init__(self, message: Message) -> None:
        super().__init__(message)
        self.message = message


@dataclass(frozen=True, slots=True)
class Word:
    """An integer as wide as a register. In an assembly file, every integer is one."""

    number: int
    """Signed."""
    bits: int

    @staticmethod
    def wrap(number: int, bits: int) -> "Word":
        half = 1 << (bits - 1)
        return Word((number + half) % (2 * half) - half, bits)

    @property
    def unsigned(self) -> int:
        return self.number % (1 << self.bits)


@dataclass(frozen=True, slots=True)
class InMemory:
    """A scalar or an array that lies at an address."""

    type: Type
    address: int
    strides: tuple[int, ...] = ()
    """For each dimension, the bytes from one entry to the next. A pass may have padded the rows."""
    passed_length: int | None = None
    """For an array parameter, the length of its argument, if that was found."""

    @property
    def length(self) -> int | None:
        declared = self.type.dimensions[0]
        return self.passed_length if declared is None else declared

    @property
    def size(self) -> int | None:
        """In bytes."""
        if not self.type.dimensions:
            return ELEMENT_BYTES
        return None if self.length is None else self.length * self.strides[0]


@dataclass(frozen=True, slots=True)
class ConstantArray:
    """An array, or a part of one, whose elements the compiler knows. It need not be in memory."""

    type: Type
    contents: Contents
    first: int = 0
    """The row-order index of this part's first element."""

    @property
    def length(self) -> int | None:
        return self.type.dimensions[0]


@dataclass(frozen=True, slots=True)
class Absent:
    """A variable that has no value to show."""

    type: Type
    reason: Message


Number = Const | Word
Array = InMemory | ConstantArray
Value = Number | Array | Absent


def strides_of(dimensions: tuple[int | None, ...]) -> tuple[int, ...]:
    return tuple(ELEMENT_BYTES * element_count(dimensions[depth + 1 :]) for depth in range(len(dimensions)))
