"""Find constant subscripts and literals that are out of range."""

import math
import re
from collections.abc import Iterator

from sysy_compiler.diagnostics.diagnostic import Diagnostic, WarningRule
from sysy_compiler.diagnostics.message import Message, plural
from sysy_compiler.semantics.symbols import CheckedItem
from sysy_compiler.syntax.tree import Access, FloatLiteral, IntLiteral, Operator, Unary
from sysy_compiler.syntax.walk import ungrouped

SUBSCRIPT_OUT_OF_RANGE = WarningRule(
    "subscript-out-of-range",
    what="A constant subscript lies outside its dimension.",
    why="Subscripts run from 0 to one less than the dimension. Any other is undefined.",
    example="int a[4];\nint main() {\n    return a[4];\n}\n",
    fixed="int a[4];\nint main() {\n    return a[3];\n}\n",
)
LITERAL_OUT_OF_RANGE = WarningRule(
    "literal-out-of-range",
    what="A decimal integer wraps to a negative number, or a float becomes infinity or zero.",
    why="Both types have 32 bits. Hexadecimal and octal integers are taken as bit patterns, and let pass.",
    example="int main() {\n    putfloat(3000000000);\n    return 0;\n}\n",
    fixed="int main() {\n    putfloat(3e9);\n    return 0;\n}\n",
)

_NOT_ZERO = re.compile(r"0[xX][0.]*[1-9a-fA-F]|[0.]*[1-9]")
_INT_DIGITS = 10


def out_of_range(item: CheckedItem) -> list[Diagnostic]:
    found: list[Diagnostic] = []
    wrapped: list[IntLiteral] = []
    for node in item.parsed.nodes:
        if type(node) is Access:
            if node.subscripts:
                found += _subscripts(item, node)
        elif type(node) is IntLiteral:
            if len(node.text) == _INT_DIGITS and node.text[0] != "0" and item.constants[node.id].bits < 0:
                wrapped.append(node)
        elif type(node) is FloatLiteral:
            found += _float(item, node)
    if wrapped:
        found += _integers(item, wrapped)
    return list(dict.fromkeys(found))  # `a[9] += 1` holds its target twice.


def _subscripts(item: CheckedItem, node: Access) -> Iterator[Diagnostic]:
    type_ = item.variable(node).type
    for subscript, size in zip(node.subscripts, type_.dimensions, strict=False):
        constant = item.constants.get(subscript.id)
        if constant is None or size is None or size < 0 or 0 <= constant.bits < size:
            continue
        # As in C, the row just past the end may be passed, so long as nothing reads it.
        if constant.bits == size and subscript is node.subscripts[-1] and item.types[node.id].dimensions:
            continue
        room = plural("it has {count} place here", "it has {count} places here", size)
        if size > 1:
            room = Message("it must be from 0 to {last}", last=size - 1)
        message = Message(
            "subscript {value} is outside `{name}`, of type `{type}`; {room}",
            value=constant.bits,
            name=node.name,
            type=type_,
            room=room,
        )
        yield Diagnostic(SUBSCRIPT_OUT_OF_RANGE, subscript.start, subscript.end, message)


def _integers(item: CheckedItem, wrapped: list[IntLiteral]) -> Iterator[Diagnostic]:
    negated = {
        ungrouped(node.operand)
        for node in item.parsed.nodes
        if type(node) is Unary and node.operator is Operator.MINUS
    }
    for node in wrapped:
        bits = item.constants[node.id].bits
        if bits != -(2**31) or node not in negated:
            message = Message(
                "`{text}` is more than the largest `int`, 2147483647, and wraps to {bits}",
                text=node.text,
                bits=bits,
            )
            yield Diagnostic(LITERAL_OUT_OF_RANGE, node.start, node.end, message)


def _float(item: CheckedItem, node: FloatLiteral) -> Iterator[Diagnostic]:
    value = item.constants[node.id].value
    if math.isinf(value) or (not value and _NOT_ZERO.match(node.text)):
        code = item.quote(node)
        message = Message("{code} is too small for a `float`, and becomes 0", code=code)
        if value:
            message = Message("{code} is too large for a `float`, and becomes infinity", code=code)
        yield Diagnostic(LITERAL_OUT_OF_RANGE, node.start, node.end, message)
