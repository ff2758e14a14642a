"""Source text of expressions, with bounds on their values."""

import math
from dataclasses import dataclass
from enum import IntEnum

INT_MIN, INT_MAX = -(2**31), 2**31 - 1
STORED_FLOAT = 1000
"""No float variable, element, argument or result is larger than this."""
FINITE_FLOAT = 10**30
"""No intermediate float is larger than this."""


class Binding(IntEnum):
    SUM = 1
    PRODUCT = 2
    UNARY = 3
    ATOM = 4


@dataclass(frozen=True, slots=True)
class Term:
    text: str
    is_float: bool = False
    low: int = INT_MIN
    high: int = INT_MAX
    binding: Binding = Binding.ATOM
    wraps: bool = False
    """The `+ - *` at its top may overflow, which a subscript's must not."""

    def __str__(self) -> str:
        return self.text

    @property
    def magnitude(self) -> int:
        return max(-self.low, self.high)

    def bound_at(self, binding: Binding) -> str:
        return self.text if self.binding >= binding else f"({self.text})"


def type_name(is_float: bool) -> str:
    return "float" if is_float else "int"


def stored(text: str, is_float: bool) -> Term:
    """A value of which only the type is known."""
    return Term(text, True, -STORED_FLOAT, STORED_FLOAT) if is_float else Term(text)


def integer(value: int) -> Term:
    # C++ would read 2147483648 as a long.
    text = "(-2147483647 - 1)" if value == INT_MIN else str(value)
    return Term(text, False, value, value, Binding.UNARY if value < 0 else Binding.ATOM)


def real(text: str) -> Term:
    """A float literal without a sign."""
    size = math.ceil(float.fromhex(text) if text.startswith("0x") else float(text))
    return Term(text, True, -size, size)


def negate(term: Term) -> Term:
    text = f"-{term.bound_at(Binding.ATOM)}"
    if not term.is_float and term.low == INT_MIN:
        return Term(text, binding=Binding.UNARY, wraps=True)
    return Term(text, term.is_float, -term.high, -term.low, Binding.UNARY, term.wraps)


def binary(left: Term, operator: str, right: Term | int) -> Term:
    """Join two terms. A divisor must be safe, and at least 1 in size if the division is of floats."""
    if isinstance(right, int):
        right = integer(right)
    binding = Binding.SUM if operator in "+-" else Binding.PRODUCT
    text = f"{left.bound_at(binding)} {operator} {right.bound_at(Binding(binding + 1))}"
    low, high = _bounds(left, operator, right)
    if left.is_float or right.is_float:
        size = left.magnitude if operator == "/" else max(-low, high)
        return Term(text, True, -size, size, binding)
    if operator in "/%":
        return Term(text, False, max(low, INT_MIN), min(high, INT_MAX), binding)
    if low < INT_MIN or high > INT_MAX:
        return Term(text, binding=binding, wraps=True)
    return Term(text, False, low, high, binding, left.wraps or right.wraps)


def _bounds(left: Term, operator: str, right: Term) -> tuple[int, int]:
    match operator:
        case "+":
            return left.low + right.low, left.high + right.high
        case "-":
            return left.low - right.high, left.high - right.low
        case "*":
            corners = [a * b for a in (left.low, left.high) for b in (right.low, right.high)]
            return min(corners), max(corners)
        case "/" if right.low > 0:
            return -(max(-left.low, 0) // right.low), max(left.high, 0) // right.low
        case "/":
            return -left.magnitude, left.magnitude
        case _:
            largest = right.magnitude - 1
            return max(min(left.low, 0), -largest), min(max(left.high, 0), largest)


def within(term: Term, low: int, high: int) -> Term:
    """Bring an int into a small range, in a form that is fit to be a subscript."""
    if low <= term.low and term.high <= high and not term.wraps:
        return term
    count = high - low + 1
    if term.low < 0:
        term = binary(binary(term, "%", count), "+", count)
    term = binary(term, "%", count)
    return binary(term, "+", low) if low else term


def storable(term: Term, is_float: bool) -> Term:
    """Make a term fit a variable of the given type; `tame` is in every program."""
    limit = STORED_FLOAT if is_float else INT_MAX // 2
    if term.magnitude <= limit or not (is_float or term.is_float):
        return term
    return stored(f"tame({term})", True)


def as_int(term: Term) -> Term:
    """Convert within an expression, where SysY has no cast; `whole` is in every program."""
    if not term.is_float:
        return term
    return Term(f"whole({storable(term, False)})")
