"""Loops over the digits of numbers of either sign: a dividend shrinks, or a divisor runs through powers."""

from random import Random

_VALUES = (0, 1, -1, 6, -7, 1000, -99999, 123456789, 2**31 - 1, 1 - 2**31)


def write_digits(random: Random) -> str:
    """`int digits(int zero)` returns a checksum. It needs 0, from a place where no compiler can see that."""
    lines = ["int digits(int zero) {", "    int s = 1, x, y, p, i;"]
    for _ in range(random.randint(2, 3)):
        x, y = random.choices(_VALUES, k=2)
        lines.append(f"    x = zero + {x}; y = zero + {y}; i = zero + {random.randint(-3, 3)};")
        lines += [f"    {_loop(random)}", "    s = s * 3 + x + y + p + i;"]
    return "\n".join([*lines, "    return s;", "}", ""])


def _loop(random: Random) -> str:
    base = random.choice((2, 2, 4, 10, 16))
    shrinking = f"s = s * 3 + x % {base} + y % 2; x = x / {base}; y = y / 2;"
    growing = f"s = s * 3 + x / p % {base};"
    start, test, work = random.choice(
        (
            ("1", "x", shrinking),
            ("1", "x || y", shrinking),
            ("1", f"i < {random.choice((0, 9, 32))}", shrinking),
            ("1", "i < 9", "s = s * 3 + i % 4 + i / 2;"),
            # A near miss: this dividend changes its sign.
            ("1", "i < 9", "s = s * 3 + x % 2; x = x / 2 - 5;"),
            ("1", f"p < {random.choice((1, 50, 10**8))}", f"{growing} p = p * {base};"),
            ("1", "i < 4", f"{growing} p = {base} * p;"),
            # The divisor wraps, so the loop outlasts its powers.
            ("1", "i < 25", f"{growing} p = p * 7;"),
            (random.choice(("4096", "1000000")), "p", f"{growing} p = p / {base};"),
        )
    )
    leaving = random.choice(("", "", "if (s % 5 == 0) continue;", "if (s % 11 == 0) break;"))
    return f"p = {start}; while ({test}) {{ {work} i = i + 1; {leaving} s = s + 1; }}"
