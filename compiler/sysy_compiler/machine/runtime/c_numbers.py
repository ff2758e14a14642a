"""Write and read numbers as the GNU C library's `printf` and `scanf` do."""

import math
import re
import struct
from collections.abc import Callable, Iterator

from sysy_compiler.target.immediates import signed

_CONVERSION = re.compile(r"%([-+ #0'I]*)(\*|[0-9]*)(?:\.(\*|[0-9]*))?(hh|ll|[hlLqjzt]|)(.?)", re.DOTALL)
_WIDTHS = {"hh": 8, "h": 16, "": 32}
_INT_MAX = (1 << 31) - 1
_FRACTION_DIGITS = 13

_SIGN, _INFINITY, _NAN = 0x80000000, 0x7F800000, 0x7FC00000
_SPACES, _DIGITS, _HEX_DIGITS = map(frozenset, (b" \t\n\v\f\r", b"0123456789", b"0123456789abcdefABCDEF"))
_SIGNS = frozenset(b"+-")
_LOWER_CASE = 0x20

Peek = Callable[[], int]
Advance = Callable[[], object]


def format_hex_float(value: float) -> bytes:
    """What `%a` prints."""
    return _real(value, "a", "", 0, None).encode()


class _Arguments:
    """The words that follow the format, from `a1` on."""

    def __init__(self, words: Iterator[int], word_bits: int) -> None:
        self.word_bits = word_bits
        self._words = words
        self._register = 1

    def take(self, bits: int) -> int:
        """A value that is wider than a word takes two, the first in an even register or stack slot."""
        if bits <= self.word_bits:
            self._register += 1
            return next(self._words, 0) % (1 << self.word_bits)
        if self._register % 2:
            self.take(self.word_bits)
        return self.take(self.word_bits) | self.take(self.word_bits) << self.word_bits


def printf(format: bytes, words: Iterator[int], word_bits: int = 64) -> bytes:
    """Format the arguments in these words, each of which is a register or a stack slot.

    SysY has no strings to point at, so `%n` stores nothing, and `%s` prints only `(null)`, for zero.
    """
    text, pieces, done = format.partition(b"\0")[0].decode("latin-1"), [], 0
    arguments = _Arguments(words, word_bits)
    for match in _CONVERSION.finditer(text):
        pieces.append(text[done : match.start()])
        done = match.end()
        converted = _convert(match, arguments)
        if converted is None:
            break
        pieces.append(converted)
    else:
        pieces.append(text[done:])
    return "".join(pieces).encode("latin-1")


def _convert(match: re.Match[str], arguments: _Arguments) -> str | None:
    """None is an error, at which printing stops."""
    flags, written_width, written_precision, length, kind = match.groups()
    width = _count(written_width, arguments)
    if width < 0:
        flags, width = flags + "-", -width
    precision = None if written_precision is None else _count(written_precision, arguments)
    if precision is not None and precision < 0:
        precision = None
    if not kind or max(width, precision or 0) > _INT_MAX:
        return None
    if kind == "%":
        return "%"
    if kind not in "diuoxXbBpcsnaAeEfFgG":
        return _unknown(kind, flags, width, precision)
    is_long = kind in "aAeEfFgG" or length in ("ll", "L", "q", "j")
    size = 64 if is_long else arguments.word_bits
    word = arguments.take(size)
    if kind in "aAeEfFgG":
        return _real(struct.unpack("<d", struct.pack("<Q", word))[0], kind, flags, width, precision)
    if kind == "n":
        return ""
    if kind == "c":
        return _pad("", chr(word & 0xFF), flags, width, False)
    if kind == "s":
        shown = word == 0 and (precision is None or precision >= len("(null)"))
        return _pad("", "(null)" if shown else "", flags, width, False)
    if kind == "p" and word == 0:
        return _pad("", "(nil)", flags, width, False)
    bits = size if kind == "p" else _WIDTHS.get(length, size)
    return _integer(signed(word, bits) if kind in "di" else word % (1 << bits), kind, flags, width, precision)


def _count(written: str, arguments: _Arguments) -> int:
    """A width or a precision. Eleven digits are enough to tell that it is too large."""
    return signed(arguments.take(32), 32) if written == "*" else int(written.lstrip("0")[:11] or 0)


def _unknown(kind: str, flags: str, width: int, precision: int | None) -> str:
    """A conversion that means nothing is printed back, in a standard spelling."""
    dropped = " " * ("+" in flags) + "0" * ("-" in flags)
    kept = "".join(flag for flag in "#'+ -0I" if flag in flags and flag not in dropped)
    return f"%{kept}{width or ''}{'' if precision is None else f'.{precision}'}{kind}"


def _sign(negative: bool, flags: str) -> str:
    return "-" if negative else "+" if "+" in flags else " " if " " in flags else ""


def _pad(prefix: str, digits: str, flags: str, width: int, may_zero: bool) -> str:
    if "-" in flags:
        return (prefix + digits).ljust(width)
    if may_zero and "0" in flags:
        return prefix + digits.rjust(width - len(prefix), "0")
    return (prefix + digits).rjust(width)


