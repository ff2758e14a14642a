"""`c_numbers` against the GNU C library of this machine."""

import ctypes
import math
import platform
import random
import struct
from decimal import Decimal

import pytest

from sysy_compiler.machine.runtime.c_numbers import format_hex_float, printf, scan_float

EDGES = [0, 1, 2, 0x7FFFFF, 0x800000, 0x3F800000, 0x3FC00000, 0x7F7FFFFF, 0x7F800000, 0x7FC00000]


@pytest.fixture(scope="module")
def libc():
    if platform.libc_ver()[0] != "glibc":
        pytest.skip("needs glibc")
    library = ctypes.CDLL("libc.so.6")
    library.fmemopen.restype = ctypes.c_void_p
    library.ftell.restype = ctypes.c_long
    return library


def c_printf(libc, format, *arguments):
    buffer = ctypes.create_string_buffer(4096)
    typed = [
        ctypes.c_double(each) if isinstance(each, float) else ctypes.c_uint64(each) for each in arguments
    ]
    count = libc.snprintf(buffer, ctypes.c_size_t(len(buffer)), format, *typed)
    return buffer.value if count < 0 else buffer.raw[:count]


def our_printf(format, *arguments):
    words = [
        struct.unpack("<Q", struct.pack("<d", each))[0] if isinstance(each, float) else each % 2**64
        for each in arguments
    ]
    return printf(format, iter(words))


def c_scan(libc, text):
    """The bits, or None, and how many bytes were read."""
    stream, bits = ctypes.c_void_p(libc.fmemopen(text, ctypes.c_size_t(len(text)), b"r")), ctypes.c_uint32()
    found = libc.fscanf(stream, b"%a", ctypes.byref(bits))
    position = libc.ftell(stream)
    libc.fclose(stream)
    return bits.value if found == 1 else None, position


def our_scan(text):
    rest = list(text[::-1])
    return scan_float(lambda: rest[-1] if rest else -1, rest.pop), len(text) - len(rest)


def as_float(bits):
    return struct.unpack("<f", struct.pack("<I", bits))[0]


def any_float(chance):
    magnitude = chance.choice(
        [chance.choice(EDGES), chance.getrandbits(31), chance.getrandbits(chance.randint(1, 23))]
    )
    return as_float(magnitude | chance.getrandbits(1) << 31)


def any_double(chance):
    bits = chance.getrandbits(chance.choice([64, 52, 8]))
    anything = struct.unpack("<d", struct.pack("<Q", bits))[0]
    return chance.choice(
        [any_float(chance), anything, chance.randint(-4000, 4000) / chance.choice([1, 16, 1000])]
    )


def test_putfloat(libc):
    chance = random.Random(1)
    for value in [*map(as_float, EDGES), *(any_float(chance) for _ in range(5000))]:
        assert format_hex_float(value) == c_printf(libc, b"%a", value)


def any_conversion(chance):
    kind = chance.choice("diuoxXcpaAeEfFgG%")
    flags = "".join(chance.choices("-+ #0'", k=chance.choice([0, 0, 1, 2, 4])))
    width = chance.choice(["", "", "*", str(chance.randint(1, 30))])
    precision = chance.choice(["", "", ".", ".*", f".{chance.randint(0, 20)}"])
    arguments = [chance.randint(-20, 20) for _ in range((width + precision).count("*"))]
    length = ""
    if kind in "aAeEfFgG":
        length = chance.choice(["", "l"])
        arguments.append(any_double(chance))
    elif kind != "%":
        length = "" if kind in "cp" else chance.choice(["", "", "", "hh", "h", "l", "ll", "j", "z", "t"])
        arguments.append(chance.choice([0, -1, -(2**31), chance.getrandbits(chance.randint(1, 64))]))
    return f"%{flags}{width}{precision}{length}{kind}", arguments


