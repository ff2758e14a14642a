"""Evaluate operands that C leaves unsequenced, in an order that is chosen when the program runs.

    a(); b()    →    for step in 0, 1:
                         turn = 1 - step if this choice is reversed, else step
                         if turn == 0: a()
                         if turn == 1: b()

Each evaluation of operands that could interfere is one numbered choice. Other operands stay as they are.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import Enum

from sysy_compiler.checks import runtime
from sysy_compiler.checks.runtime import Check
from sysy_compiler.checks.writer import MOST, CheckWriter, Value
from sysy_compiler.machine.runtime.library import VALUES
from sysy_compiler.semantics.values import INT_TYPE, Const
from sysy_compiler.summaries.facts import place_of
from sysy_compiler.summaries.unit import Checking
from sysy_compiler.tuples.ir import Op, Operand, Quad, Storage, Var
from sysy_compiler.tuples.notes import EndOperand

_Outside = Enum("_Outside", "STREAMS")


@dataclass(slots=True)
class _Operand:
    start: int
    """The index of its first tuple."""
    reads: set[object] = field(default_factory=set)
    writes: set[object] = field(default_factory=set)
    """Places as the summaries name them, or the streams. No expression can change a local scalar."""
    node: int = -1
    value: tuple[Operand, ...] = ()


class Order:
    def __init__(self, w: CheckWriter, checking: Checking) -> None:
        self.w, self._checking = w, checking
        self._parameters = {variable: index for index, variable in enumerate(w.function.parameters)}
        self._open: list[list[_Operand]] = []
        """The operands of each expression under way. The last of each list is still being written."""

    def begin_operands(self) -> None:
        self._open.append([_Operand(len(self.w.quads))])

    def end_operand(self, note: EndOperand) -> None:
        operands = self._open[-1]
        operands[-1].node, operands[-1].value = note
        operands.append(_Operand(len(self.w.quads)))

    def end_operands(self) -> None:
        operands = self._open.pop()
        whole, interfere = self._open[-1][-1] if self._open else _Operand(0), False
        reads: set[object] = set()
        writes: set[object] = set()
        for each in operands:
            interfere |= bool(each.writes & reads or each.writes & writes or each.reads & writes)
            reads |= each.reads
            writes |= each.writes
        whole.reads |= reads
        whole.writes |= writes
        if interfere:
            self._choose(operands[:-1])

    def visit(self, quad: Quad, arguments: Sequence[Quad]) -> None:
        """Add a tuple's effects to the operand that it is part of. A CALL comes with its PARAMs."""
        if not self._open:
            return
        current = self._open[-1][-1]
        if quad.op is Op.ASSIGN or quad.op is Op.RARRAY:
            current.reads |= self._places(quad.args[0])
        elif quad.op is Op.INPUT:  # Output has no value, so only a call can bring it into an operand.
            current.writes.update([_Outside.STREAMS], *map(self._places, quad.args[:1]))
        elif quad.op is Op.CALL and quad.callee:
            effects = self._checking.effects[quad.callee.name]
            passed = [self._places(argument.args[0]) for argument in arguments]
            current.reads.update(effects.reads, *(passed[index] for index in effects.parameters_read))
            current.writes.update(effects.writes, *(passed[index] for index in effects.parameters_written))
            current.writes.update([_Outside.STREAMS] if effects.does_io else [])

    def _places(self, operand: Operand) -> set[object]:
        """All that a variable may be."""
        if isinstance(operand, Const) or not (operand.type.dimensions or operand.storage is Storage.GLOBAL):
            return set()
        place = place_of(self.w.function, self._parameters, operand)
        return set(self._checking.sources.get(place, ())) if isinstance(place, int) else {place}

    def _choose(self, operands: list[_Operand]) -> None:
        w, pieces = self.w, []
        for each in reversed(operands):
            pieces.append(w.quads[each.start :])
            del w.quads[each.start :]
        shown: list[Value] = []
        for each in operands:
            for result in each.value:
                if isinstance(result, Var) and result.storage is Storage.TEMPORARY:
                    # No later pass can see that the loop gives it a value.
                    w.emit(Op.ASSIGN, result, Const(result.type.base, 0), scalar=result.type.base)
            if each.value[0].type == INT_TYPE and (each.reads or each.writes):
                shown += w.first_site + each.node, each.value[0]
        last = w.get(runtime.CHOICES)
        w.set(runtime.CHOICES, choice := w.compute(Op.ADD, last, w.compute(Op.LESS, last, MOST)))
        with w.count_to(len(operands)) as step:
            turn = w.compute(Op.ASSIGN, step)
            with w.when((choice, Op.LESSOREQUAL, w.get(runtime.REVERSED))):
                w.emit(Op.SUB, turn, len(operands) - 1, step)
            for index, piece in enumerate(reversed(pieces)):
                with w.when((turn, Op.EQUAL, index)):
                    w.quads += piece
        w.fail_if(Check.ORDER, (choice, Op.EQUAL, w.get(runtime.STOP_AFTER)), values=tuple(shown[:VALUES]))
