"""Find the locals that nothing reads, and the top-level names that an item uses."""

from typing import NamedTuple

from sysy_compiler.diagnostics.diagnostic import Diagnostic, WarningRule
from sysy_compiler.diagnostics.message import Message
from sysy_compiler.semantics.symbols import CheckedItem, LocalSymbol
from sysy_compiler.syntax.tree import Access, Assignment, Call, FunctionDefinition
from sysy_compiler.syntax.walk import name_span

UNUSED_VARIABLE = WarningRule(
    "unused-variable",
    what="A local is never read, or a global is never mentioned.",
    why="It is left over, or another name was written in its place.",
    example="int main() {\n    int spare;\n    return 0;\n}\n",
    fixed="int main() {\n    return 0;\n}\n",
    marks_dead_code=True,
)
UNUSED_PARAMETER = WarningRule(
    "unused-parameter",
    what="A function never reads one of its parameters.",
    why="Its callers work out a value for nothing.",
    example="int add(int a, int b) { return a + a; }\nint main() { return add(1, 2); }\n",
    fixed="int add(int a, int b) { return a + b; }\nint main() { return add(1, 2); }\n",
    marks_dead_code=True,
)


class Usage(NamedTuple):
    top_level: set[str]
    """A function's calls of itself do not count."""
    unread: list[LocalSymbol]
    warnings: list[Diagnostic]


def find_usage(item: CheckedItem) -> Usage:
    nodes, tree = item.parsed.nodes, item.parsed.tree
    targets = {node.target.id for node in nodes if type(node) is Assignment}
    top_level: set[str] = set()
    declared: list[LocalSymbol] = []
    read: set[LocalSymbol] = set()
    written: set[LocalSymbol] = set()
    for number, symbol in item.symbols.items():
        if type(symbol) is not LocalSymbol:
            if type(nodes[number]) in (Access, Call):
                top_level.add(symbol.name)
        elif symbol.node == number:
            declared.append(symbol)
        elif number in targets and not (symbol.is_parameter and symbol.type.dimensions):
            written.add(symbol)
        else:
            read.add(symbol)
    if isinstance(tree, FunctionDefinition):
        top_level.discard(tree.name)
    unread = [symbol for symbol in declared if symbol not in read]
    return Usage(top_level, unread, [_warning(item, symbol, symbol in written) for symbol in unread])


def _warning(item: CheckedItem, symbol: LocalSymbol, is_written: bool) -> Diagnostic:
    span = name_span(item.parsed.nodes[symbol.node])
    message = Message("`{name}` is never used", name=symbol.name)
    if is_written:
        message = Message("`{name}` is assigned but never read", name=symbol.name)
    if symbol.is_parameter:
        return Diagnostic(UNUSED_PARAMETER, *span, Message("the parameter {unused}", unused=message))
    return Diagnostic(UNUSED_VARIABLE, *span, message)


def reads_in(item: CheckedItem) -> list[Access]:
    """Every use of a variable but as the target of an assignment."""
    nodes = item.parsed.nodes
    targets = {node.target for node in nodes if type(node) is Assignment}
    return [node for node in nodes if type(node) is Access and node not in targets]
