"""Find a function's loops in its tuples, as lowered."""

from bisect import bisect
from collections.abc import Sequence
from typing import NamedTuple

from sysy_compiler.tuples.ir import Op, Quad, Storage, Var


class Loop(NamedTuple):
    label: int
    first: int
    last: int
    """The indices of its head's LABEL and of its last jump back."""
    is_finite: bool
    """Its condition is not constant, so C lets a compiler assume that it ends or does input or output."""
    branches: int
    """The conditional ones, its own test included."""


def find_loops(quads: Sequence[Quad]) -> list[Loop]:
    heads: dict[int, int] = {}
    ends: dict[int, int] = {}
    branches: list[int] = []
    for index, quad in enumerate(quads):
        if quad.label is None:
            continue
        if quad.op is Op.LABEL:
            heads[quad.label.number] = index
        elif quad.op is not Op.JMP:
            branches.append(index)
        elif quad.label.number in heads:
            ends[quad.label.number] = index
    loops = []
    for label, last in ends.items():
        first = heads[label]
        count = bisect(branches, last) - bisect(branches, first)
        loops.append(Loop(label, first, last, _tests_variable(quads, first), count))
    return loops


def _tests_variable(quads: Sequence[Quad], head: int) -> bool:
    """Whether the condition, which stands between the head and the `body` label, reads a variable."""
    varies = False
    for index in range(head + 1, len(quads)):
        quad = quads[index]
        if quad.op is Op.LABEL and quad.label is not None and quad.label.purpose in ("body", "while"):
            return varies and quad.label.purpose == "body"
        varies = varies or quad.callee is not None
        for operand in quad.args:
            if isinstance(operand, Var) and operand.storage is not Storage.TEMPORARY:
                varies = varies or operand.contents is None
    return False
