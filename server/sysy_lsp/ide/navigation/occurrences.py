"""Each place in one item where a name is written."""

from enum import Enum, auto
from typing import NamedTuple

from sysy_compiler.semantics.runtime import is_input
from sysy_compiler.semantics.symbols import CheckedItem, FunctionSymbol, LocalSymbol, Symbol
from sysy_compiler.syntax.tree import Access, Assignment, Call, Declarator
from sysy_compiler.syntax.walk import name_span, ungrouped


class Role(Enum):
    MENTION = auto()
    """A function's name, or a declaration that stores nothing."""
    READ = auto()
    WRITE = auto()


class Occurrence(NamedTuple):
    start: int
    name: str
    is_function: bool
    role: Role
    symbol: Symbol | None
    """None if the name finds nothing."""
    declared_at: int | None
    """The start of its declaration's name, if that is in this item."""

    @property
    def end(self) -> int:
        return self.start + len(self.name)

    @property
    def is_declaration(self) -> bool:
        return self.declared_at == self.start


def occurrences_in(checked: CheckedItem) -> list[Occurrence]:
    """Return them in order, and each once, though the tree of `a[i] += b` holds `a[i]` twice."""
    nodes, text, written = checked.parsed.nodes, checked.parsed.text, _written(checked)
    named: dict[int, tuple[int, str, Symbol | None]] = {
        each.use.start: (each.use.id, each.use.name, None) for each in checked.unresolved
    }
    for number, found in checked.symbols.items():
        node = nodes[number]
        start = node.start if type(node) is Access or type(node) is Call else name_span(node)[0]
        named[start] = number, found.name, found
    own: dict[str, int] = {}
    occurrences = []
    for start in sorted(named):
        number, name, symbol = named[start]
        if not name or not text.startswith(name, start):  # made up by error recovery
            continue
        node = nodes[number]
        if type(node) is Access:
            role = Role.WRITE if start in written else Role.READ
        elif type(node) is Call:
            role = Role.MENTION
        else:
            role = Role.WRITE if type(node) is Declarator and node.initialiser else Role.MENTION
            if type(symbol) is not LocalSymbol:
                own[name] = start
        if type(symbol) is LocalSymbol:
            declared_at: int | None = name_span(nodes[symbol.node])[0]
        else:
            declared_at = own.get(name) if symbol else None
        is_function = type(node) is Call or type(symbol) is FunctionSymbol
        occurrences.append(Occurrence(start, name, is_function, role, symbol, declared_at))
    return occurrences


def _written(checked: CheckedItem) -> set[int]:
    """Return the starts of assignments' targets, and of the arrays that the runtime library fills."""
    starts = set()
    for node in checked.parsed.nodes:
        if type(node) is Assignment:
            starts.add(node.target.start)
        elif type(node) is Call and node.arguments:
            function = checked.symbols.get(node.id)
            if isinstance(function, FunctionSymbol) and is_input(function):
                starts.add(ungrouped(node.arguments[0]).start)
    return starts
