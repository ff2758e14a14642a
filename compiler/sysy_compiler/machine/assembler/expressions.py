"""Parse an expression by precedence climbing, and fold what is already known.

    4 * 2 + table    →    Operation("+", 8, "table")

What still holds a name is evaluated by the linker, when labels have addresses.
"""

from __future__ import annotations

import operator
import re
from collections.abc import Callable
from typing import Protocol

from sysy_compiler.diagnostics.message import Message
from sysy_compiler.machine.assembler.errors import StatementError, shown
from sysy_compiler.machine.assembler.literals import integer, unescape
from sysy_compiler.machine.assembler.statements import CHARACTER, STRING
from sysy_compiler.target.immediates import signed


class Operation:
    __slots__ = ("left", "right", "sign")

    def __init__(self, sign: str, left: Expression, right: Expression) -> None:
        self.sign, self.left, self.right = sign, left, right


Expression = int | str | Operation
"""A string is the name of a symbol."""


class Scope(Protocol):
    def look_up(self, name: str) -> Expression: ...

    def distance(self, start: str, end: str) -> int | None:
        """Between two labels, if nothing can change it any more."""


def _divide(a: int, b: int) -> int:
    if b == 0:
        raise StatementError(Message("this expression divides by zero"))
    return abs(a) // abs(b) * (-1 if (a < 0) != (b < 0) else 1)


# The precedences are those of GNU as, not of C. A true comparison is -1, and `>>` shifts in zeros.
_OPERATORS: dict[str, tuple[int, Callable[[int, int], int]]] = {
    "*": (6, operator.mul),
    "/": (6, _divide),
    "%": (6, lambda a, b: a - b * _divide(a, b)),
    "<<": (6, lambda a, b: a << b if 0 <= b < 64 else 0),
    ">>": (6, lambda a, b: a % (1 << 64) >> b if 0 <= b < 64 else 0),
    "|": (5, operator.or_),
    "&": (5, operator.and_),
    "^": (5, operator.xor),
    "+": (4, operator.add),
    "-": (4, operator.sub),
    "==": (3, lambda a, b: -(a == b)),
    "!=": (3, lambda a, b: -(a != b)),
    "<>": (3, lambda a, b: -(a != b)),
    "<": (3, lambda a, b: -(a < b)),
    "<=": (3, lambda a, b: -(a <= b)),
    ">": (3, lambda a, b: -(a > b)),
    ">=": (3, lambda a, b: -(a >= b)),
    "&&": (2, lambda a, b: bool(a and b)),
    "||": (1, lambda a, b: bool(a or b)),
}
_DECIMAL = re.compile(r"0|-?[1-9][0-9]{0,17}")
_WORD = re.compile(r"[\w.$]+")
_TOKEN = rf"[\w.$]+|{STRING}|{CHARACTER}|<<|>>|<>|[<>=!]=|&&|\|\||\S"


def parse(text: str, scope: Scope) -> Expression:
    # Nearly every operand is a decimal number or a name.
    if _DECIMAL.fullmatch(text):
        return int(text)
    if _WORD.fullmatch(text):
        return _word(text, scope)
    parser = _Parser(text, scope)
    expression = parser.binary(1)
    parser.expect("")
    return expression


def constant(text: str, scope: Scope) -> int:
    value = parse(text, scope)
    if not isinstance(value, int):
        raise StatementError(Message("`{text}` is not a number that is known on this line", text=shown(text)))
    return value


def evaluate(expression: Expression, value_of: Callable[[str], int]) -> int:
    if isinstance(expression, str):
        return value_of(expression)
    if isinstance(expression, int):
        return expression
    return _apply(expression.sign, evaluate(expression.left, value_of), evaluate(expression.right, value_of))


def _apply(sign: str, left: int, right: int) -> int:
    return signed(_OPERATORS[sign][1](left, right), 64)


def _word(word: str, scope: Scope) -> Expression:
    is_local_label = word[-1] in "bf" and word[:-1].isdecimal()
    return integer(word) if word[0].isdecimal() and not is_local_label else scope.look_up(word)


class _Parser:
    def __init__(self, text: str, scope: Scope) -> None:
        self._text, self._scope = text, scope
        # The next token is the last. An empty one marks the end.
        self._tokens: list[str] = ["", *reversed(re.findall(_TOKEN, text))]

    def binary(self, least: int) -> Expression:
        left = self._unary()
        while (sign := self._tokens[-1]) in _OPERATORS and (precedence := _OPERATORS[sign][0]) >= least:
            self._tokens.pop()
            left = self._fold(sign, left, self.binary(precedence + 1))
        return left

    def expect(self, token: str) -> None:
        if self._tokens.pop() != token:
            raise self._error()

    def _unary(self) -> Expression:
        match token := self._tokens.pop():
            case "(":
                inner = self.binary(1)
                self.expect(")")
                return inner
            case "+":
                return self._unary()
            case "-":
                return self._fold("-", 0, self._unary())
            case "~":
                return self._fold("^", -1, self._unary())
            case "!":
                return self._fold("&", 1, self._fold("==", 0, self._unary()))
        if _WORD.match(token):
            return _word(token, self._scope)
        if len(token) > 2 and token[0] == '"':
            return self._scope.look_up(token[1:-1])
        if len(token) > 1 and token[0] == "'":
            return unescape(token[1:])[0]
        raise self._error()

    def _fold(self, sign: str, left: Expression, right: Expression) -> Expression:
        if isinstance(left, int) and isinstance(right, int):
            return _apply(sign, left, right)
        if sign == "-" and isinstance(left, str) and isinstance(right, str):
            distance = self._scope.distance(right, left)
            if distance is not None:
                return distance
        return Operation(sign, left, right)

    def _error(self) -> StatementError:
        if not self._text:
            return StatementError(Message("an operand is missing"))
        return StatementError(Message("`{text}` is not a valid expression", text=shown(self._text)))
