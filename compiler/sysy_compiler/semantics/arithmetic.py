"""Arithmetic on constants, bit for bit as RISC-V does it: `int` wraps, `float` is single precision."""

import math
import operator
import struct
from collections.abc import Callable

from sysy_compiler.semantics.values import Const
from sysy_compiler.syntax.tree import Operator, Scalar

_INT, _FLOAT = Scalar.INT, Scalar.FLOAT
_SINGLE, _WORD = struct.Struct("<f"), struct.Struct("<i")
_INT_MIN, _INT_MAX = -(2**31), 2**31 - 1
_INFINITY_BITS = 0x7F800000
_CANONICAL_NAN = Const(_FLOAT, 0x7FC00000)

CHAR_VALUES = 256
"""A `char` keeps the low 8 bits of a value, unsigned. As a constant it is an `int`."""

ZERO, ONE, FLOAT_ZERO = Const(_INT, 0), Const(_INT, 1), Const(_FLOAT, 0)

COMPARISONS: dict[Operator, Callable[[float, float], bool]] = {
    Operator.LESS: operator.lt,
    Operator.LESS_EQUAL: operator.le,
    Operator.MORE: operator.gt,
    Operator.MORE_EQUAL: operator.ge,
    Operator.EQUAL: operator.eq,
    Operator.NOT_EQUAL: operator.ne,
    Operator.AND: lambda a, b: a != 0 and b != 0,
    Operator.OR: lambda a, b: a != 0 or b != 0,
}
_OPERATIONS = {Operator.PLUS: operator.add, Operator.MINUS: operator.sub, Operator.TIMES: operator.mul}


def make_int(number: int) -> Const:
    """The low 32 bits of `number`."""
    return Const(_INT, ((number - _INT_MIN) & 0xFFFFFFFF) + _INT_MIN)


def make_float(number: float) -> Const:
    """The nearest single-precision number, ties to even."""
    if math.isnan(number):
        return _CANONICAL_NAN
    try:
        return Const(_FLOAT, _WORD.unpack(_SINGLE.pack(number))[0])
    except OverflowError:
        return Const(_FLOAT, _INFINITY_BITS if number > 0 else _INFINITY_BITS + _INT_MIN)


def is_true(constant: Const) -> bool:
    return (constant.bits if constant.type is _INT else constant.bits & _INT_MAX) != 0


def convert(constant: Const, to: Scalar) -> Const:
    if constant.type is to:
        return constant
    if to is Scalar.CHAR:
        return Const(_INT, convert(constant, _INT).bits % CHAR_VALUES)
    if to is _FLOAT:
        return make_float(float(constant.bits))
    # fcvt.w.s saturates, and takes NaN to the greatest int.
    number = constant.value
    return Const(_INT, _INT_MAX if math.isnan(number) else int(max(_INT_MIN, min(_INT_MAX, number))))


def fold_unary(op: Operator, operand: Const) -> Const:
    if op is Operator.NOT:
        return ZERO if is_true(operand) else ONE
    if op is Operator.PLUS:
        return operand
    return make_int(-operand.bits) if operand.type is _INT else Const(_FLOAT, operand.bits ^ _INT_MIN)


def fold_binary(op: Operator, left: Const, right: Const) -> Const | None:
    """Mixed operands are converted first. None for an `int` divided by zero, or `%` of a `float`."""
    if left.type is not right.type:
        left, right = convert(left, _FLOAT), convert(right, _FLOAT)
    if compare := COMPARISONS.get(op):
        return ONE if compare(left.value, right.value) else ZERO
    if left.type is _INT:
        number = fold_integers(op, left.bits, right.bits)
        return None if number is None else make_int(number)
    return _fold_floats(op, left.value, right.value)


def fold_integers(op: Operator, a: int, b: int) -> int | None:
    """`+`, `-`, `*`, `/` or `%`, before the result is cut to a width. None for a division by zero."""
    if op in _OPERATIONS:
        result: int = _OPERATIONS[op](a, b)
        return result
    if b == 0:
        return None
    quotient = abs(a) // abs(b) * (1 if (a < 0) == (b < 0) else -1)
    return quotient if op is Operator.DIVIDE else a - quotient * b


def _fold_floats(op: Operator, a: float, b: float) -> Const | None:
    # A double has over twice a single's digits, so rounding twice gives what rounding once would.
    if op in _OPERATIONS:
        return make_float(_OPERATIONS[op](a, b))
    if op is Operator.DIVIDE:
        return make_float(a / b if b != 0 else a * math.copysign(math.inf, b))
    return None


def format_const(constant: Const) -> str:
    """A short decimal that reads back as the same constant. A `float` never looks like an `int`."""
    number = constant.value
    if constant.type is _FLOAT and math.isfinite(number):
        for digits in range(1, 10):
            short = float(f"{number:.{digits}g}")
            if make_float(short) == constant:
                return repr(short)
    return repr(number)
