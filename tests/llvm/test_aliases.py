"""Random programs whose arrays overlap in many ways give what gcc gives, whatever LLVM is told of them."""

import random

import pytest

from support.running import run_oracle, run_program
from sysy_compiler.summaries import imports

GLOBAL_ARRAYS = ["a", "b", "c", "rows[0]", "rows[1]"]
SCALARS = ["g", "h"]
FUNCTIONS = 5


def overlapping_program(seed):
    """Each function keeps to a few names, so that there is something true to say of it."""
    choose = random.Random(seed)

    def call(callee, arrays, depth):
        return f"f{callee}({choose.choice(arrays)}, {choose.choice(arrays)}, {choose.choice([depth, '0'])})"

    def function(number):
        arrays = ["p", "q", *choose.sample([*GLOBAL_ARRAYS, "own"], choose.randrange(3))]
        places = [f"{array}[{index}]" for array in arrays for index in ("0", "i")]
        places += choose.sample(SCALARS, choose.randrange(2))
        targets = choose.sample(places, 2)
        body = []
        for _ in range(choose.randint(3, 6)):
            kind = choose.random()
            if kind < 0.3 and number:
                body.append(f"t = {call(choose.randrange(number), arrays, 'n')}; s = s + t;")
            elif kind < 0.6:
                body.append(f"{choose.choice(targets)} = s + {choose.randrange(99)};")
            else:
                body.append(f"s = s * 3 + {choose.choice(places)};")
        text = " ".join(body)
        if choose.random() < 0.7:
            text = f"while (i < 2 + n % 2) {{ {text} i = i + 1; }}"
        again = f"if (n) return s + {call(number, arrays, 'n - 1')};" if choose.random() < 0.3 else ""
        return (
            f"int f{number}(int p[], int q[], int n) "
            f"{{ int own[4] = {{5}}, i = 0, s = 1, t; {text} {again} return s; }}"
        )

    lines = ["int g = 1, h = 2, a[4] = {3}, b[4] = {4}, c[4], rows[2][4];", *map(function, range(FUNCTIONS))]
    arrays = [*GLOBAL_ARRAYS, "mine"]
    calls = [call(choose.randrange(2, FUNCTIONS), arrays, "2") for _ in range(3)]
    shown = [f"putint({value}); putch(32);" for value in calls + SCALARS]
    shown += [f"putarray(4, {array});" for array in arrays]
    return "\n".join([*lines, f"int main() {{ int mine[4] = {{6}}; {' '.join(shown)} return 0; }}"])


@pytest.mark.parametrize("seed", range(8))
def test_overlapping_arrays(seed, monkeypatch):
    if seed % 2:
        monkeypatch.setattr(imports, "MAX_BODY", 0)
    source = overlapping_program(seed)
    assert run_program(source) == run_oracle(source)
