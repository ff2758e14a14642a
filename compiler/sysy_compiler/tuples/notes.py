"""What the checks must know of the source, and tuples do not say. Lowering takes notes only if asked."""

from __future__ import annotations

from collections import defaultdict
from dataclasses import dataclass, field
from typing import NamedTuple

from sysy_compiler.tuples.ir import Operand, Var


class Declared(NamedTuple):
    """A scalar, or an array without an initialiser, has no value from here on."""

    variable: Var
    has_initialiser: bool


class BeginOperands(NamedTuple):
    """C leaves the order of the next operands open."""


class EndOperand(NamedTuple):
    node: int
    value: tuple[Operand, ...]
    """A scalar, or an array and the subscripts of a row."""


class EndOperands(NamedTuple):
    node: int
    """The expression or assignment that they belong to."""


class FallsOff(NamedTuple):
    """The next RET stands for the end of the body, and not for a `return`."""


Note = Declared | BeginOperands | EndOperand | EndOperands | FallsOff


@dataclass(slots=True)
class Notes:
    """With notes, lowering also gives each declaration a variable of its own, and copies a variable at each
    read, so that every read has a tuple and a position."""

    before: defaultdict[int, list[Note]] = field(default_factory=lambda: defaultdict(list))
    """By the index of the tuple that they stand before."""
    const_arrays: set[Var] = field(default_factory=set)
