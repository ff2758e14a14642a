"""`-Og`: the code that a good student would write by hand."""

from pathlib import Path

import pytest

from support.running import run_program
from sysy_compiler.driver.incremental.build import compile_text
from sysy_compiler.driver.options import Level, Options

OG = Options(Level.OG)
STATEMENTS = """\
int main() {
    int x = getint();
    int sum = 0;
    int copy = x;
    while (1) {
        if (copy < 1 || sum > 99) {
            break;
        }
        int x = copy % 10;
        copy = copy / 10;
        if (x == 3) {
            continue;
        }
        sum = sum + x * 7;
    }
    return sum + x;
}
"""


def statements(source):
    """The first function, as runs of instructions: each with its source line and its mnemonics."""
    runs = []
    first_function = compile_text(source, OG, jobs=0).partition("    .size")[0]
    for row in first_function.split("\n"):
        words = row.split()
        if row.startswith("    # // line"):
            runs.append((int(words[3].rstrip(":")), []))
        elif runs and row.startswith(" ") and not words[0].startswith("."):
            runs[-1][1].append(words[0])
    return runs


def test_gcd_is_as_in_the_textbook():
    source = (Path(__file__).parents[2] / "examples" / "gcd.sy").read_text(encoding="utf-8")
    gcd = statements(source)
    assert gcd == [(3, ["beq"]), (4, ["remw"]), (5, ["mv"]), (6, ["mv"]), (3, ["j"]), (8, ["ret"])]


def test_each_statement_has_its_own_instructions_in_source_order():
    runs = statements(STATEMENTS)
    assert [line for line, _ in runs] == [
        2,
        3,
        4,
        6,
        7,
        9,
        10,
        11,
        12,
        14,
        5,
        16,
    ]
    code = dict(runs)
    assert (code[3], code[4], code[7], code[9]) == (["li"], ["mv"], ["j"], ["li", "remw"])
    assert run_program(STATEMENTS, "135", OG) == ("", 177)


@pytest.mark.parametrize(
    ("body", "printed"),
    [
        (
            "int a = 1, b = 2, n = 3; while (n) { int t = a; a = b; b = t; n = n - 1; } putint(a * 10 + b);",
            "21",
        ),
        ("int x = 4; { float x = 1.5; x = x * 2; putint(x); } x = x; putint(x);", "34"),
        ("int a[1] = {5}; int x; if (a[0]) x = a[0] > 2 && a[0] < 9; putint(x); putarray(1, a);", "11: 5\n"),
    ],
    ids=["swap", "hidden", "joined"],
)
def test_promotion_keeps_each_value(body, printed):
    assert run_program(f"int main() {{ {body} return 0; }}", "", OG) == (printed, 0)
