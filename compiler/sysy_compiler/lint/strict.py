"""Find what this compiler accepts beyond the SysY 2022 definition.

The definition's grammar has comparisons and logic only at the top of a condition: parentheses,
subscripts and arguments hold sums. It allows `!` anywhere within a condition.
"""

from collections.abc import Iterator
from dataclasses import replace

from sysy_compiler.diagnostics.diagnostic import Diagnostic, Rule
from sysy_compiler.diagnostics.message import Message
from sysy_compiler.semantics.initialisers import lay_out
from sysy_compiler.semantics.symbols import CheckedItem, FunctionSymbol
from sysy_compiler.semantics.values import FLOAT_TYPE
from sysy_compiler.syntax import tree
from sysy_compiler.syntax.compound import COMPOUND_ASSIGNMENT
from sysy_compiler.syntax.tree import Node, Operator, Scalar
from sysy_compiler.syntax.walk import children

NOT_STANDARD = Rule(
    "not-standard",
    what="In strict mode only: the program uses something that the SysY 2022 definition lacks.",
    why="A conforming compiler may reject it.",
    example="int main() {\n    return getint() > 0;\n}\n",
    fixed="int main() {\n    if (getint() > 0) return 1;\n    return 0;\n}\n",
)


def extensions(item: CheckedItem) -> list[Diagnostic]:
    """The item must have no errors."""
    parsed = item.parsed
    found = [
        replace(each, rule=NOT_STANDARD) for each in parsed.diagnostics if each.rule is COMPOUND_ASSIGNMENT
    ]
    if parsed.tree is not None:
        found += _operators(parsed.tree)
    for node in parsed.nodes:
        if type(node) is tree.Call:
            found += _arguments(item, node)
        elif type(node) is tree.Declarator and isinstance(node.initialiser, tree.InitialiserList):
            found += _initialiser(item, node, node.initialiser)
    return list(dict.fromkeys(found))


def _lacks(node: Node, message: Message) -> Diagnostic:
    return Diagnostic(NOT_STANDARD, node.start, node.end, message)


def _operators(root: Node) -> Iterator[Diagnostic]:
    """Only the outermost operator of an offending expression is reported."""
    pending = [(root, False, False)]
    while pending:
        node, in_condition, at_top = pending.pop()
        if type(node) is tree.Binary and node.operator not in tree.ARITHMETIC:
            sign = node.operator.value
            if at_top:
                pending += (node.left, True, True), (node.right, True, True)
            elif in_condition:
                message = Message(
                    "SysY 2022 has no `{sign}` within parentheses or brackets; flatten the condition",
                    sign=sign,
                )
                yield _lacks(node, message)
            else:
                message = Message("SysY 2022 has `{sign}` only in conditions; test it with `if`", sign=sign)
                yield _lacks(node, message)
        elif type(node) is tree.Unary and node.operator is Operator.NOT and not in_condition:
            yield _lacks(node, Message("SysY 2022 has `!` only in conditions; test it with `if`"))
        else:
            condition = node.condition if isinstance(node, tree.If | tree.Loop) else None
            pending += [(c, in_condition or c is condition, c is condition) for c in children(node)]


def _arguments(item: CheckedItem, call: tree.Call) -> Iterator[Diagnostic]:
    callee = item.symbols[call.id]
    if isinstance(callee, FunctionSymbol) and callee.is_runtime:
        for argument in call.arguments:
            if argument.id in item.types and len(item.types[argument.id].dimensions) > 1:
                message = Message(
                    "SysY 2022 gives `{name}` an array of one dimension; pass a row", name=call.name
                )
                yield _lacks(argument, message)


def _initialiser(
    item: CheckedItem, node: tree.Declarator, whole: tree.InitialiserList
) -> Iterator[Diagnostic]:
    if node.id not in item.layouts:
        return
    symbol = item.variable(node)
    dimensions = [size or 0 for size in symbol.type.dimensions]
    layout = lay_out(whole, dimensions)
    for braces in layout.scalars:
        yield _lacks(braces, Message("SysY 2022 has no braces round a single value; leave them out"))
    if dimensions and symbol.type.base is Scalar.INT:
        for _, element in layout.placed:
            if item.types.get(element.id) is FLOAT_TYPE:
                message = Message(
                    "SysY 2022 has no `float` in the initialiser of an `int` array; write an `int`"
                )
                yield _lacks(element, message)
