"""Small functions that SysY programmers write again and again, for want of operators and a library."""

from sysy_compiler.testing.generator.draft import Callee
from sysy_compiler.testing.generator.features import Feature
from sysy_compiler.testing.generator.terms import Term, stored

TRACE = "int trace;\n"

CONVERSIONS = """\
int whole(float x) { return x; }

float tame(float x) {
    while (x > 1000.0 || x < -1000.0) x = x * 0.003;
    return x;
}
"""

CONVERSIONS_WITHOUT_LOOPS = """\
int whole(float x) { return x; }

float tame(float x) {
    if (x > 1000.0) return 999.5;
    if (x < -1000.0) return -999.5;
    return x;
}
"""

NOTE_DEFINITION = """\
int note(int x) {
    trace = trace * 31 + x;
    return trace;
}
"""

_INT, _FLOAT = Term(""), stored("", True)
NOTE = Callee("note", _INT, (_INT,), 2, pure=False)

LIBRARY = (
    (
        Callee("min", _INT, (_INT, _INT), 2),
        "int min(int a, int b) {\n    if (a < b) return a;\n    return b;\n}\n",
    ),
    (
        Callee("max", _INT, (_INT, _INT), 2),
        "int max(int a, int b) {\n    if (a >= b) return a;\n    else return b;\n}\n",
    ),
    (
        Callee("magnitude", _INT, (_INT,), 2),
        "int magnitude(int a) {\n    if (a < 0) return -a;\n    return a;\n}\n",
    ),
    (
        Callee("larger", _FLOAT, (_FLOAT, _FLOAT), 2),
        "float larger(float a, float b) {\n    if (a > b) return a;\n    return b;\n}\n",
    ),
    (
        Callee("root", _FLOAT, (_FLOAT,), 20),
        """\
float root(float x) {
    if (x < 0) x = -x;
    float guess = x / 2 + 1;
    int i = 0;
    while (i < 6) {
        guess = (guess + (x + 1) / guess) / 2;
        i = i + 1;
    }
    return guess;
}
""",
    ),
    (
        Callee("gcd", _INT, (Term("", high=100000, low=0),) * 2, 30),
        "int gcd(int a, int b) {\n    if (b == 0) return a;\n    return gcd(b, a % b);\n}\n",
    ),
    (
        Callee("choose", _INT, (Term("", low=0, high=8), Term("", low=-1, high=5)), 300),
        """\
int choose(int n, int k) {
    if (k <= 0 || k >= n) return 1;
    return choose(n - 1, k - 1) + choose(n - 1, k);
}
""",
    ),
    (
        Callee("power", _INT, (_INT, Term("", low=0, high=1000)), 40),
        """\
int power(int base, int n) {
    if (n == 0) return 1;
    int half = power(base, n / 2);
    if (n % 2 == 1) return half * half % 998244353 * base;
    return half * half % 998244353;
}
""",
    ),
    (
        Callee("ones", _INT, (_INT,), 90),
        """\
int ones(int x) {
    int count = 0;
    while (x > 0) {
        count = count + x % 2;
        x = x / 2;
    }
    return count;
}
""",
    ),
    (
        Callee("bit_length", _INT, (Term("", low=0, high=1 << 20),), 60),
        """\
int bit_length(int x) {
    int count = 0;
    while (x) {
        x = x / 2;
        count = count + 1;
    }
    return count;
}
""",
    ),
    (
        Callee("differ", _INT, (_INT, _INT), 130),
        """\
int differ(int a, int b) {
    int bit = 1, result = 0;
    while (bit) {
        if (a % 2 != b % 2) result = result + bit;
        a = a / 2;
        b = b / 2;
        bit = bit * 2;
    }
    return result;
}
""",
    ),
    (
        Callee("rotate", _INT, (_INT,), 3),
        """\
int rotate(int x) {
    if (x < 0) return x * 2 + 1;
    return x * 2;
}
""",
    ),
    (
        Callee("swap_bytes", _INT, (Term("", low=0, high=65535),), 2),
        "int swap_bytes(int x) { return x % 256 * 256 + x / 256; }\n",
    ),
    (
        Callee("saturate", _INT, (_INT, _INT), 4),
        """\
int saturate(int a, int b) {
    int total = a + b;
    if (a > 0 && b > 0 && total < 0) return 2147483647;
    if (a < 0 && b < 0 && total >= 0) return -2147483647 - 1;
    return total;
}
""",
    ),
    (
        Callee("monus", _INT, (Term("", low=0, high=255),) * 2, 2),
        "int monus(int a, int b) {\n    if (a > b) return a - b;\n    return 0;\n}\n",
    ),
)


def library(features: Feature) -> list[tuple[Callee, str]]:
    """The functions that need no other features than these."""
    return [
        (callee, text)
        for callee, text in LIBRARY
        if (Feature.FLOATS in features or "float" not in text)
        and (Feature.LOOPS in features or "while" not in text)
    ]
