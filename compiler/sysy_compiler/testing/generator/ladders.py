"""Ladders of `if` and `else` on the data of a loop nest, with short arms that add, copy and store."""

from collections.abc import Callable
from random import Random


def write_ladder(random: Random, target: str, element: Callable[[], str], depth: int = 2) -> str:
    """`element` gives an `int` element that may be read. Some arms are safe only under their tests."""

    def test() -> str:
        forms = (
            f"{element()} % 2",
            f"{element()} % 3 == 1",
            f"{element()} < {element()}",
            f"t > {element()}",
        )
        return random.choice(forms)

    def arm() -> str:
        if depth and random.random() < 0.25:
            return write_ladder(random, target, element, depth - 1)
        read = element()
        forms = (
            *(f"{target} = {value};" for value in ("1", "t", read, f"{target} + 3")),
            *(f"{total} = {total} {sign} {read};" for total in ("sum", "total") for sign in "+-"),
            f"{target} = t; t = {read};",
            f"sum = (sum + {read}) % (m + 50);",
            "{ int old = t; t = sum; sum = old; }",
            f"if ({read} > 0) sum = sum + 1000 / {read};",
            f"if ({read} >= 0 && {read} < 9) sum = sum + u[{read}];",
        )
        return random.choice(forms)

    condition = random.choice((test(), test(), f"{test()} && {test()}", f"{test()} || {test()} && {test()}"))
    return f"if ({condition}) {{ {arm()} }}" + random.choice(("", f" else {{ {arm()} }}"))
