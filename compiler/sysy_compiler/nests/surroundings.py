"""What the summaries tell a loop pass about a function's arrays, its callees and its constants."""

from sysy_compiler.semantics.values import Const
from sysy_compiler.summaries.unit import Knowledge
from sysy_compiler.tuples.arrays import may_alias
from sysy_compiler.tuples.ir import Function, Op, Quad, Storage, Var


class Surroundings:
    def __init__(self, function: Function, knowledge: Knowledge, own: Function) -> None:
        """`own` is the unit's function. Of an imported body's parameters, nothing is known."""
        self._is_own = function is own
        self._callees = {callee.name: callee for callee in knowledge.callees}
        self.is_in_recursion = any(quad.op is Op.CALL and quad.callee == own.symbol for quad in own.quads)
        self.globals = [
            v for v in function.variables if v.storage is Storage.GLOBAL and not v.type.dimensions
        ]
        unwritten = dict(knowledge.constant_globals)
        self.unwritten = {
            v: Const(v.type.base, contents[0][1] if contents else 0)
            for v in self.globals
            if (contents := unwritten.get(v.name)) is not None
        }
        self.arguments: dict[Var, Const] = {}
        self._fixed: dict[Var, str] = {}
        self._dimensions: dict[Var, tuple[int | None, ...]] = {}
        self._overlaps: dict[Var | str, set[Var | str]] = {}
        if self._is_own:
            parameters = function.parameters
            self.arguments = {parameters[index]: value for index, value in knowledge.constant_parameters}
            self._fixed = {parameters[index]: name for index, name, _ in knowledge.fixed_parameters}
            self._dimensions = {parameters[i]: type_.dimensions for i, _, type_ in knowledge.fixed_parameters}
            for index, other in knowledge.overlaps:
                pair = (
                    self.identity(parameters[index]),
                    other if isinstance(other, str) else self.identity(parameters[other]),
                )
                joined = {*pair, *(member for each in pair for member in self._overlaps.get(each, ()))}
                self._overlaps |= dict.fromkeys(joined, joined)

    def identity(self, array: Var) -> Var | str:
        """Two arrays with one identity have the same element at the same subscripts."""
        return array.name if array.storage is Storage.GLOBAL else self._fixed.get(array, array)

    def dimensions(self, array: Var) -> tuple[int | None, ...]:
        """A parameter's first is known only if it is always one global array."""
        return self._dimensions.get(array, array.type.dimensions)

    def may_overlap(self, first: Var, second: Var) -> bool:
        one, other = self.identity(first), self.identity(second)
        if one == other or not self._is_own:
            return one == other or may_alias(first, second)
        return not (isinstance(one, str) and isinstance(other, str)) and other in self._overlaps.get(one, ())

    def changes(self, call: Quad, variable: Var) -> bool:
        """Whether a CALL may write a global scalar."""
        callee = self._callees.get(call.callee.name) if call.callee else None
        is_written = callee is None or (callee.writes_globals and variable.name in callee.touches)
        return is_written and variable not in self.unwritten

    def is_silent(self, quad: Quad) -> bool:
        """Whether a tuple has no effect but those that its own operands show."""
        if quad.op is not Op.CALL:
            return quad.callee is None
        callee = self._callees.get(quad.callee.name) if quad.callee else None
        return callee is not None and not (
            callee.does_io
            or callee.reads_globals
            or callee.writes_globals
            or callee.parameters_read
            or callee.parameters_written
        )
