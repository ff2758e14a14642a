"""Find the assignments and initialisers whose value is not live after them."""

from collections.abc import Iterator
from itertools import islice

from sysy_compiler.diagnostics.diagnostic import Diagnostic, Related, WarningRule
from sysy_compiler.diagnostics.message import Message
from sysy_compiler.semantics.initialisers import leaves
from sysy_compiler.semantics.symbols import CheckedItem, LocalSymbol, Symbol
from sysy_compiler.syntax.tree import (
    Assignment,
    Declarator,
    Expression,
    For,
    If,
    InitialiserList,
    Node,
    While,
)
from sysy_compiler.syntax.walk import descendants
from sysy_compiler.tuples.as_written import AsWritten

DEAD_STORE = WarningRule(
    "dead-store",
    what="A local scalar is given a value that nothing reads. An initialiser of zero is let pass.",
    why="On every path the variable is assigned again, or ends, before it is read. "
    "A constant condition goes only one way, so a read under `if (DEBUG)` does not count while `DEBUG` is 0.",
    example="int main() {\n    int n = getint();\n    n = 2;\n    return n;\n}\n",
    fixed="int main() {\n    int n = getint();\n    n = n * 2;\n    return n;\n}\n",
    marks_dead_code=True,
)

_MOST_NOTES = 3


def dead_stores(item: CheckedItem, written: AsWritten, excused: set[Symbol]) -> Iterator[Diagnostic]:
    """`excused` are the variables whose dead stores another warning explains."""
    function, nodes = written.function, item.parsed.nodes
    for number, (start, end) in function.statements.items():
        if start == end or function.quads[end - 1] in written.liveness.needed:
            continue
        node = nodes[number]
        place: Node
        if type(node) is Assignment:
            symbol, place = item.symbols[node.target.id], node
        elif type(node) is Declarator and node.initialiser and not _is_zero(item, node.initialiser):
            symbol, place = item.symbols[number], node.initialiser
        else:
            continue
        if type(symbol) is not LocalSymbol or symbol.type.dimensions or symbol.is_const or symbol in excused:
            continue
        if symbol.static:
            continue
        name = symbol.name
        note = Message("this reads `{name}`, but a constant condition keeps the read from running", name=name)
        reads = islice(reads_that_never_run(item, written, symbol), _MOST_NOTES)
        related = tuple(Related(read.start, read.end, note) for read in reads)
        message = Message("this value of `{name}` is never read", name=name)
        if related:
            message = Message("this value of `{name}` is never read by code that can run", name=name)
        yield Diagnostic(DEAD_STORE, place.start, place.end, message, related)


def reads_that_never_run(item: CheckedItem, written: AsWritten, symbol: LocalSymbol) -> Iterator[Node]:
    """The pieces of source that read the variable where control never comes, as under `if (DEBUG)`."""
    quads = written.unreached_reads.get(written.function.declared[symbol.node], [])
    for number in dict.fromkeys(quad.node for quad in quads):
        node = item.parsed.nodes[number]
        place = node.condition if isinstance(node, If | While | For) and node.condition else node
        # The tuple may read another local of this name, since the two share a variable.
        if any(item.symbols.get(each.id) is symbol for each in (place, *descendants(place))):
            yield place


def _is_zero(item: CheckedItem, initialiser: Expression | InitialiserList) -> bool:
    """Starting every variable at zero is a habit, and no mistake."""
    constants = (item.constants.get(each.id) for each in leaves([initialiser]))
    return all(constant is not None and not constant.bits for constant in constants)
