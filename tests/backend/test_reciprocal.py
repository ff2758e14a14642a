import random

import pytest

from support.libraries import needs_llvm
from support.running import run_program
from sysy_compiler.driver.incremental.build import compile_text

DIVIDE_ALL = """
int x[200];
int main() {
    int n = getarray(x), j = 0;
    while (j < n) {
        int d = x[j], i = 0;
        if (d == -1) i = 1; // x[0] is the least int
        if (d) while (i < n) {
            putf("%d %d ", x[i] / d, x[i] % d);
            i = i + 1;
        }
        j = j + 1;
    }
    return 0;
}
"""


@needs_llvm
def test_every_pair_of_edge_values():
    chance = random.Random(5)
    sizes = [0, 1, 2, 3, 7, 641, 65535, 65536, 2**30 - 1, 2**30, 2**30 + 1, 2**31 - 2, 2**31 - 1]
    sizes += [chance.getrandbits(bits) for bits in range(2, 32)]
    values = [-(2**31), *(sign * size for size in sizes for sign in (1, -1))]
    expected = []
    for d in values:
        for x in values:
            if d and (x, d) != (-(2**31), -1):
                quotient = abs(x) // abs(d) * (1 if (x < 0) == (d < 0) else -1)
                expected += quotient, x - quotient * d
    assert "mulh " in compile_text(DIVIDE_ALL, jobs=0)
    printed, _ = run_program(DIVIDE_ALL, " ".join(map(str, [len(values), *values])))
    assert list(map(int, printed.split())) == expected


@pytest.mark.parametrize(
    "body",
    [
        "return x / d;",
        "while (getint()) { x = x / d; d = d + x; } return x;",
        "while (x % d == 0) x = x / d; return x;",
    ],
    ids=["no loop", "the divisor changes", "the loop is likely to be short"],
)
def test_where_it_must_not_fire(body):
    assert "mulh " not in compile_text(f"int main() {{ int x = getint(), d = getint(); {body} }}", jobs=0)
