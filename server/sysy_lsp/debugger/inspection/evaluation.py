"""Compute an expression from the state of a stopped program. None of the program's code runs."""

from bisect import bisect_left
from typing import Protocol

from sysy_compiler.diagnostics.message import Message
from sysy_compiler.semantics import arithmetic
from sysy_compiler.semantics.literals import read_float
from sysy_compiler.semantics.values import Const, Type, element_count, widened
from sysy_compiler.syntax import tree
from sysy_compiler.syntax.tree import Operator, Scalar
from sysy_lsp.debugger.inspection.parsing import Expression
from sysy_lsp.debugger.inspection.values import (
    ELEMENT_BYTES,
    Absent,
    Array,
    ConstantArray,
    InMemory,
    InspectionError,
    Number,
    Value,
    Word,
)


class Environment(Protocol):
    """What names and literals mean in one frame. Each method may raise InspectionError."""

    def find(self, name: str) -> Value: ...

    def integer(self, literal: str) -> Number: ...

    def read(self, address: int, size: int) -> bytes: ...


def entry_of(array: Array, index: int) -> Value:
    """`array[index]`. The caller has checked the index."""
    inner = Type(array.type.base, array.type.dimensions[1:])
    if isinstance(array, InMemory):
        return InMemory(inner, array.address + index * array.strides[0], array.strides[1:])
    first = array.first + index * element_count(inner.dimensions)
    if inner.dimensions:
        return ConstantArray(inner, array.contents, first)
    at = bisect_left(array.contents, (first,))
    is_listed = at < len(array.contents) and array.contents[at][0] == first
    return Const(widened(inner).base, array.contents[at][1] if is_listed else 0)


def load(scalar: InMemory, environment: Environment) -> Const:
    data = environment.read(scalar.address, ELEMENT_BYTES)
    return Const(widened(scalar.type).base, int.from_bytes(data, "little", signed=True))


def is_true(number: Number) -> bool:
    return number.number != 0 if isinstance(number, Word) else arithmetic.is_true(number)


class Evaluator:
    def __init__(self, expression: Expression, environment: Environment) -> None:
        self._quote = expression.quote
        self._environment = environment

    def value(self, node: tree.Expression) -> Value:
        """A variable or an element is not loaded yet, so that its address can be watched."""
        match node:
            case tree.IntLiteral():
                return self._environment.integer(node.text)
            case tree.FloatLiteral():
                return read_float(node.text)
            case tree.CharLiteral():
                return self._environment.integer(str(node.value))
            case tree.Group():
                return self.value(node.inner)
            case tree.Access():
                return self._access(node)
            case tree.Unary():
                return _unary(node.operator, self.number(node.operand))
            case tree.Binary():
                return self._chain(node)
        raise InspectionError(Message("`{code}` has no value in SysY", code=self._quote(node)))

    def number(self, node: tree.Expression) -> Number:
        match value := self.value(node):
            case Const() | Word():
                return value
            case Absent():
                raise _no_value(self._quote(node), value)
            case InMemory() if not value.type.dimensions:
                return load(value, self._environment)
        raise InspectionError(Message("`{code}` is an array; add a subscript", code=self._quote(node)))

    def _access(self, node: tree.Access) -> Value:
        value = self._environment.find(node.name)
        for subscript in node.subscripts:
            if isinstance(value, Absent):
                raise _no_value(node.name, value)
            if isinstance(value, Word):  # Assembly has no types, so an address is taken to point at `int`s.
                value = InMemory(Type(Scalar.INT, (None,)), value.unsigned, (ELEMENT_BYTES,))
            if isinstance(value, Const) or not value.type.dimensions:
                raise InspectionError(Message("`{code}` has too many subscripts", code=self._quote(node)))
            value = entry_of(value, self._index(subscript, value.type.dimensions[0]))
        return value

    def _index(self, node: tree.Expression, length: int | None) -> int:
        number = self.number(node)
        if _is_float(number):
            raise InspectionError(Message("the subscript `{code}` must be an `int`", code=self._quote(node)))
        index = _integer(number)
        if length is not None and not 0 <= index < length:
            raise InspectionError(
                Message("the subscript {index} is outside 0 to {last}", index=index, last=length - 1)
            )
        return index

    def _chain(self, node: tree.Binary) -> Number:
        """`a + b + c` leans left, and may be long, so a loop walks down it."""
        links = [node]
        while isinstance(links[-1].left, tree.Binary):
            links.append(links[-1].left)
        result = self.number(links[-1].left)
        for link in reversed(links):
            result = self._binary(link, result)
        return result

    def _binary(self, node: tree.Binary, left: Number) -> Number:
        op = node.operator
        if op in tree.LOGICAL:
            is_decided = is_true(left) == (op is Operator.OR)
            return Const(Scalar.INT, int(is_true(left if is_decided else self.number(node.right))))
        right = self.number(node.right)
        has_float = _is_float(left) or _is_float(right)
        widths = [each.bits for each in (left, right) if isinstance(each, Word)]
        result: Number | None
        if widths and not has_float:
            result = _fold_words(op, _integer(left), _integer(right), widths[0])
        else:
            result = arithmetic.fold_binary(op, _as_constant(left), _as_constant(right))
        if result is not None:
            return result
        if has_float:
            raise InspectionError(Message("`%` takes no `float`, in `{code}`", code=self._quote(node)))
        raise InspectionError(Message("`{code}` divides by zero", code=self._quote(node)))


def _no_value(name: str, absent: Absent) -> InspectionError:
    return InspectionError(Message("`{name}` has no value here: {reason}", name=name, reason=absent.reason))


def _is_float(number: Number) -> bool:
    return isinstance(number, Const) and number.type is Scalar.FLOAT


def _integer(number: Number) -> int:
    return number.number if isinstance(number, Word) else number.bits


def _as_constant(number: Number) -> Const:
    """A word meets the compiler's arithmetic only beside a `float`."""
    return arithmetic.make_float(number.number) if isinstance(number, Word) else number


def _unary(op: Operator, operand: Number) -> Number:
    if isinstance(operand, Const):
        return arithmetic.fold_unary(op, operand)
    if op is Operator.NOT:
        return Word(int(operand.number == 0), operand.bits)
    return Word.wrap(-operand.number, operand.bits) if op is Operator.MINUS else operand


def _fold_words(op: Operator, left: int, right: int, bits: int) -> Word | None:
    if compare := arithmetic.COMPARISONS.get(op):
        return Word(int(compare(left, right)), bits)
    number = arithmetic.fold_integers(op, left, right)
    return None if number is None else Word.wrap(number, bits)
