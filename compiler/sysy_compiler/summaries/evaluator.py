"""Run tuples at compile time, as far as they use only known values and change only locals."""

from collections.abc import Sequence

from sysy_compiler.semantics.values import Const, Contents, element_at, element_count
from sysy_compiler.summaries.unit import Knowledge
from sysy_compiler.tuples.ir import Op, Operand, Quad, Storage, Var
from sysy_compiler.tuples.passes.constants import fold


class NotStatic(Exception):
    """The tuples need a value that is unknown or undefined, have another effect, or take too long."""


class Evaluator:
    def __init__(
        self, quads: list[Quad], tables: set[Var], values: dict[Var, Const], knowledge: Knowledge, steps: int
    ) -> None:
        """`quads` has no PUSH or POP. `tables` holds the only arrays that may be written."""
        self.tables = tables
        self.steps = steps
        """How many more tuples may be run."""
        self.elements: dict[Var, dict[int, int]] = {}
        """The bits of each element that has been set, by table and row-order index."""
        self._values = dict(values)
        self._quads = quads
        self._places = {quad.label: index for index, quad in enumerate(quads) if quad.op is Op.LABEL}
        self._constant_globals = dict(knowledge.constant_globals)

    def forget(self, quad: Quad) -> None:
        if quad.dest is not None:
            self._values.pop(quad.dest, None)

    def follow(self, quad: Quad) -> None:
        """Note the result of a tuple that is left for run time."""
        if quad.dest is not None:
            try:
                self._values[quad.dest] = self._result(quad)
            except NotStatic:
                self.forget(quad)

    def run(self, start: int, stop: int) -> list[Quad]:
        """Give assignments that leave the scalars as these tuples do. A failure changes no value."""
        before = self._values, self.elements
        self._values = dict(self._values)
        if stop - start > 1:  # A single tuple fails before it stores.
            self.elements = {table: dict(elements) for table, elements in self.elements.items()}
        try:
            writers = self._execute(start, stop)
        except NotStatic:
            self._values, self.elements = before
            raise
        results = [(quad, self._values[variable]) for variable, quad in writers.items()]
        return [quad.becoming(Op.ASSIGN, (value,), value.type) for quad, value in results]

    def _execute(self, index: int, stop: int) -> dict[Var, Quad]:
        """Give the last tuple that wrote each scalar."""
        writers: dict[Var, Quad] = {}
        while index < stop:
            quad = self._quads[index]
            index += 1
            self.steps -= 1
            if self.steps < 0:
                raise NotStatic
            if quad.dest is not None:
                self._values[quad.dest] = self._result(quad)
                writers[quad.dest] = quad
            elif quad.label is None:
                self._store(quad)
            elif self._jumps(quad):
                index = self._places[quad.label] + 1
        return writers

    def _jumps(self, quad: Quad) -> bool:
        if not quad.args:
            return quad.op is Op.JMP
        return self._value(quad.args[0]).bits == (self._value(quad.args[1]).bits if quad.op is Op.BEQ else 0)

    def _store(self, quad: Quad) -> None:
        array = quad.args[quad.op is Op.WARRAY] if quad.op in (Op.WARRAY, Op.CLEAR) else None
        if not isinstance(array, Var) or array not in self.tables:
            raise NotStatic
        if quad.op is Op.CLEAR:
            self.elements[array] = dict.fromkeys(range(element_count(array.type.dimensions)), 0)
        else:
            index, value = self._index(array, quad.args[2:]), self._value(quad.args[0])
            self.elements.setdefault(array, {})[index] = value.bits

    def _result(self, quad: Quad) -> Const:
        if quad.callee is not None or (quad.dest is not None and quad.dest.storage is Storage.GLOBAL):
            raise NotStatic
        if quad.op is Op.RARRAY:
            result = self._element(quad.args[0], quad.args[1:])
        else:
            result = fold(quad, [self._value(arg) for arg in quad.args])
        if result is None:
            raise NotStatic
        return result

    def _value(self, operand: Operand) -> Const:
        if isinstance(operand, Const):
            return operand
        value = self._values.get(operand) or self._element(operand, ())
        if value is None:
            raise NotStatic
        return value

    def _element(self, variable: Operand, subscripts: Sequence[Operand]) -> Const | None:
        """Of a table or a constant. A scalar has no subscripts."""
        assert isinstance(variable, Var)
        if variable in self.tables:
            bits = self.elements.get(variable, {}).get(self._index(variable, subscripts))
            return None if bits is None else Const(variable.type.base, bits)
        contents: Contents | None = variable.contents
        if contents is None and variable.storage is Storage.GLOBAL:
            contents = self._constant_globals.get(variable.name)
        if contents is None:
            return None
        return element_at(variable.type, contents, [self._value(each).bits for each in subscripts])

    def _index(self, table: Var, subscripts: Sequence[Operand]) -> int:
        index = 0
        for size, operand in zip(table.type.dimensions, subscripts, strict=True):
            subscript = self._value(operand).bits
            if size is None or not 0 <= subscript < size:
                raise NotStatic
            index = index * size + subscript
        return index
