"""How to colour each name. Keywords, numbers and comments are left to the editor's own grammar."""

from enum import Enum, IntFlag, auto
from typing import NamedTuple

from sysy_compiler.semantics.symbols import CheckedItem, FunctionSymbol, GlobalSymbol
from sysy_lsp.ide.navigation.occurrences import Role, occurrences_in


class Colour(Enum):
    FUNCTION = auto()
    PARAMETER = auto()
    VARIABLE = auto()


class Trait(IntFlag):
    DECLARATION = auto()
    CONSTANT = auto()
    GLOBAL = auto()
    WRITTEN = auto()
    RUNTIME = auto()


class Token(NamedTuple):
    start: int
    length: int
    colour: Colour
    traits: int


def tokens_in(checked: CheckedItem) -> list[Token]:
    """In order, at the item's offsets. A name that finds nothing has none."""
    declaration, constant, global_, written, runtime = map(int, Trait)  # plain numbers combine faster
    tokens = []
    for start, name, _, role, symbol, declared_at in occurrences_in(checked):
        if symbol is None:
            continue
        traits = declaration if declared_at == start else written if role is Role.WRITE else 0
        if isinstance(symbol, FunctionSymbol):
            colour, traits = Colour.FUNCTION, traits | runtime * symbol.is_runtime
        elif isinstance(symbol, GlobalSymbol):
            colour, traits = Colour.VARIABLE, traits | global_ | constant * symbol.is_const
        else:
            colour = Colour.PARAMETER if symbol.is_parameter else Colour.VARIABLE
            traits |= constant * symbol.is_const
        tokens.append(Token(start, len(name), colour, traits))
    return tokens
