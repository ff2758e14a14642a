"""The assembler's names for a program's functions and data."""

import re

from sysy_compiler.target.registers import NUMBERS

_TAKEN = re.compile(r"[xfv]\d+|fp|_sysy_\w*")
_MACRO = re.compile(r"\b(?:linux|unix|_[A-Z_]\w*)\b")
"""What the C preprocessor may define when it reads a `.S` file. A dot ends a word for it."""


def user_label(name: str) -> str:
    """The user's own name, unless the assembler would take it for a register or the runtime's, or the
    preprocessor for a macro."""
    if name in NUMBERS or _TAKEN.fullmatch(name):
        return f"{name}.sy"
    return _MACRO.sub(r"sy_\g<0>.sy", name)


def symbol_label(symbol: str, function: str) -> str:
    """The label of an LLVM global, as `function` refers to it."""
    kind, _, name = symbol.partition(".")
    if kind == "var" or (kind == "fn" and name.isidentifier()):
        return user_label(name)
    words = _MACRO.sub(r"sy_\g<0>.sy", re.sub(r"[^A-Za-z0-9_]", ".", symbol))
    return f".L{function}.data.{words}"
