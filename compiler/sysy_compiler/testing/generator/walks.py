"""Loops for the back end: subscripts that wrap, counters that are read after the loop, and short choices."""

from random import Random

_SIZE = 96
_HUGE = (1 << 30, 1 << 28, 1234567891, (1 << 31) - 1)


def write_walks(random: Random) -> str:
    """`int walks(int zero)` returns a checksum. It needs 0, from a place where no compiler can see that."""
    lines = [f"int walked[{_SIZE}];", "int walks(int zero) {", "    int i = 0, s = 1, t = 0, at, far;"]
    lines.append(f"    while (i < {_SIZE}) {{ walked[i] = i * i % 23 - 9; i = i + 1; }}")
    for _ in range(random.randint(2, 4)):
        lines += [f"    {line}" for line in _walk(random)]
    lines.append(f"    i = 0; while (i < {_SIZE}) {{ s = s * 3 + walked[i]; i = i + 1; }}")
    return "\n".join([*lines, "    return s + t;", "}", ""])


def _walk(random: Random) -> list[str]:
    huge, step, trips = random.choice(_HUGE), random.choice((1, 1, 2, 3, -1, -2)), random.randint(0, 13)
    start = random.choice((0, 5, huge - 50))
    stride = random.choice(("1", "1", "-1", "(zero + 1)", "(zero - 1)"))
    # Its parts may overflow, which is defined only outside a subscript. The whole is within the array.
    index = f"(zero + {huge}) * 3 + (i - (zero + {start})) * {stride} + (48 - 3 * (zero + {huge}))"
    if random.random() < 0.4:
        start, index = 45, "i"
    here, near = "walked[at]", f"walked[at + {random.randint(-3, 3)}]"
    bodies = (
        f"s = s * 5 + {here};",
        f"{here} = {near} + s; s = s + 1;",
        f"if ({here} > t) t = {near} * 2 + 1; s = s + t;",
        f"if ({here} < 3) t = s + 7; else t = s - i; s = s * 3 + t;",
        f"if (s % 3) {near} = i; s = s + {here};",
        # A near miss: this subscript is in range only in the iterations that use it.
        f"far = i * {1 << 30} + (i - {start}) + 48 + zero; if (i % 4 == 0) s = s + walked[far];",
        f"if ({here} == {random.randint(-9, 9)}) break; s = s + {near};",
    )
    body = " ".join(random.sample(bodies, random.randint(1, 2)))
    test = f"i {'<' if step > 0 else '>'} zero + {start + step * trips}"
    after = random.choice(("t = t + i;", "t = t * 2;"))
    return [f"i = zero + {start};", f"while ({test}) {{ at = {index}; {body} i = i + {step}; }}", after]
