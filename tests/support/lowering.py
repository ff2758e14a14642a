"""Lower a few statements, and show their tuples on one line."""

from sysy_compiler.semantics.analyser import analyse
from sysy_compiler.tuples.lower.statements import lower
from sysy_compiler.tuples.views.printer import Printer

PRELUDE = """
int g, v[9], m[9][9]; const int N = 3, T[2][2] = {{5}, {7, 8}}; const float H = 0.5;
int f() { return 0; } void two(int x, float y) {} void row(int r[], int x) {} int main() { return 0; }
"""


def lowered(statements, prelude=PRELUDE, result="void"):
    """The function `test`, and its CheckedItem."""
    checked = (
        analyse(f"{prelude} {result} test(int a, int b, float r) {{ {statements} }}").by_key["test"].checked
    )
    return lower("test", checked), checked


def one_line(function):
    """Without the FUNC and the last RET."""
    printer = Printer(function)
    return "; ".join(printer.quad(quad) for quad in function.quads[1:-1])
