"""The assembler's names for a program's functions and data."""

import re

from sysy_compiler.target.registers import NUMBERS

_TAKEN = re.compile(r"[xfv]\d+|fp|_sysy_\w*")


def user_label(name: str) -> str:
    """The user's own name, unless the assembler would take it for a register or the runtime's."""
    return f"{name}.sy" if name in NUMBERS or _TAKEN.fullmatch(name) else name


def symbol_label(symbol: str, function: str) -> str:
    """The label of an LLVM global, as `function` refers to it."""
    kind, _, name = symbol.partition(".")
    if kind in ("fn", "var") and name.isidentifier():
        return user_label(name)
    return f".L{function}.data.{re.sub(r'[^A-Za-z0-9_]', '.', symbol)}"
