"""The routines that other compilers' code calls, on both targets."""

import struct

import pytest

from support.libraries import needs_unicorn
from sysy_compiler.machine import launch
from sysy_compiler.target.immediates import signed
from sysy_compiler.target.machines import Target

pytestmark = needs_unicorn


def output(body, target, data="", stdin=b""):
    text = f"main:; mv s0, ra; {body}; jr s0; .data; {data}".replace(";", "\n")
    outcome = launch.run(text, stdin, True, 120, False, target)
    assert outcome.finding is None, str(outcome.finding.message)
    return outcome.stdout.decode()


def bits_of(number):
    return struct.unpack("<q", struct.pack("<d", number))[0]


def passing(target, *longs):
    """Put 64-bit values in the first argument registers."""
    words = longs if target is Target.RV64 else [signed(n >> shift, 32) for n in longs for shift in (0, 32)]
    return ";".join(f"li a{index}, {word}" for index, word in enumerate(words))


@pytest.mark.parametrize("target", Target)
def test_memory_routines_and_the_courses_names(target):
    show = "la a0, text; call putstr; li a0, 32; call _sysy_putch"
    body = f"""
        la a1, text; addi a0, a1, 2; li a2, 11; call memmove; {show}
        la a0, text; addi a1, a0, 3; li a2, 11; call memmove; {show}
        la a0, text + 1; li a1, 256 + '-'; li a2, 10; call memset; {show}
        la a0, text; la a1, other; li a2, 9; call memcpy; call putstr
        call starttime; call _sysy_getint; call _sysy_putint; call getchar; call putch; call stoptime"""
    data = 'text: .string "abcdefghijklmn"; other: .string "0123456789"'
    assert output(body, target, data, b"-2147483648!") == (
        "ababcdefghijkn bcdefghijknjkn b----------jkn 012345678--jkn-2147483648!"
    )


def test_on_rv32_a_variadic_double_takes_an_aligned_pair():
    high = {n: bits_of(n) >> 32 for n in (1.5, 2.5, 3.5)}
    body = f"""
        addi sp, sp, -32; la a0, format; li a2, 0; li a3, {high[1.5]}; li a4, -4; li a6, 0; li a7, {high[2.5]}
        li t0, 5; sw t0, 0(sp); sw zero, 8(sp); li t0, {high[3.5]}; sw t0, 12(sp); call putf"""
    assert output(body, Target.RV32, 'format: .string "%g %ld %g %d %g"') == "1.5 -4 2.5 5 3.5"


@pytest.mark.parametrize("target", Target)
def test_libgcc(target):
    one, two, nan = bits_of(1.0), bits_of(2.0), bits_of(float("nan"))
    longs = [
        ("__divdi3", (-(7 << 40), 2 << 40), -3),
        ("__moddi3", (-(7 << 40), 2 << 40), -(1 << 40)),
        ("__udivdi3", (-1, 1 << 32), 2**32 - 1),
        ("__muldi3", (3 << 31, -5), -15 << 31),
        ("__subdf3", (one, two), bits_of(-1.0)),
        ("__divdf3", (one, bits_of(3.0)), bits_of(1 / 3)),
        ("__floatsidf", (-7,), bits_of(-7.0)),
    ]
    if target is Target.RV32:
        longs += [
            ("__ashldi3", (3, 40), 3 << 40),
            ("__ashrdi3", (-1 << 40, 39), -2),
            ("__lshrdi3", (-1, 62), 3),
        ]
    ints = [
        ("__fixdfsi", (bits_of(-2.75),), -2),
        ("__unorddf2", (one, nan), 1),
        *[("__ltdf2", (one, b), sign) for b, sign in ((two, -1), (one, 0), (0, 1), (nan, 1))],
        *[("__gtdf2", (one, b), sign) for b, sign in ((two, -1), (one, 0), (0, 1), (nan, -1))],
    ]
    move = "mv a1, a0" if target is Target.RV64 else "mv a2, a0; mv a3, a1"
    body = [
        f"{passing(target, *given)}; call {name}; {move}; la a0, long; call putf" for name, given, _ in longs
    ]
    body += [
        f"{passing(target, *given)}; call {name}; mv a1, a0; la a0, int; call putf" for name, given, _ in ints
    ]
    printed = output(";".join(body), target, 'long: .string "%lld "; int: .string "%d "')
    assert list(map(int, printed.split())) == [result for _, _, result in longs + ints]
