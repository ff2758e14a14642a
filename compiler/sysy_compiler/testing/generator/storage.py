"""Programs for the passes on data: local tables, shared scalars and long rows, each with its near misses."""

from random import Random

_SIZE = 8
_ROWS = 70


def write_storage(seed: int) -> tuple[str, str]:
    """The source and its input."""
    random = Random(seed)
    length = random.choice((128, 128, 256, 130))
    lines = [
        f"int size = {_SIZE}, g0 = 3, g1, g2 = -5, seen[{_SIZE}];",
        f"int a[{_ROWS}][{length}], b[2][{_SIZE}][{length}];",
        "int mix(int x) { return x * 1103515245 + 12345; }",
        f"void spoil(int row[], int n) {{ row[n] = n; row[{_SIZE - 1}] = row[0] + 1; }}",
        f"int edge(int m[][{length}], int n) {{ return m[n][{length - 1}] * 3 + m[n / 2][0] + m[n][n]; }}",
    ]
    for number in range(3):
        lines += [f"int f{number}(int n) {{", "    int t[8] = {1, 2}, u[8] = {}, i = 0, x = 2, sum = 0;"]
        steps = [_table_step(random) for _ in range(random.randint(1, 4))]
        steps += [_global_step(random, number, length) for _ in range(random.randint(2, 5))]
        random.shuffle(steps)
        lines += [f"    {step}" for step in steps]
        lines += ["    return sum + t[n] * 5 + u[n] + i + x;", "}"]
    ending = random.choice(("", "", "", f"putarray({_SIZE}, seen);", "putint(g0);", "putarray(400, b);"))
    lines += [
        "int main() {",
        f"    int n = getint(); while (n < {_SIZE}) {{",
        "        putint(f0(n)); putch(32); putint(f1(n)); putch(32); putint(f2(n)); putch(10); n = n + 1;",
        "    }",
        f"    putarray({length}, a[n - 1]); {ending}",
        "    return 0;",
        "}",
    ]
    return "\n".join(lines) + "\n", "0\n"


def _table_step(random: Random) -> str:
    """Most depend on no input."""
    table, other = random.sample("tu", 2)
    value = random.choice(("i * i", "mix(i)", "x", f"{other}[7 - i] + 1", f"{table}[i / 2] * 3", "i % 3"))
    step = random.choice(
        (
            f"i = 0; while (i < size) {{ {table}[i] = {value}; i = i + 1; }}",
            f"i = 8; while (i > 0) {{ i = i - 1; if (i == x) continue; {table}[i] = {value}; }}",
            f"{{ int i = 1; while (1) {{ {table}[i] = {value}; if (i >= 6) break; i = i + 2; }} }}",
            f"{table}[3] = {other}[1] + x;",
            "x = x + 1;",
        )
    )
    misses = (
        f"if (n % 2) {{ {step} }}",
        f"{{ int k = n; while (k) {{ {step} sum = sum + {table}[k]; k = k - 1; }} }}",
        f"sum = sum + {table}[n]; {step}",
        f"x = n; {step}",
        f"spoil({table}, n);",
    )
    return random.choice(misses) if random.random() < 0.25 else step


def _global_step(random: Random, number: int, length: int) -> str:
    scalar = f"g{random.randrange(3)}"
    call = f"x = f{random.randrange(number)}(n);" if number else ""
    return random.choice(
        (
            f"{scalar} = n; while ({scalar} < 9) {{ sum = sum + {scalar}; {scalar} = {scalar} + 2; }}",
            f"{scalar} = n + 1; {call} sum = sum + {scalar};",
            f"if (n % 3) {scalar} = sum; sum = sum + {scalar};",
            f"seen[n] = sum; {scalar} = sum;",
            f"a[n][{length - 1}] = sum + n; spoil(a[n], n); sum = sum + edge(a, n);",
            "b[n % 2][n][0] = n; spoil(b[1][n], n); sum = sum + edge(b[n % 2], n);",
        )
    )
