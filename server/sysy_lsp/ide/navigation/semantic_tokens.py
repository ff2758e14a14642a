"""How to colour each name. Keywords, numbers and comments are left to the editor's own grammar."""

from enum import Enum, IntFlag, auto
from typing import NamedTuple

from sysy_compiler.semantics.symbols import CheckedItem, FunctionSymbol, GlobalSymbol
from sysy_lsp.ide.navigation.occurrences import Role, occurrences_in


class TokenType(Enum):
    FUNCTION = "function"
    PARAMETER = "parameter"
    VARIABLE = "variable"


class TokenModifier(IntFlag):
    DECLARATION = auto()
    CONSTANT = auto()
    GLOBAL = auto()
    WRITTEN = auto()
    RUNTIME = auto()


class Token(NamedTuple):
    start: int
    length: int
    token_type: TokenType
    modifiers: int


def tokens_in(checked: CheckedItem) -> list[Token]:
    """Return the tokens in order, at the item's offsets. An undeclared name has no token."""
    declaration, constant, global_, written, runtime = map(int, TokenModifier)  # plain numbers combine faster
    tokens = []
    for start, name, _, role, symbol, declared_at in occurrences_in(checked):
        if symbol is None:
            continue
        modifiers = declaration if declared_at == start else written if role is Role.WRITE else 0
        if isinstance(symbol, FunctionSymbol):
            token_type, modifiers = TokenType.FUNCTION, modifiers | runtime * symbol.is_runtime
        elif isinstance(symbol, GlobalSymbol):
            token_type, modifiers = TokenType.VARIABLE, modifiers | global_ | constant * symbol.is_const
        else:
            token_type = TokenType.PARAMETER if symbol.is_parameter else TokenType.VARIABLE
            modifiers |= constant * symbol.is_const
        tokens.append(Token(start, len(name), token_type, modifiers))
    return tokens
