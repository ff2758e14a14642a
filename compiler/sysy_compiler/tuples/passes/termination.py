"""Termination: mark the loops that may be assumed to end. Any other loop might be endless.

while (i < n) i = i + 2;      counted: each iteration moves `i` by a constant toward the bound
while (i != n) i = i - 1;     must end, since a step of 1 meets every number
while (n > 0) n = n / 10;     must end, since `n` comes down to zero
while (i != n) i = i + 2;     might be endless
"""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from sysy_compiler.analysis.loops import Loop
from sysy_compiler.semantics.arithmetic import ONE, ZERO
from sysy_compiler.semantics.values import Const
from sysy_compiler.syntax.tree import Scalar
from sysy_compiler.tuples.ir import MIRRORED, NEGATED, Block, Function, Graph, Op, Operand, Quad, Storage, Var
from sysy_compiler.tuples.passes.blocks import find_loops, split_blocks

_MOST_TESTS = 4


class _Test(NamedTuple):
    """The loop goes on only while `counter op bound`."""

    counter: Var
    op: Op
    bound: Operand


def mark_finite_loops(function: Function) -> Function:
    graph = split_blocks(function)
    heads = {graph.blocks[loop.header].quads[0] for loop in finite_loops(graph, find_loops(graph))}
    return replace(function, quads=[replace(q, finite=True) if q in heads else q for q in function.quads])


def finite_loops(graph: Graph, loops: list[Loop]) -> set[Loop]:
    """A loop counts only if the loops inside it do too."""
    finite: set[Loop] = set()
    for loop in loops:
        if finite.issuperset(loop.children) and _Body(graph, loop).ends():
            finite.add(loop)
    return finite


class _Body:
    def __init__(self, graph: Graph, loop: Loop) -> None:
        self.loop = loop
        self.blocks = {number: graph.blocks[number] for number in sorted(loop.nodes())}
        self.quads = [quad for block in self.blocks.values() for quad in block.quads]
        self.has_calls = any(quad.op is Op.CALL for quad in self.quads)

    def ends(self) -> bool:
        exits = [b for b in self.blocks.values() if not self.blocks.keys() >= set(b.successors)]
        return any(
            self._fails_in_time(test) and self._always_passes({block.number})
            for block in exits[:_MOST_TESTS]
            for test in self._tests(block)
        )

    def _tests(self, block: Block) -> Iterator[_Test]:
        """The block's branch, from the side of each variable that it compares."""
        before, branch = block.quads[-2:] if len(block.quads) > 1 else block.quads * 2
        op = Op.NOTEQUAL
        operands: tuple[Operand, ...] = branch.args[0], ZERO
        if before.dest is branch.args[0] and before.op in MIRRORED and before.type is Scalar.INT:
            op, operands = before.op, before.args
        elif branch.op is Op.BEQ:
            return
        stays_if_taken = block.successors[1] in self.blocks
        if stays_if_taken == (branch.op is Op.BEZ):
            op = NEGATED[op]
        if branch.op is Op.BEZ or branch.args[1] == ONE:
            for (counter, bound), relation in (operands, op), (operands[::-1], MIRRORED[op]):
                if isinstance(counter, Var) and counter.storage is not Storage.TEMPORARY:
                    yield _Test(counter, relation, bound)

    def _always_passes(self, blocks: set[int]) -> bool:
        """Whether every path from the header back to the header passes one of these blocks."""
        reached = {self.loop.header} - blocks
        waiting = list(reached)
        for number in waiting:
            fresh = (self.blocks.keys() & self.blocks[number].successors) - blocks - reached
            reached |= fresh
            waiting += fresh
        return reached.isdisjoint(self.loop.latches)

    def _fails_in_time(self, test: _Test) -> bool:
        counter, op, bound = test
        writers = {n for n, block in self.blocks.items() if any(q.dest is counter for q in block.quads)}
        if not self._always_passes(writers) or (counter.storage is Storage.GLOBAL and self.has_calls):
            return False
        writes = [quad for quad in self.quads if quad.dest is counter]
        if all(map(_divides, writes)):
            return _is_false_of_zero(op, _value(bound))
        is_fixed = bound not in self._changing()
        if op is Op.NOTEQUAL:
            runs_once = writers.issubset(self.loop.own_nodes)
            return [abs(step_of(quad)) for quad in writes] == [1] and runs_once and is_fixed
        toward = 1 if op in (Op.LESS, Op.LESSOREQUAL) else -1 if op in (Op.MORE, Op.MOREOREQUAL) else 0
        comes_closer = all(step_of(quad) * toward < 0 for quad in self.quads if quad.dest is bound)
        return all(step_of(quad) * toward > 0 for quad in writes) and (is_fixed or comes_closer)

    def _changing(self) -> set[Operand | None]:
        """The scalars that may differ from one iteration to the next."""
        changing: set[Operand | None] = {
            quad.dest for quad in self.quads if quad.dest and quad.dest.storage is not Storage.TEMPORARY
        }
        for quad in self.quads:
            if self.has_calls:
                changing.update(a for a in quad.args if isinstance(a, Var) and a.storage is Storage.GLOBAL)
            if quad.op not in (Op.ADD, Op.SUB, Op.MUL, Op.DIV) or not changing.isdisjoint(quad.args):
                changing.add(quad.dest)
        return changing


def _value(operand: Operand) -> int | None:
    if isinstance(operand, Const):
        return operand.bits
    return None if operand.contents is None else operand.contents[0][1] if operand.contents else 0


def step_of(quad: Quad) -> int:
    """The `c` of `x = x + c`, or 0 if the tuple is no such step."""
    if quad.op not in (Op.ADD, Op.SUB) or quad.type is not Scalar.INT:
        return 0
    left, right = quad.args[::-1] if quad.op is Op.ADD and quad.args[1] is quad.dest else quad.args
    amount = (_value(right) or 0) if left is quad.dest else 0
    return amount if quad.op is Op.ADD else -amount


def _divides(quad: Quad) -> bool:
    is_division = quad.op is Op.DIV and quad.type is Scalar.INT and quad.args[0] is quad.dest
    return is_division and abs(_value(quad.args[1]) or 0) > 1


def _is_false_of_zero(op: Op, bound: int | None) -> bool:
    if bound is None:
        return False
    return {Op.NOTEQUAL: bound == 0, Op.MORE: bound >= 0, Op.MOREOREQUAL: bound > 0}.get(op, False)