def test_putf(libc):
    chance = random.Random(2)
    for _ in range(10_000):
        conversions = [any_conversion(chance) for _ in range(chance.randint(1, 3))]
        format = "".join(chance.choice(["", " ", "\n", "中"]) + text for text, _ in conversions).encode()
        arguments = [argument for _, each in conversions for argument in each]
        assert our_printf(format, *arguments) == c_printf(libc, format, *arguments), (format, arguments)


@pytest.mark.parametrize(
    "format", [b"", b"a\0%d", b"%y%d", b"%0-+ #8.3y|%d", b"% 05!", b"%s|%8s|%.3s|", b"a%99999999999d%d"]
)
def test_putf_with_an_odd_format(libc, format):
    assert our_printf(format, 0, 0, 0) == c_printf(libc, format, 0, 0, 0)


def test_putf_follows_no_pointer_and_takes_missing_arguments_as_zero():
    assert our_printf(b"[%s%n] %d %d", 0x1000, 0x1000, 7) == b"[] 7 0"


def near_a_tie(chance):
    """Halfway between two floats, or off it by less than a double can show."""
    bits = chance.choice([chance.choice(EDGES[:-2]), chance.randrange(0x7F800000), chance.getrandbits(20)])
    tie = (as_float(bits) + min(as_float(bits + 1), 2.0**128)) / 2
    tie = chance.choice([tie, tie, tie, math.nextafter(tie, 0), math.nextafter(tie, math.inf)])
    nudge = chance.choice([-1, 0, 1])
    if chance.getrandbits(1):
        numerator, denominator = tie.as_integer_ratio()
        return f"{(numerator << 80) + nudge:#x}p{-79 - denominator.bit_length()}"
    _, digits, exponent = Decimal(tie).as_tuple()
    return f"{int(''.join(map(str, digits))) * 10**30 + nudge}e{exponent - 30}"


def any_number(chance):
    value = any_double(chance)
    text = chance.choice([value.hex(), repr(value), f"{value:.{chance.randint(0, 12)}e}", f"{value:f}"])
    return chance.choice(["", " ", "\r\n\t", "+"]) + chance.choice([text, text.upper()])


def test_getfloat(libc):
    chance = random.Random(3)
    for _ in range(6000):
        number = chance.choice([any_number, near_a_tie])(chance)
        text = (number + chance.choice(["", " 1", "\n", ",", "x"])).encode()
        assert our_scan(text) == c_scan(libc, text), text


def test_getfloat_on_very_long_numbers(libc):
    zeros, nines = b"0" * 5000, b"9" * 5000
    for start, mark in (b"", b"e"), (b"0x", b"p"):
        for number in (nines, b"." + zeros + b"1", b"1", b"0", b"16777217." + zeros + b"1"):
            for exponent in (b"0", b"5000", b"-5000", b"20000", b"-20000", nines, b"-" + nines, zeros + b"1"):
                text = start + number + mark + exponent
                assert our_scan(text) == c_scan(libc, text), (start, number[:20], exponent[:20])


def test_getfloat_on_malformed_and_unfinished_text(libc):
    if c_scan(libc, b"1e+x")[0] is None or c_scan(libc, b"nan()")[1] > 3:
        pytest.skip("needs a glibc that reads `1e+` as 1 and stops after `nan`, as 2.36 does")
    chance = random.Random(4)
    pieces = [
        *"0019..+-eEpPxXaf \n\0(ÿ",
        "0x",
        "0x",
        "inf",
        "INF",
        "inity",
        "in",
        "i",
        "nan",
        "NaN",
        "na",
        "n",
    ]
    texts = ["".join(chance.choices(pieces, k=chance.randint(1, 6))) for _ in range(15_000)]
    for whole in " -infinity", "+nan", "-0x1.8p+10", "+12.5e-3", "0x.8", ".5":
        texts += [whole[:end] for end in range(len(whole) + 1)]
    for text in map(str.encode, texts):
        assert our_scan(text) == c_scan(libc, text), text
