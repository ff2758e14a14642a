"""The values of numbers as they are written."""

import math
from collections.abc import Callable
from functools import lru_cache
from typing import TypeVar

from sysy_compiler.semantics.arithmetic import make_float, make_int
from sysy_compiler.semantics.values import Const

T = TypeVar("T")

_MOST_DIGITS = 11  # of a 32-bit number, in octal
_LONGEST_CACHED = 40


def _cached(read: Callable[[str], T]) -> Callable[[str], T]:
    """Only short literals are kept, so the bound on entries is a bound on bytes too."""
    remembered = lru_cache(maxsize=4096)(read)
    return lambda text: remembered(text) if len(text) <= _LONGEST_CACHED else read(text)


@_cached
def read_int(text: str) -> Const | None:
    """Literals up to 32 bits wrap. None for a larger one."""
    base = 16 if text[:2] in ("0x", "0X") else 8 if text[0] == "0" else 10
    digits = text.lstrip("0xX") or "0"
    if len(digits) > _MOST_DIGITS:
        return None
    number = int(digits, base)
    return make_int(number) if number < 2**32 else None


@_cached
def read_float(text: str) -> Const:
    """Rounded once. Going through a double would move a number just beside a tie onto it."""
    is_hexadecimal = text[:2] in ("0x", "0X")
    try:
        double = float.fromhex(text) if is_hexadecimal else float(text)
    except OverflowError:
        double = math.inf
    below, above = make_float(math.nextafter(double, 0)), make_float(math.nextafter(double, math.inf))
    if below == above:
        return below

    from decimal import Decimal  # Slow to import, and hardly ever needed.

    tie = (below.value + min(above.value, 2.0**128)) / 2
    if is_hexadecimal:
        digits, _, exponent = text[2:].lower().partition("p")
        whole, _, fraction = digits.partition(".")
        shift = int(Decimal(exponent or 0)) - 4 * len(fraction)
        numerator, denominator = tie.as_integer_ratio()
        excess = (int(whole + fraction, 16) * denominator << max(shift, 0)) - (numerator << max(-shift, 0))
    else:
        excess = int(Decimal(text).compare(Decimal(tie)))
    return below if excess < 0 else above if excess > 0 else make_float(tie)
