"""Find the assignments and initialisers whose value is not live after them."""

from collections.abc import Iterator

from sysy_compiler.diagnostics import lint_rules as rules
from sysy_compiler.diagnostics.diagnostic import Diagnostic
from sysy_compiler.semantics.symbols import CheckedItem, LocalSymbol, Symbol
from sysy_compiler.syntax.tree import Assignment, Declarator, InitialiserList, Node
from sysy_compiler.tuples.liveness import Liveness


def dead_stores(item: CheckedItem, liveness: Liveness, excused: set[Symbol]) -> Iterator[Diagnostic]:
    """`excused` are the variables whose dead stores another warning explains."""
    function, nodes = liveness.graph.function, item.parsed.nodes
    for number, (start, end) in function.statements.items():
        if start == end or function.quads[end - 1] in liveness.needed:
            continue
        node = nodes[number]
        place: Node
        if type(node) is Assignment:
            symbol, place = item.symbols[node.target.id], node
        elif type(node) is Declarator and node.initialiser and not _is_zero(item, node.initialiser):
            symbol, place = item.symbols[number], node.initialiser
        else:
            continue
        if type(symbol) is LocalSymbol and not (
            symbol.type.dimensions or symbol.is_const or symbol in excused
        ):
            message = f"this value of `{symbol.name}` is never read"
            yield Diagnostic(rules.DEAD_STORE, place.start, place.end, message)


def _is_zero(item: CheckedItem, initialiser: Node) -> bool:
    """Starting every variable at zero is a habit, and no mistake."""
    if isinstance(initialiser, InitialiserList):
        return all(_is_zero(item, each) for each in initialiser.elements)
    constant = item.constants.get(initialiser.id)
    return constant is not None and not constant.bits
