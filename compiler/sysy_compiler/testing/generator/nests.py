"""Programs of loop nests over large arrays, with every kind of dependence between their iterations.

Each counter stays between 0 and `_HIGHEST`, so every subscript is in range. Floats only ever shrink or grow
a little, so they stay finite. At the end, every array is folded into a checksum.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from random import Random

from sysy_compiler.testing.generator.ladders import write_ladder

_HIGHEST = 26
_SIDE = 72
_INTS, _FLOATS = ("A", "B", "C"), ("X", "Y", "Z")

_PRELUDE = f"""\
int A[{_SIDE}][{_SIDE}], B[{_SIDE}][{_SIDE}], C[{_SIDE}][{_SIDE}];
int F[{_SIDE**2}], G[{_SIDE**2}], u[{_SIDE}], at[{_SIDE}];
float X[{_SIDE}][{_SIDE}], Y[{_SIDE}][{_SIDE}], Z[{_SIDE}][{_SIDE}], w[{_SIDE}];
int size, length, total, gi, gj, gk;
int flat(int row, int column, int width) {{ return row * width + column; }}
int larger(int a, int b) {{ if (a > b) return a; return b; }}
int noted(int a) {{ total = total * 3 + a; return a; }}
void fill(int seed) {{
    int n = 0;
    while (n < {_SIDE**2}) {{
        int i = n / {_SIDE}, j = n % {_SIDE};
        seed = seed * 1103515245 + 12345;
        A[i][j] = seed / 65536 % 9; B[i][j] = seed / 256 % 100; C[i][j] = seed; F[n] = seed / 7; G[n] = n;
        X[i][j] = seed / 65536 % 100 * 0.01; Y[i][j] = n % 17 * 0.1; Z[i][j] = seed % 31;
        u[j] = seed % 50; at[j] = (seed / 4096 % 13 + 13) % 26; w[j] = n % 7 * 0.3;
        n = n + 1;
    }}
}}
void report() {{
    int n = 0, sum = total;
    float real = 0;
    while (n < {_SIDE**2}) {{
        int i = n / {_SIDE}, j = n % {_SIDE};
        sum = ((((sum * 31 + A[i][j]) * 31 + B[i][j]) * 31 + C[i][j]) * 31 + F[n]) * 31 + G[n] + u[j];
        real = (X[i][j] + Y[i][j] * 1.5 + Z[i][j] * 0.7) * (n % 5 + 1) + w[j] - real;
        n = n + 1;
    }}
    putint(sum); putch(32); putfloat(real); putch(10);
}}
"""


def write_nests(seed: int) -> tuple[str, str]:
    """A program and its input."""
    random = Random(seed)
    lines, calls = [_PRELUDE], []
    for number in range(random.randint(1, 2)):
        lines += _Kernel(random, f"kernel{number}").lines
        for sizes in random.sample(("n, m", "m, n", "n, n", "n, 0", "3, m", "22, 20"), random.randint(1, 2)):
            # The parameters may be different arrays, one array, or overlapping parts of one.
            pairs = [random.choice((("A", "B"),) * 9 + (("B", "A"), ("A", "A"), ("C", "B")))]
            pairs += [
                random.choice((("F", "G"),) * 9 + (("F", "F"),)),
                random.choice((("X", "Y"),) * 9 + (("Y", "Y"),)),
            ]
            calls.append(
                f"    kernel{number}({sizes}, {', '.join(name for pair in pairs for name in pair)});"
            )
    lines += [
        "int main() {",
        "    int n = getint(), m = getint();",
        "    size = getint();",
        f"    length = size + {_HIGHEST + 1};",
        "    fill(getint());",
    ]
    lines += [*calls, "    report();", "    return 0;", "}", ""]
    sizes = " ".join(str(random.choice((random.randint(0, 22), random.randint(15, 22)))) for _ in range(3))
    return "\n".join(lines), f"{sizes} {random.randint(0, 9999)}\n"


class _Kernel:
    def __init__(self, random: Random, name: str) -> None:
        self.random = random
        self.counters: list[str] = []
        self.steps: list[str] = []
        self.twin_seed = 0
        self.target = (0, 1)
        """The depths of the counters that, as a rule, pick the element to write."""
        self.privates: list[str] = []
        """The scalars that an enclosing loop sets afresh in each iteration."""
        self.wildness = random.choice((0.0, 0.03, 0.03, 0.1, 0.1, 0.3))
        """The share of choices that are likely to stand in an optimiser's way."""
        self.names = random.choice((("i", "j", "k"),) * 4 + (("gi", "gj", "gk"),))
        self.is_declared_outside = self.names[0] == "gi" or random.random() < 0.5
        self.matrices = {
            False: random.choice((_INTS, ("P", "Q", "C"))),
            True: random.choice((_FLOATS, ("R", "S", "Z"))),
        }
        self.is_flat, self.is_float = random.random() < 0.3, random.random() < 0.35
        self.width = random.choice(("n", "m", "size", "32"))
        matrix = f"[][{_SIDE}]"
        parameters = f"int P{matrix}, int Q{matrix}, int f[], int g[], float R{matrix}, float S{matrix}"
        self.lines = [f"void {name}(int n, int m, {parameters}) {{"]
        self.line("int i = 0, j = 0, k = 0, sum = 1, t = 2; float real = 0.5, x = 0.25;")
        for _ in range(random.randint(1, 3)):
            self.target = random.choice(((0, 1), (1, 0), (1, 0), (0, 0), (2, 0), (2, 1), (1, 2)))
            depth, state = random.choice((1, 2, 2, 2, 3, 3)), random.getstate()
            self.nest(depth)
            if random.random() < 0.25:  # A twin: it begins with the same loops, and then goes its own way.
                random.setstate(state)
                self.twin_seed = len(self.lines)
                self.nest(depth)
        shown = ["sum", *(name for name in ("t", *self.names) if random.random() < 0.25)]
        self.line(" ".join(f"putint({name}); putch(32);" for name in shown))
        self.line(f"putfloat({random.choice(('real', 'real', 'real + x'))}); putch(10);")
        self.lines.append("}")

    def is_wild(self) -> bool:
        return self.random.random() < self.wildness

    def line(self, text: str) -> None:
        self.lines.append("    " * (1 + len(self.counters)) + text)

    @contextmanager
    def loop(self) -> Iterator[None]:
        random, counter = self.random, self.names[len(self.counters)]
        outer = (
            [random.choice(self.counters)] if self.counters and random.random() < 0.15 + self.wildness else []
        )
        lows = ["0", "0", "0", "1", *(f"{name} + 1" for name in outer), *outer]
        highs = [
            "n",
            "n",
            "m",
            "size",
            "n - 1",
            "20",
            *["3"] * len(self.counters),
            "at[1] / 2 + 9",
            *(f"{name} - 1" for name in outer),
            *outer,
        ]
        if self.is_flat and not self.is_wild():
            highs = [self.width] if self.width != "32" else highs
        low, high, stride = random.choice(lows), random.choice(highs), random.choice((1,) * 8 + (2, 3))
        start, relation, bound, sign = random.choice(
            ((low, "<", high, "+"),) * 4
            + ((low, "<=", high, "+"), (high, ">", low, "-"), (f"{high} - 1", ">=", low, "-"))
        )
        test = f"{counter} {relation} {bound}"
        if random.random() < 0.15:
            test = f"{bound} {relation.translate(str.maketrans('<>', '><'))} {counter}"
        elif relation == "<" and random.random() < 0.1:
            test = f"{counter} + 1 < {bound}"
        if not self.is_declared_outside:
            self.line("{")
        self.line(f"{'' if self.is_declared_outside else 'int '}{counter} = {start};")
        self.line(
            f"while ({test}) {{" if random.random() < 0.9 else f"while (1) {{ if ({test}) {{}} else break;"
        )
        self.counters.append(counter)
        self.steps.append(f"{counter} = {counter} {sign} {stride};")
        yield
        self.line(self.steps.pop())
        self.counters.pop()
        self.line("}" if self.is_declared_outside else "} }")

    def nest(self, depth: int) -> None:
        random = self.random
        with self.loop():
            if random.random() < 0.15:
                self.guard()
            if depth == 1:
                if self.twin_seed:
                    random.seed(random.random() + self.twin_seed)
                    self.twin_seed = 0
                for _ in range(random.choice((1, 1, 2, 3))):
                    self.statement()
                return
            scalar = "x" if self.is_float else "t"
            has_scalar = random.random() < 0.4
            if has_scalar:
                self.line(f"{scalar} = {random.choice(('0', self.value(self.is_float)))};")
                self.privates.append(scalar)
            for _ in range(random.choice((1, 1, 1, 2))):
                if random.random() < 0.25:
                    self.statement()
                self.nest(depth - 1)
            if has_scalar:
                self.line(f"{self.element(self.is_float, is_target=True)} = {self.privates.pop()};")

    def guard(self) -> None:
        random = self.random
        pivot = random.choice(("m", "n / 2", "size - 3", "7", *self.counters[:-1]))
        offset, relation = random.choice(("", "", " + 1")), random.choice(("<", "<=", ">", ">="))
        test = f"{self.counters[-1]}{offset} {relation} {pivot}"
        if random.random() < 0.4:
            test = f"{self.element(False)} % 5 == 1"
        self.line(f"if ({test}) " + ("break;" if self.is_wild() else f"{{ {self.steps[-1]} continue; }}"))

    def subscript(self, counter: str) -> str:
        if not self.is_wild():
            return counter
        other = self.random.choice(self.counters)
        shifted = [f"{counter} + {distance}" for distance in (1, 1, 2, 5)]
        return self.random.choice(
            (
                *shifted,
                "3",
                f"{counter} + {other}",
                f"2 * {counter}",
                f"{_HIGHEST} - {counter}",
                f"length - {counter} - 1",
                f"at[{counter}]",
                f"{counter} / 2",
            )
        )

    def element(self, is_float: bool, is_target: bool = False) -> str:
        random = self.random
        pair = random.sample(self.counters, 2) if len(self.counters) > 1 else self.counters * 2
        if is_target and not self.is_wild():
            pair = [self.counters[min(place, len(self.counters) - 1)] for place in self.target]
        row, column = map(self.subscript, pair)
        # As a rule the first array is written and the others are read.
        choice = random.randrange(3) if self.is_wild() else 0 if is_target else random.choice((1, 2))
        if random.random() < 0.15 and (is_target or self.is_wild()):
            return f"{'w' if is_float else 'u'}[{row}]"
        if self.is_flat and not is_float:
            index = random.choice(
                (f"({row}) * {self.width} + {column}", f"flat({row}, {column}, {self.width})")
            )
            return f"{'fgG'[choice]}[{index}]"
        return f"{self.matrices[is_float][choice]}[{row}][{column}]"

    def value(self, is_float: bool) -> str:
        left, right = self.element(is_float), self.element(is_float)
        if is_float:
            return self.random.choice((left, f"({left} + {right}) * 0.5", f"{left} * 0.3 - {right} * 0.6"))
        rare = (f"noted({self.counters[-1]})", "t", "sum", f"{left} / 3") if self.is_wild() else ()
        return self.random.choice(
            (
                left,
                f"{left} * {right}",
                f"{left} - {self.random.choice(self.counters)}",
                f"larger({left}, {right})",
                *rare,
            )
        )

    def statement(self) -> None:
        random, is_float = self.random, self.is_float != self.is_wild()
        target, value = self.element(is_float, is_target=True), self.value(is_float)
        if "noted" in value:  # C++ does not say in which order it evaluates the two sides.
            self.line(f"t = {value};")
            return
        if not is_float and random.random() < 0.25:
            self.line(write_ladder(random, target, lambda: self.element(False)))
            return
        scalars = ("x", "x", "real") if is_float else ("t", "sum", "sum", "total")
        total = random.choice(
            (target, target, random.choice(scalars) if self.is_wild() or not is_float else target)
        )
        if self.privates and is_float == self.is_float:
            total = random.choice((total, self.privates[-1]))
        share = " * 0.0005" if is_float else ""
        forms = [f"{total} = {total} + ({value}){share};"] * 5 + [f"{target} = {value};"] * 3
        forms += (
            f"{total} = {total} * 0.5 + ({value}) * 0.4;"
            if is_float
            else f"{total} = {total} * 3 + {value};",
        )
        forms += (
            f"if ({value} > {total}) {total} = {value};",
            f"if ({self.element(False)} % 2) {total} = {total} - ({value}){share};",
        )
        if total in scalars and not is_float:
            forms += [
                f"{total} = ({total} + {random.choice(('5', 'm', 'n - 9'))}) % {random.choice((7, 65535))};"
            ] * 9
        self.line(random.choice(forms))
