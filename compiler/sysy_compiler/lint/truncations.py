"""Find where a `float` is converted to an `int`, and the constants that no `int` can hold."""

from collections.abc import Iterator

from sysy_compiler.diagnostics.diagnostic import Diagnostic, WarningRule
from sysy_compiler.diagnostics.message import Message
from sysy_compiler.semantics.arithmetic import format_const
from sysy_compiler.semantics.initialisers import leaves
from sysy_compiler.semantics.symbols import CheckedItem, FunctionSymbol
from sysy_compiler.semantics.values import CHAR_TYPE, FLOAT_TYPE, INT_TYPE
from sysy_compiler.syntax import tree
from sysy_compiler.syntax.tree import Expression, Scalar
from sysy_compiler.syntax.walk import ungrouped

FLOAT_OUT_OF_RANGE = WarningRule(
    "float-out-of-range",
    what="A constant `float` is converted to `int`, but is too large, too small or not a number.",
    why="The result is undefined, and differs from one compiler to another.",
    example="int main() {\n    putint(1e10);\n    return 0;\n}\n",
    fixed="int main() {\n    putfloat(1e10);\n    return 0;\n}\n",
)

_INTEGERS = (Scalar.INT, Scalar.CHAR)


def truncations(item: CheckedItem) -> list[Expression]:
    """The `float` expressions that become an `int`, without their parentheses."""
    if FLOAT_TYPE not in item.types.values():
        return []
    return [ungrouped(node) for node in _wanted_as_int(item) if item.types.get(node.id) is FLOAT_TYPE]


def _wanted_as_int(item: CheckedItem) -> Iterator[Expression]:
    root = item.parsed.tree
    returns_int = isinstance(root, tree.FunctionDefinition) and root.result in _INTEGERS
    for node in item.parsed.nodes:
        if type(node) is tree.Assignment and item.variable(node.target).type.base in _INTEGERS:
            yield node.value
        elif type(node) is tree.Declaration and node.base in _INTEGERS:
            yield from leaves([each.initialiser for each in node.declarators if each.initialiser])
        elif type(node) is tree.Return and node.value and returns_int:
            yield node.value
        elif type(node) is tree.Call and isinstance(function := item.symbols[node.id], FunctionSymbol):
            pairs = zip(node.arguments, function.parameters or (), strict=False)
            yield from (argument for argument, parameter in pairs if parameter in (INT_TYPE, CHAR_TYPE))


def constants_beyond_int(item: CheckedItem) -> Iterator[Diagnostic]:
    for node in truncations(item):
        constant = item.constants.get(node.id)
        if constant is not None and not -(2**31) <= constant.value < 2**31:
            message = Message(
                "{code} is converted to `int`, but no `int` can hold {value}",
                code=item.quote(node),
                value=format_const(constant),
            )
            yield Diagnostic(FLOAT_OUT_OF_RANGE, node.start, node.end, message)
