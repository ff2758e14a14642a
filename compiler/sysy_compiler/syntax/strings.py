"""The bytes that a string or character literal stands for."""

import re

from sysy_compiler.diagnostics.diagnostic import Diagnostic, rule_in_main
from sysy_compiler.diagnostics.message import Message

INVALID_ESCAPE = rule_in_main(
    "invalid-escape",
    what="A backslash in a string begins no escape of C's, or one whose value is too large.",
    why="There is no character to print for it.",
    example='putf("a\\qb");',
    fixed='putf("a\\\\qb");',
)

_ESCAPE = re.compile(r"\\([0-7]{1,3}|x[0-9a-fA-F]+|u[0-9a-fA-F]{4}|U[0-9a-fA-F]{8}|\r\n|.)", re.DOTALL)
_SIMPLE = dict(zip("abfnrtv\\'\"?", "\a\b\f\n\r\t\v\\'\"?", strict=True)) | {"\n": "", "\r": "", "\r\n": ""}


def decode_string(literal: str, start: int, diagnostics: list[Diagnostic]) -> bytes:
    """`literal` has its quotes and stands at `start`. Bad escapes are reported and left out."""
    value = bytearray()
    done = 1
    for match in _ESCAPE.finditer(literal):
        value += literal[done : match.start()].encode(errors="replace")
        done = match.end()
        try:
            value += _escaped(match[1])
        except (ValueError, OverflowError):
            text = match[0][:12]
            message = Message(
                "`{text}` stands for no character; for a backslash itself, write `\\\\`", text=text
            )
            diagnostics.append(Diagnostic(INVALID_ESCAPE, start + match.start(), start + done, message))
    return bytes(value + literal[done:-1].encode(errors="replace"))


def decode_character(literal: str) -> int | None:
    """The code of `'a'` or `'\\n'`. None unless the quotes hold exactly one byte."""
    bad_escapes: list[Diagnostic] = []
    value = decode_string(literal, 0, bad_escapes)
    return value[0] if len(value) == 1 and not bad_escapes else None


def _escaped(escape: str) -> bytes:
    if escape in _SIMPLE:
        return _SIMPLE[escape].encode()
    if escape[0] in "uU":
        return chr(int(escape[1:], 16)).encode()
    return bytes([int(escape[1:], 16) if escape[0] == "x" else int(escape, 8)])
