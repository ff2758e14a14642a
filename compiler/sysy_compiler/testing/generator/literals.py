"""Constants, leaning to those at which an instruction's encoding or an algorithm changes."""

from dataclasses import replace
from random import Random

from sysy_compiler.testing.generator.draft import Draft
from sysy_compiler.testing.generator.terms import INT_MAX, INT_MIN, Term, integer, negate, real

_EDGES = (
    *(INT_MIN, INT_MIN + 1, INT_MAX, INT_MAX - 1, 0x7FFFF800, 0x7FFFF7FF, 0x7FFFF000),
    *(2047, 2048, -2048, -2049, 4095, 4096, 255, 65535, 65536, 0x55555555, 0x12345800),
)
_DIVISORS = (1, 3, 5, 6, 7, 9, 10, 11, 12, 13, 14, 25, 100, 641, 1000, 10007, 998244353, 1000000007)
_REALS = ("0.5", "1.0", "2.0", ".25", "3.", "0.1", "1e-3", "1.5e2", "03.14", "0x1.8p1", "0x.AP-3", "0.999")


def int_value(random: Random) -> int:
    match random.randrange(10):
        case 0:
            return random.choice(_EDGES)
        case 1:
            return random.randint(INT_MIN, INT_MAX)
        case 2:
            return random.choice((1, -1)) * ((1 << random.randint(1, 30)) + random.randint(-1, 1))
        case 3 | 4:
            return random.randint(-300, 3000)
        case _:
            return random.randint(-3, 12)


def int_literal(draft: Draft) -> Term:
    random = draft.random
    term = integer(int_value(random))
    if term.low > 7 and not draft.is_beihang and random.random() < 0.2:
        return replace(term, text=random.choice((f"0x{term.low:x}", f"0X{term.low:X}", f"0{term.low:o}")))
    return term


def divisor(random: Random) -> Term:
    """Any constant but 0 and -1."""
    match random.randrange(8):
        case 0 | 1:
            value = 1 << random.randint(1, random.choice((4, 30)))
        case 2:
            value = random.choice(_EDGES)
        case 3:
            value = random.randint(2, 1 << random.randint(2, 30))
        case _:
            value = random.choice(_DIVISORS)
    return integer(-value if value > 1 and random.random() < 0.2 else value)


def float_literal(random: Random) -> Term:
    # Never zero: gcc folds `0.0 - i` to `-i`, which has the wrong sign when `i` is 0.
    text = random.choice(_REALS) if random.random() < 0.5 else f"{random.randint(1, 4000) / 100}"
    return negate(real(text)) if random.random() < 0.25 else real(text)


def literal(draft: Draft, is_float: bool) -> Term:
    return float_literal(draft.random) if is_float else int_literal(draft)