def _integer(value: int, kind: str, flags: str, width: int, precision: int | None) -> str:
    prefix = _sign(value < 0, flags) if kind in "dip" else ""
    if kind == "p":
        kind, flags = "x", flags + "#"
    base = "d" if kind in "diu" else "b" if kind == "B" else kind
    digits = (format(abs(value), base) if value else "").rjust(1 if precision is None else precision, "0")
    if "#" in flags and kind == "o" and not digits.startswith("0"):
        digits = "0" + digits
    elif "#" in flags and kind in "xXbB" and value:
        prefix += "0" + kind
    return _pad(prefix, digits, flags, width, precision is None)


def _real(value: float, kind: str, flags: str, width: int, precision: int | None) -> str:
    prefix, finite = _sign(math.copysign(1, value) < 0, flags), math.isfinite(value)
    if not finite:
        digits = str(abs(value))
    elif kind in "aA":
        prefix, digits = prefix + "0x", _hex_digits(abs(value), precision, "#" in flags)
    else:
        digits = format(abs(value), f"{'#' * ('#' in flags)}.{6 if precision is None else precision}{kind}")
    text = _pad(prefix, digits, flags, width, finite)
    return text.upper() if kind.isupper() else text


def _hex_digits(value: float, precision: int | None, keep_point: bool) -> str:
    mantissa, _, exponent = value.hex()[2:].partition("p")
    whole, _, fraction = mantissa.partition(".")
    if precision is None:
        fraction = fraction.rstrip("0")
    elif precision < _FRACTION_DIGITS:
        unit = 16 ** (_FRACTION_DIGITS - precision)
        kept, rest = divmod(int(whole + fraction, 16), unit)
        # A tie goes to the even digit. A carry can make the leading digit 2.
        rounded = f"{kept + (2 * rest + kept % 2 > unit):0{precision + 1}x}"
        whole, fraction = rounded[0], rounded[1:]
    else:
        fraction = fraction.ljust(precision, "0")
    return f"{whole}{'.' if fraction or keep_point else ''}{fraction}p{exponent}"


def scan_float(peek: Peek, advance: Advance) -> int | None:
    """The bits of the float that `scanf("%a")` reads, or None if it reads none.

    `peek` gives the next byte, or -1 at the end. What was read stays read, as `1e+` does in `1e+x`.
    """
    while peek() in _SPACES:
        advance()
    sign = _SIGN if _take_one(_SIGNS, peek, advance) == "-" else 0
    first = peek() | _LOWER_CASE
    if first == ord("n"):
        return sign | _NAN if _take_word(b"nan", peek, advance) else None
    if first == ord("i"):
        spelt = _take_word(b"inf", peek, advance)
        if spelt and peek() | _LOWER_CASE == ord("i"):
            spelt = _take_word(b"inity", peek, advance)
        return sign | _INFINITY if spelt else None
    value = _scan_magnitude(peek, advance)
    return None if value is None else sign | _float_bits(value)


def _scan_magnitude(peek: Peek, advance: Advance) -> float | None:
    """A double that rounds to the same float as the text does."""
    whole = _take_one(b"0", peek, advance)
    is_hex = bool(whole and _take_one(b"xX", peek, advance))
    digits = _HEX_DIGITS if is_hex else _DIGITS
    whole = ("" if is_hex else whole) + _take_all(digits, peek, advance)
    point = _take_one(b".", peek, advance)
    fraction = _take_all(digits, peek, advance)
    if not whole and not fraction:
        # Of `0x.`, the zero is a number.
        return 0.0 if is_hex and point else None
    exponent = 0
    if _take_one(b"pP" if is_hex else b"eE", peek, advance):
        sign = _take_one(_SIGNS, peek, advance)
        exponent = int(sign + "0" + _take_all(_DIGITS, peek, advance).lstrip("0")[:12])
    if is_hex:
        return _from_binary(int(whole + fraction, 16), exponent - 4 * len(fraction))
    return _from_decimal(f"{whole}.{fraction}e{exponent}")


def _take_one(choices: bytes | frozenset[int], peek: Peek, advance: Advance) -> str:
    byte = peek()
    if byte < 0 or byte not in choices:
        return ""
    advance()
    return chr(byte)


def _take_all(choices: frozenset[int], peek: Peek, advance: Advance) -> str:
    taken = bytearray()
    while (byte := peek()) in choices:
        taken.append(byte)
        advance()
    return taken.decode()


def _take_word(word: bytes, peek: Peek, advance: Advance) -> bool:
    """The first byte that differs is taken too."""
    for letter in word:
        byte = peek()
        if byte >= 0:
            advance()
        if byte | _LOWER_CASE != letter:
            return False
    return True


def _from_binary(mantissa: int, exponent: int) -> float:
    excess = max(mantissa.bit_length() - 53, 0)
    # The last bit remembers those dropped, so that no false tie arises.
    kept = mantissa >> excess | (mantissa % (1 << excess) != 0)
    return math.ldexp(kept, max(-400, min(exponent + excess, 400)))


def _from_decimal(text: str) -> float:
    value = float(text)
    below, above = math.nextafter(value, 0), math.nextafter(value, math.inf)
    if _float_bits(below) == _float_bits(above) or value / math.ulp(value) % 2:
        return value
    # A tie between two floats, which is an even double. The text may be a little to one side of it.
    from decimal import Decimal

    written, rounded = Decimal(text), Decimal(value)
    return below if written < rounded else above if written > rounded else value


def _float_bits(value: float) -> int:
    try:
        return int.from_bytes(struct.pack("<f", value), "little")
    except OverflowError:
        return _INFINITY
