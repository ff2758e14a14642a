"""Partial evaluation: a local array whose elements depend on no input becomes a constant.

    int t[4]; t[0] = 1; i = 1;                         const int t[4] = {1, 2, 4, 8};
    while (i < 4) { t[i] = 2 * t[i - 1]; i = i + 1; }  →  i = 4;
    return t[n];                                       return t[n];

One walk through the tuples keeps the values that are known on every path. A statement is *static* if the
walk can run it from those values alone. An array is a *table* if only static statements write it, and if
all of them have run before any other statement reads it.
"""

from dataclasses import replace

from sysy_compiler.diagnostics.message import Message
from sysy_compiler.semantics.values import Const, Contents, element_count
from sysy_compiler.summaries.evaluator import Evaluator, NotStatic
from sysy_compiler.summaries.unit import Knowledge
from sysy_compiler.tuples.arrays import written_array
from sysy_compiler.tuples.ir import Function, Label, Op, Operand, Quad, Storage, Var
from sysy_compiler.tuples.passes.unshadowing import unshadow
from sysy_compiler.tuples.remarks import Remark
from sysy_compiler.tuples.writer import Writer

MAX_TABLE = 1024
"""In elements."""
MAX_STEPS = 20_000
"""The tuples that may be run or visited for one function."""
MAX_SPANNED = 50_000
"""The tuples that a function's jumps may pass over in all, since the walk looks at those again."""


def make_tables(bodies: list[Function], knowledge: Knowledge, remarks: list[Remark]) -> list[Function]:
    return [_make_tables(body, body is bodies[-1], knowledge, remarks) for body in bodies]


def _make_tables(function: Function, is_own: bool, knowledge: Knowledge, remarks: list[Remark]) -> Function:
    tables = _candidates(function, knowledge)
    if not tables:
        return function
    writer = Writer(function)
    quads = unshadow(function.quads, writer)
    arguments = {function.parameters[i]: value for i, value in knowledge.constant_parameters if is_own}
    steps = MAX_STEPS
    # A statement that uses a refused array is not static, so the other arrays need a new walk.
    while tables and steps >= len(quads):
        walk = _Walk(quads, Evaluator(quads, tables, arguments, knowledge, steps - len(quads)))
        if not walk.refused:
            return _with_constants(writer, walk, remarks)
        tables, steps = tables - walk.refused, walk.evaluator.steps
    return function


def _candidates(function: Function, knowledge: Knowledge) -> set[Var]:
    """The small local arrays that the function writes, and that no callee may write."""
    arrays = {
        array
        for array in map(written_array, function.quads)
        if array and array.storage is Storage.LOCAL and element_count(array.type.dimensions) <= MAX_TABLE
    }
    written = {callee.name: callee.parameters_written for callee in knowledge.callees}
    passed: list[Operand] = []
    for quad in function.quads if arrays else ():
        if quad.op is Op.PARAM:
            passed.append(quad.args[0])
        elif quad.callee is not None:
            indices = written.get(quad.callee.name, range(len(passed)))
            arrays.difference_update([passed[index] for index in indices])
            passed.clear()
    return {array for array in arrays if array.contents is None}


class _Walk:
    def __init__(self, quads: list[Quad], evaluator: Evaluator) -> None:
        self.quads, self.evaluator = quads, evaluator
        self.residue: list[Quad] = []
        """The tuples that are left for run time."""
        self.refused: set[Var] = set()
        self.first_stores: dict[Var, Quad] = {}
        self.read: set[Var] = set()
        """The tables that the residue reads."""
        self._doubtful: set[Var] = set()
        """The tables whose stores may or may not have run."""
        self._extents: dict[Label, range] = {}
        """From the first to the last tuple that names each label."""
        for index, quad in enumerate(quads):
            if quad.label is not None:
                first = self._extents[quad.label].start if quad.label in self._extents else index
                self._extents[quad.label] = range(first, index + 1)
        if sum(map(len, self._extents.values())) > MAX_SPANNED:
            self.refused |= evaluator.tables
        index = 0
        while index < len(quads) and self.refused != evaluator.tables:
            index = self._run_statement(index) or self._keep(index)

    def _statement(self, start: int) -> list[Quad]:
        """The fewest tuples from `start` that no jump enters or leaves. Empty if there are none."""
        index, stop = start, start + 1
        while index < stop:
            if (label := self.quads[index].label) is not None:
                if self._extents[label].start < start:
                    return []
                stop = max(stop, self._extents[label].stop)
            index += 1
        return self.quads[start:stop]

    def _tables_in(self, quads: list[Quad]) -> set[Var]:
        return self.evaluator.tables.intersection(arg for quad in quads for arg in quad.args)

    def _run_statement(self, start: int) -> int | None:
        """If a static statement on tables begins here, leave only its scalar results, and give its end."""
        statement = self._statement(start)
        used = self._tables_in(statement)
        if not used or not used.isdisjoint(self.refused | self._doubtful):
            return None
        try:
            assignments = self.evaluator.run(start, start + len(statement))
        except NotStatic:
            return None
        for quad in statement:
            if (array := written_array(quad)) in used:
                self.first_stores.setdefault(array, quad)
                self.refused |= {array} & self.read
        self.residue += assignments
        return start + len(statement)

    def _keep(self, index: int) -> int:
        quad = self.quads[index]
        self.residue.append(quad)
        for table in self._tables_in([quad]):
            self.read.add(table)
            if table is written_array(quad) or table in self._doubtful or table not in self.first_stores:
                self.refused.add(table)
        if quad.op is Op.LABEL and quad.label is not None:
            # Paths meet here. They can differ only in what is written between the label and its jumps.
            for other in (self.quads[each] for each in self._extents[quad.label]):
                self.evaluator.forget(other)
                if (array := written_array(other)) in self.first_stores:
                    self._doubtful.add(array)
        else:
            self.evaluator.follow(quad)
        return index + 1


def _with_constants(writer: Writer, walk: _Walk, remarks: list[Remark]) -> Function:
    constants: dict[Operand, Var] = {}
    for table, store in walk.first_stores.items():
        elements = walk.evaluator.elements.get(table, {})
        contents: Contents = tuple(sorted((index, bits) for index, bits in elements.items() if bits))
        constants[table] = writer.adopt(replace(table, contents=contents))
        position = store.position(writer.function.key)
        message = Message("'{name}' is a constant table: the compiler has filled it", name=table.name)
        if (remark := Remark("tables", position, message)) not in remarks:
            remarks.append(remark)
    writer.quads = [
        quad.reading(tuple([arg if isinstance(arg, Const) else constants.get(arg, arg) for arg in quad.args]))
        for quad in walk.residue
    ]
    return writer.finish()
