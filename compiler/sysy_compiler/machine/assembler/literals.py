"""Numbers and strings, as GNU as writes them."""

import re

from sysy_compiler.diagnostics.message import Message
from sysy_compiler.machine.assembler.errors import StatementError, shown
from sysy_compiler.machine.assembler.statements import STRING
from sysy_compiler.target.immediates import signed

_BASES = {"0x": 16, "0b": 2}
_ESCAPES = {b"a": 7, b"b": 8, b"t": 9, b"n": 10, b"v": 11, b"f": 12, b"r": 13}


def integer(text: str) -> int:
    """As in C, a leading zero means octal. All numbers have 64 bits and a sign."""
    try:
        value = int(text, _BASES.get(text[:2].lower(), 8 if text[0] == "0" else 10))
    except ValueError:
        raise StatementError(Message("`{text}` is not an integer", text=shown(text))) from None
    if value >> 64:
        raise StatementError(Message("{value} does not fit in {bits} bits", value=shown(text), bits=64))
    return signed(value, 64)


def real(text: str, size: int) -> bytes:
    """The nearest float of four or eight bytes."""
    import struct

    digits = re.sub(r"^0[fFdD]", "", text)
    try:
        value = float(digits)
        return struct.pack("<d", value) if size == 8 else struct.pack("<f", _round_to_odd(digits, value))
    except ValueError:
        raise StatementError(Message("`{text}` is not a decimal number", text=shown(text))) from None
    except OverflowError:
        raise StatementError(Message("{text} is too large for a float", text=shown(text))) from None


def _round_to_odd(digits: str, nearest: float) -> float:
    """Of the two doubles around a number, the odd one. Rounding that to a float never meets a false tie."""
    import math
    from decimal import Decimal

    if not math.isfinite(nearest) or nearest == 0 or nearest / math.ulp(nearest) % 2:
        return nearest
    side = Decimal(digits).compare(Decimal(nearest))
    return math.nextafter(nearest, math.copysign(math.inf, side)) if side else nearest


def strings(text: str) -> bytes:
    """Strings that stand side by side are joined."""
    if not re.fullmatch(rf"(?:{STRING}\s*)+", text):
        raise StatementError(Message("`{text}` is not a string between double quotes", text=shown(text)))
    return b"".join(unescape(each[1:-1]) for each in re.findall(STRING, text))


def unescape(text: str) -> bytes:
    def meaning(escape: re.Match[bytes]) -> bytes:
        octal, hexadecimal, other = escape.groups()
        code = _ESCAPES.get(other, other[0]) if other else int(octal or hexadecimal, 8 if octal else 16)
        return bytes([code & 0xFF])

    return re.sub(
        rb"\\(?:([0-7]{1,3})|[xX]([0-9a-fA-F]+)|(.))", meaning, text.encode(errors="surrogateescape")
    )
