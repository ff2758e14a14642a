"""Find a function's loops in its tuples, as lowered, and tell which of them may be assumed to end.

A counted loop may: one in which every iteration moves a counter by a constant toward the bound of
a `<`, `<=`, `>` or `>=`. So may two kinds that must reach their bound: one that steps by 1 until a
`!=` fails, and one that divides a number down to zero. Any other loop might be endless.
"""

from bisect import bisect
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from sysy_compiler.semantics.arithmetic import ZERO
from sysy_compiler.semantics.values import Const
from sysy_compiler.syntax.tree import Scalar
from sysy_compiler.tuples.ir import Label, Op, Operand, Quad, Storage, Var


class Loop(NamedTuple):
    label: int
    first: int
    last: int
    """The indices of its head's LABEL and of its last jump back."""
    is_finite: bool
    """It may be assumed to end, and so may every loop inside it."""
    is_leaf: bool
    """It holds no loop and no call."""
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
    loops: list[Loop] = []
    last_endless = -1
    for label, last in sorted(ends.items(), key=lambda entry: entry[1]):  # Inner loops come first.
        first = heads[label]
        inside = quads[first : last + 1]
        is_finite = last_endless < first and any(_fails_in_time(test, inside) for test in _tests(inside))
        if not is_finite:
            last_endless = last
        is_leaf = not (loops and loops[-1].last > first) and all(quad.op is not Op.CALL for quad in inside)
        count = bisect(branches, last) - bisect(branches, first)
        loops.append(Loop(label, first, last, is_finite, is_leaf, count))
    return loops


class _Test(NamedTuple):
    """The loop goes on only while `counter op bound`."""

    counter: Var
    op: Op
    bound: Operand


_MIRRORED = {
    Op.LESS: Op.MORE,
    Op.LESSOREQUAL: Op.MOREOREQUAL,
    Op.MORE: Op.LESS,
    Op.MOREOREQUAL: Op.LESSOREQUAL,
    Op.NOTEQUAL: Op.NOTEQUAL,
}
_MOST_TESTS = 4


def _tests(loop: Sequence[Quad]) -> Iterator[_Test]:
    """The parts of the condition that run in every iteration, and end the loop when they are false."""
    inside = {quad.label for quad in loop if quad.op is Op.LABEL}
    exits = [(before, quad) for before, quad in pairwise(loop) if quad.label is not None]
    for before, branch in exits[:_MOST_TESTS]:
        if branch.op is not Op.BEZ or branch.label in inside:
            return
        op, (left, right) = Op.NOTEQUAL, (*branch.args, ZERO)
        if before.dest is left and before.op in _MIRRORED and before.type is Scalar.INT:
            op, (left, right) = before.op, before.args
        for counter, relation, bound in (left, op, right), (right, _MIRRORED[op], left):
            if isinstance(counter, Var) and counter.storage is not Storage.TEMPORARY:
                yield _Test(counter, relation, bound)


def _fails_in_time(test: _Test, loop: Sequence[Quad]) -> bool:
    counter, op, bound = test
    changing = _changing(loop)
    if not _is_written_in_every_iteration(counter, loop):
        return False
    if counter.storage is Storage.GLOBAL and any(quad.op is Op.CALL for quad in loop):
        return False
    writes = [quad for quad in loop if quad.dest is counter]
    if all(map(_divides, writes)):
        return _stops_at_zero(op, _value(bound))
    if op is Op.NOTEQUAL:
        has_inner_loops = sum(quad.op is Op.LABEL and _is_head(quad.label) for quad in loop) > 1
        return [abs(_step(quad)) for quad in writes] == [1] and not has_inner_loops and bound not in changing
    toward = 1 if op in (Op.LESS, Op.LESSOREQUAL) else -1
    comes_closer = all(_step(quad) * toward < 0 for quad in loop if quad.dest is bound)
    return all(_step(quad) * toward > 0 for quad in writes) and (bound not in changing or comes_closer)


def _is_head(label: Label | None) -> bool:
    return label is not None and label.purpose == "while"


def _changing(loop: Sequence[Quad]) -> set[Operand | None]:
    """The scalars that may differ from one iteration to the next."""
    changing: set[Operand | None] = {
        q.dest for q in loop if q.dest and q.dest.storage is not Storage.TEMPORARY
    }
    has_calls = any(quad.op is Op.CALL for quad in loop)
    for quad in loop:
        if has_calls:
            changing.update(a for a in quad.args if isinstance(a, Var) and a.storage is Storage.GLOBAL)
        if quad.op not in (Op.ADD, Op.SUB, Op.MUL, Op.DIV) or not changing.isdisjoint(quad.args):
            changing.add(quad.dest)
    return changing


def _is_written_in_every_iteration(counter: Var, loop: Sequence[Quad]) -> bool:
    reached_unwritten: set[Label | None] = set()
    is_unwritten = True
    for quad in loop[1:]:
        if quad.op is Op.LABEL:
            is_unwritten = is_unwritten or quad.label in reached_unwritten
        elif quad.label is not None and is_unwritten:
            reached_unwritten.add(quad.label)
        if quad.dest is counter or quad.op is Op.JMP or quad.op is Op.RET:
            is_unwritten = False
    return loop[0].label not in reached_unwritten


def _value(operand: Operand) -> int | None:
    if isinstance(operand, Const):
        return operand.bits
    return None if operand.contents is None else operand.contents[0][1] if operand.contents else 0


def _step(quad: Quad) -> int:
    """The `c` of `x = x + c`, or 0 if the tuple is no such step."""
    if quad.op not in (Op.ADD, Op.SUB) or quad.type is not Scalar.INT:
        return 0
    left, right = quad.args[::-1] if quad.op is Op.ADD and quad.args[1] is quad.dest else quad.args
    amount = (_value(right) or 0) if left is quad.dest else 0
    return amount if quad.op is Op.ADD else -amount


def _divides(quad: Quad) -> bool:
    is_division = quad.op is Op.DIV and quad.type is Scalar.INT and quad.args[0] is quad.dest
    return is_division and abs(_value(quad.args[1]) or 0) > 1


def _stops_at_zero(op: Op, bound: int | None) -> bool:
    if bound is None:
        return False
    holds = {Op.NOTEQUAL: bound != 0, Op.MORE: bound < 0, Op.MOREOREQUAL: bound <= 0}
    return not holds.get(op, True)
