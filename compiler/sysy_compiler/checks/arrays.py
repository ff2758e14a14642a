"""Check the use of arrays, with a descriptor for each array and shadow memory for the local ones.

An array without an initialiser has one cell of shadow memory for each element. It gets a new stamp each
time that its declaration is reached, and an element is defined if its cell holds that stamp. So making all
the elements undefined again costs nothing.
"""

from collections.abc import Sequence
from typing import NamedTuple

from sysy_compiler.checks import runtime
from sysy_compiler.checks.runtime import MOST_CELLS, Check
from sysy_compiler.checks.writer import MOST, CheckWriter, Condition, Value
from sysy_compiler.semantics.runtime import RUNTIME
from sysy_compiler.semantics.values import Const, element_count
from sysy_compiler.syntax.tree import Scalar
from sysy_compiler.tuples.ir import Op, Operand, Quad, Var

DEFINED, READ_ONLY = 0, -1
"""In place of a stamp, for the arrays that need no cells."""


class Descriptor(NamedTuple):
    """Of an array or a row. A call passes it along with the array."""

    size: Value
    """Of the first dimension."""
    cell: Value
    """That of the first element."""
    stamp: Value


class Arrays:
    def __init__(self, w: CheckWriter, const_arrays: set[Var]) -> None:
        self.w = w
        self._free = w.get(runtime.FREE)
        self._cells = 0
        """How many cells the arrays declared so far take."""
        self.descriptors = {array: _whole(array, 0, READ_ONLY) for array in const_arrays}

    def declare(self, array: Var) -> None:
        w, cell = self.w, self.next_free()
        self._cells = min(self._cells + element_count(array.type.dimensions), MOST_CELLS + 1)
        w.set(runtime.STAMP, w.compute(Op.ADD, w.compute(Op.MOD, w.get(runtime.STAMP), MOST), 1))
        fits = w.compute(Op.LESSOREQUAL, self._free, MOST_CELLS - self._cells)
        self.descriptors[array] = _whole(array, cell, w.compute(Op.MUL, w.get(runtime.STAMP), fits))

    def next_free(self) -> Var:
        """It stops growing once it is past the last cell, so it never wraps."""
        w = self.w
        has_room = w.compute(Op.LESSOREQUAL, self._free, MOST_CELLS)
        return w.compute(Op.ADD, self._free, w.compute(Op.MUL, has_room, self._cells))

    def describe(self, address: Sequence[Operand]) -> Descriptor:
        """`address` is an array and some subscripts."""
        array, *subscripts = address
        assert isinstance(array, Var)
        size, cell, stamp = self.descriptors.get(array) or _whole(array, 0, DEFINED)
        if subscripts and isinstance(stamp, Var):
            cell = self.w.compute(Op.ADD, cell, self._offset(array, subscripts))
        rest = array.type.dimensions[len(subscripts) :]
        return Descriptor((rest[0] or 0) if subscripts and rest else size, cell, stamp)

    def _offset(self, array: Var, subscripts: Sequence[Operand]) -> Value:
        w = self.w
        offset: Value = 0
        for axis, subscript in enumerate(subscripts, 1):
            stride = element_count(array.type.dimensions[axis:])
            offset = w.compute(Op.ADD, offset, w.compute(Op.MUL, subscript, stride))
        return offset

    def check_subscripts(self, address: Sequence[Operand]) -> None:
        array, *subscripts = address
        for axis, subscript in enumerate(subscripts):
            assert isinstance(array, Var)
            size = (array.type.dimensions[axis] or 0) if axis else self.describe([array]).size
            if not (isinstance(subscript, Const) and isinstance(size, int) and 0 <= subscript.bits < size):
                below = self.w.compute(Op.LESS, subscript, 0)
                outside = below, Op.NOTEQUAL, self.w.compute(Op.MOREOREQUAL, subscript, size)
                self.w.fail_if(Check.SUBSCRIPT, outside, values=(subscript, size, axis))

    def check_read(self, quad: Quad) -> None:
        self.check_subscripts(quad.args)
        self._check_defined(Check.UNDEFINED_READ, self.describe(quad.args), self.describe(quad.args[:1]))

    def check_write(self, quad: Quad) -> None:
        self.check_subscripts(quad.args[1:])
        element = self.describe(quad.args[1:])
        self._check_writable(element)
        self._define(element)

    def _check_writable(self, array: Descriptor, *conditions: Condition) -> None:
        if isinstance(array.stamp, Var):
            self.w.fail_if(Check.CONST_WRITTEN, (array.stamp, Op.EQUAL, READ_ONLY), *conditions)

    def _check_defined(self, check: Check, element: Descriptor, array: Descriptor) -> None:
        w = self.w
        if isinstance(element.stamp, Var):
            with w.when((element.stamp, Op.MORE, DEFINED)):
                found = w.compute(Op.RARRAY, w.named(runtime.SHADOW), element.cell)
                index = w.compute(Op.SUB, element.cell, array.cell)
                w.fail_if(check, (found, Op.NOTEQUAL, element.stamp), values=(index,))

    def _define(self, element: Descriptor) -> None:
        if isinstance(element.stamp, Var):
            with self.w.when((element.stamp, Op.MORE, DEFINED)):
                self.w.emit(Op.WARRAY, None, element.stamp, self.w.named(runtime.SHADOW), element.cell)

    def _check_count(self, count: Operand, address: Sequence[Operand], row: Descriptor) -> None:
        assert isinstance(address[0], Var)
        room = self.w.compute(Op.MUL, row.size, element_count(address[0].type.dimensions[len(address) :]))
        self.w.fail_if(Check.COUNT, (count, Op.MORE, room), values=(count, room))

    def check_print(self, quad: Quad) -> None:
        """For `putarray` and `putfarray`."""
        w, (count, *address) = self.w, quad.args
        row = self.describe(address)
        self._check_count(count, address, row)
        if isinstance(row.stamp, Var):
            with w.count_to(count) as index:
                self._check_defined(Check.UNDEFINED_PRINT, self._step(row, index), row)

    def fill(self, quad: Quad) -> None:
        """Do what `getarray` or `getfarray` does, one element at a time, since the input may end at any."""
        w, array, row = self.w, quad.args[0], self.describe(quad.args)
        assert isinstance(array, Var)
        w.expect_input(runtime.PEEK_NUMBER)
        count = w.read_input(RUNTIME["getint"])
        self._check_writable(row, (count, Op.MORE, 0))
        self._check_count(count, quad.args, row)
        with w.count_to(count) as index:
            w.expect_input(runtime.PEEK_NUMBER, index, count)
            value = w.read_input(RUNTIME["getint" if array.type.base is Scalar.INT else "getfloat"])
            subscripts, rest = [], index
            for size in reversed(array.type.dimensions[len(quad.args) :]):
                subscripts.append(w.compute(Op.MOD, rest, size or 1))
                rest = w.compute(Op.DIV, rest, size or 1)
            w.emit(Op.WARRAY, None, value, *quad.args, rest, *reversed(subscripts), scalar=array.type.base)
            self._define(self._step(row, index))
        if quad.dest is not None:
            w.emit(Op.ASSIGN, quad.dest, count)

    def _step(self, row: Descriptor, index: Var) -> Descriptor:
        return row._replace(cell=self.w.compute(Op.ADD, row.cell, index))


def _whole(array: Var, cell: Value, stamp: Value) -> Descriptor:
    return Descriptor(array.type.dimensions[0] or 0, cell, stamp)
