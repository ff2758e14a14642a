"""What is known along one path through a function, so that impossible paths can be left out.

found = 0           found is 0
BEZ c, endif        c is true, or false, until it is assigned
BEZ found, else     must jump
"""

from __future__ import annotations

from dataclasses import dataclass, field

from sysy_compiler.semantics.values import Const
from sysy_compiler.tuples.ir import Op, Operand, Quad, Var
from sysy_compiler.tuples.passes.constants import OPERATORS, fold

_OPPOSITES = {Op.EQUAL: Op.NOTEQUAL, Op.MOREOREQUAL: Op.LESS, Op.LESSOREQUAL: Op.MORE}
_PURE = frozenset({*OPERATORS, Op.NEG, Op.TOINT, Op.TOFLOAT, Op.RARRAY})


@dataclass(slots=True, eq=False)
class _Unknown:
    """A value. Its truth is that of `tests`, if it has one, or the opposite."""

    tests: object = None
    is_opposite: bool = False


@dataclass(slots=True)
class PathFacts:
    """Calls and array stores are taken to change nothing, which can only rule out more paths."""

    _values: dict[Var, tuple[object, int]] = field(default_factory=dict)
    """With the block that wrote each. A variable not yet written stands for its own value."""
    _truths: dict[object, bool] = field(default_factory=dict)
    _operations: dict[tuple[object, ...], _Unknown] = field(default_factory=dict)
    """Shared by all paths."""

    def __len__(self) -> int:
        return len(self._values) + len(self._truths)

    def copy(self) -> PathFacts:
        return PathFacts(self._values.copy(), self._truths.copy(), self._operations)

    def run(self, quad: Quad, block: int) -> None:
        if quad.dest is not None:
            self._values[quad.dest] = self._result(quad), block

    def repeat(self, head: int) -> None:
        """Go round the loop that starts at block `head`, any number of times."""
        for variable, (_, block) in self._values.items():
            if block >= head:
                self._values[variable] = _Unknown(), -1

    def truth(self, operand: Operand) -> bool | None:
        value, is_opposite = self._tested(operand)
        known = bool(value.value) if isinstance(value, Const) else self._truths.get(value)
        return None if known is None else known is not is_opposite

    def assume(self, operand: Operand, truth: bool) -> None:
        value, is_opposite = self._tested(operand)
        self._truths[value] = truth is not is_opposite

    def _tested(self, operand: Operand) -> tuple[object, bool]:
        value, is_opposite = self._value(operand), False
        while isinstance(value, _Unknown) and value.tests is not None:
            is_opposite ^= value.is_opposite
            value = value.tests
        return value, is_opposite

    def _value(self, operand: Operand) -> object:
        if isinstance(operand, Const):
            return operand
        return self._values[operand][0] if operand in self._values else operand

    def _result(self, quad: Quad) -> object:
        op, args = quad.op, [self._value(arg) for arg in quad.args]
        if op is Op.ASSIGN:
            return args[0]
        if op not in _PURE:
            return _Unknown()
        known = [arg for arg in args if isinstance(arg, Const)]
        if len(known) == len(args):
            return fold(quad, known) or _Unknown()
        if op in (Op.EQUAL, Op.NOTEQUAL) and isinstance(args[1], Const) and not args[1].bits:
            return _Unknown(args[0], op is Op.EQUAL)
        value = self._operations.setdefault((_OPPOSITES.get(op, op), *args), _Unknown())
        return _Unknown(value, True) if op in _OPPOSITES else value
