"""Gather changes to a function's tuples by their indices, and make them all at once."""

from sysy_compiler.semantics.values import INT_TYPE
from sysy_compiler.tuples.ir import Function, Label, Op, Operand, Quad, Storage, Var


class Edits:
    def __init__(self, function: Function) -> None:
        self._function = function
        self._variables = list(function.variables)
        self._last_label = 0
        self.replacements: dict[int, list[Quad]] = {}

    def compute(self, code: list[Quad], node: int, op: Op, *args: Operand) -> Var:
        """Append an `int` operation to `code`, with a new temporary for its result."""
        number = len(self._variables)
        result = Var(f"%{number + 1}", number, Storage.TEMPORARY, INT_TYPE)
        self._variables.append(result)
        code.append(Quad(op, node, result, args))
        return result

    def label(self, purpose: str) -> Label:
        quads = self._function.quads
        self._last_label = 1 + (self._last_label or max(quad.label.number for quad in quads if quad.label))
        return Label(self._last_label, purpose)

    def apply(self) -> Function:
        old = self._function
        if not self.replacements:
            return old
        quads = [new for index, quad in enumerate(old.quads) for new in self.replacements.get(index, (quad,))]
        return Function(old.key, old.symbol, old.parameters, self._variables, quads, old.digest)
