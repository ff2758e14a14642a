"""What an item declares: globals, or a function with its parameters and locals."""

from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple

from sysy_compiler.semantics.symbols import CheckedItem, FunctionSymbol
from sysy_compiler.syntax.tree import Declarator, FunctionDefinition, Parameter
from sysy_compiler.syntax.walk import name_span


class SymbolKind(Enum):
    FUNCTION = auto()
    VARIABLE = auto()
    CONSTANT = auto()


class Entry(NamedTuple):
    """Its offsets count from the start of the item."""

    name: str
    kind: SymbolKind
    detail: str
    start: int
    end: int
    name_start: int
    children: Sequence["Entry"] = ()


def outline_of(checked: CheckedItem) -> list[Entry]:
    tree, variables = checked.parsed.tree, []
    for node in checked.parsed.nodes:
        if (type(node) is Declarator or type(node) is Parameter) and node.name:
            symbol = checked.symbols.get(node.id)
            if symbol is not None and not isinstance(symbol, FunctionSymbol):
                kind = SymbolKind.CONSTANT if symbol.is_const else SymbolKind.VARIABLE
                name_start, name_end = name_span(node)
                end = max(node.end, name_end)
                variables.append(Entry(node.name, kind, str(symbol.type), node.start, end, name_start))
    variables.sort(key=lambda entry: entry.start)
    if not isinstance(tree, FunctionDefinition) or not tree.name:
        return variables
    function = checked.symbols[tree.id]
    assert isinstance(function, FunctionSymbol)
    listed = "…" if function.parameters is None else ", ".join(map(str, function.parameters))
    detail = f"{tree.result.value} ({listed})"
    return [Entry(tree.name, SymbolKind.FUNCTION, detail, tree.start, tree.end, tree.name_start, variables)]
