"""Find the loops of the form `while (i < n) { …; i = i + 1; }`, where `n` does not change."""

from collections.abc import Iterator
from typing import NamedTuple

from sysy_compiler.semantics.arithmetic import ONE
from sysy_compiler.semantics.values import Const
from sysy_compiler.syntax.tree import Scalar
from sysy_compiler.tuples.ir import Function, Label, Op, Operand, Quad, Storage, Var
from sysy_compiler.tuples.passes.blocks import find_loops, split_blocks

MAX_TUPLES = 500
"""Of one loop, which bounds the work in deep nests."""
_GREATEST = 2**31 - 1


class Order(NamedTuple):
    """A branch that falls through if `low < high`, or, unless it is strict, if they are equal."""

    low: Operand
    high: Operand
    is_strict: bool
    otherwise: Label


class Counted(NamedTuple):
    """Every round that goes on to another adds 1 to the counter, last of all."""

    head: int
    """The index of its LABEL. The comparison, the branch and the body's LABEL follow."""
    end: int
    """The index of the LABEL at which it leaves, just after its last jump back."""
    counter: Var
    bound: Operand
    """The first value that the body does not see."""
    steps: list[int]
    written: set[Var | None]
    has_impure_calls: bool
    labels: dict[Label | None, int]
    """The index of each label of the function."""

    @property
    def body(self) -> int:
        return self.head + 4

    def is_invariant(self, operand: Operand) -> bool:
        return isinstance(operand, Const) or not (
            operand in self.written or (self.has_impure_calls and operand.storage is Storage.GLOBAL)
        )


def order_at(quads: list[Quad], index: int) -> Order | None:
    """If an `int` comparison and the branch on it begin at `index`."""
    test = quads[index]
    if test.op not in (Op.LESS, Op.LESSOREQUAL, Op.MORE, Op.MOREOREQUAL) or test.type is not Scalar.INT:
        return None
    branch = quads[index + 1]
    if branch.op is not Op.BEZ or branch.args[0] is not test.dest or branch.label is None:
        return None
    if test.dest is None or test.dest.storage is not Storage.TEMPORARY:
        return None
    low, high = test.args if test.op in (Op.LESS, Op.LESSOREQUAL) else test.args[::-1]
    return Order(low, high, test.op in (Op.LESS, Op.MORE), branch.label)


def counted_loops(function: Function, pure: frozenset[str]) -> Iterator[Counted]:
    quads = function.quads
    labels = {quad.label: index for index, quad in enumerate(quads) if quad.op is Op.LABEL}
    graph = split_blocks(function)
    for header in sorted(loop.header for loop in find_loops(graph)):
        head = max(labels[quad.label] for quad in graph.blocks[header].quads if quad.op is Op.LABEL)
        if loop := _counted(quads, head, labels, pure):
            yield loop


def _counted(
    quads: list[Quad], head: int, labels: dict[Label | None, int], pure: frozenset[str]
) -> Counted | None:
    order = order_at(quads, head + 1)
    if order is None:
        return None
    counter, bound, end = order.low, order.high, labels[order.otherwise]
    if not isinstance(counter, Var) or counter.storage is Storage.GLOBAL or end - head > MAX_TUPLES:
        return None
    top, body = quads[head].label, quads[head + 3]
    if body.op is not Op.LABEL or not body.label or body.label.purpose != "body":
        return None
    if quads[end - 1].label != top:
        return None
    if not order.is_strict:
        if not isinstance(bound, Const) or bound.bits == _GREATEST:
            return None
        bound = Const(Scalar.INT, bound.bits + 1)
    steps = []
    for index in range(head + 4, end):
        if quads[index].label == top:
            step = index - 1
            while quads[step].op is Op.POP:
                step -= 1
            if quads[index].op is not Op.JMP or not _is_step(quads[step], counter):
                return None
            steps.append(step)
    inside = quads[head + 4 : end]
    if sum(quad.dest is counter for quad in inside) != len(steps):
        return None
    is_impure = any(q.op is Op.CALL and q.callee is not None and q.callee.name not in pure for q in inside)
    loop = Counted(head, end, counter, bound, steps, {quad.dest for quad in inside}, is_impure, labels)
    return loop if loop.is_invariant(bound) else None


def _is_step(quad: Quad, counter: Var) -> bool:
    return quad.op is Op.ADD and quad.dest is counter and quad.args in ((counter, ONE), (ONE, counter))
