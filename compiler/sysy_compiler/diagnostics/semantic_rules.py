"""The errors and warnings of the checker."""

from sysy_compiler.diagnostics import limits
from sysy_compiler.diagnostics.diagnostic import Rule, Severity

UNKNOWN_NAME = Rule(
    "unknown-name",
    Severity.ERROR,
    what="A name is used that nothing in scope declares.",
    why="Every variable and function must be declared, and a local ends with its block.",
    example="int main() {\n    return total;\n}\n",
    fixed="int main() {\n    int total = 0;\n    return total;\n}\n",
)
USED_BEFORE_DECLARATION = Rule(
    "used-before-declaration",
    Severity.ERROR,
    what="A top-level name is used above its declaration.",
    why="A name is visible only from its declaration on, and SysY has no prototypes.",
    example="int main() {\n    return one();\n}\nint one() { return 1; }\n",
    fixed="int one() { return 1; }\nint main() {\n    return one();\n}\n",
)
NOT_A_FUNCTION = Rule(
    "not-a-function",
    Severity.ERROR,
    what="A variable is called.",
    why="A name before `(` must be a function's.",
    example="int main() {\n    int n = 2;\n    return n(3);\n}\n",
    fixed="int main() {\n    int n = 2;\n    return n * 3;\n}\n",
)
NOT_A_VARIABLE = Rule(
    "not-a-variable",
    Severity.ERROR,
    what="A function's name is used without a call.",
    why="A function is not a value, and a call needs its parentheses even without arguments.",
    example="int main() {\n    return getint;\n}\n",
    fixed="int main() {\n    return getint();\n}\n",
)
C_LIBRARY = Rule(
    "c-library",
    Severity.ERROR,
    what="An input or output function of C, such as `printf` or `scanf`, is called.",
    why="SysY has its own runtime library, whose names begin with `get` and `put`.",
    example='int main() {\n    printf("%d", 1);\n    return 0;\n}\n',
    fixed='int main() {\n    putf("%d", 1);\n    return 0;\n}\n',
)
REDEFINITION = Rule(
    "redefinition",
    Severity.ERROR,
    what="A name is declared twice in one scope.",
    why="A use could mean either. Parameters share the scope of the function's body, and the runtime "
    "library's functions share the top level.",
    example="int main() {\n    int n = 1;\n    int n = 2;\n    return n;\n}\n",
    fixed="int main() {\n    int n = 1;\n    n = 2;\n    return n;\n}\n",
)
MISSING_MAIN = Rule(
    "missing-main",
    Severity.ERROR,
    what="The program has no `main`.",
    why="A program starts at `int main()`.",
    example="int start() { return 0; }\n",
    fixed="int main() { return 0; }\n",
)
INVALID_MAIN = Rule(
    "invalid-main",
    Severity.ERROR,
    what="`main` is not `int main()`.",
    why="It is called without arguments, and its result is the exit code.",
    example="void main() {}\n",
    fixed="int main() { return 0; }\n",
)
INTEGER_TOO_LARGE = Rule(
    "integer-too-large",
    Severity.ERROR,
    what="An integer literal needs more than 32 bits.",
    why="An `int` has 32 bits, so the value would be lost.",
    example="int main() {\n    float far = 5000000000;\n    return 0;\n}\n",
    fixed="int main() {\n    float far = 5e9;\n    return 0;\n}\n",
)
MISPLACED_STRING = Rule(
    "misplaced-string",
    Severity.ERROR,
    what="A string stands somewhere other than first in a call of `putf`.",
    why="SysY has no type for strings.",
    example='int main() {\n    putch("A");\n    return 0;\n}\n',
    fixed='int main() {\n    putf("A");\n    return 0;\n}\n',
)
MISSING_FORMAT = Rule(
    "missing-format",
    Severity.ERROR,
    what="The first argument of `putf` is not a string.",
    why="The string says how to print the other arguments.",
    example="int main() {\n    putf(1);\n    return 0;\n}\n",
    fixed='int main() {\n    putf("%d", 1);\n    return 0;\n}\n',
)
VOID_VALUE = Rule(
    "void-value",
    Severity.ERROR,
    what="The call of a `void` function is used as a value.",
    why="Such a function returns nothing.",
    example="int main() {\n    return putint(1);\n}\n",
    fixed="int main() {\n    putint(1);\n    return 0;\n}\n",
)
ARRAY_AS_VALUE = Rule(
    "array-as-value",
    Severity.ERROR,
    what="An array, or a row of one, is used as a value.",
    why="An array can only be subscripted or passed to a function. An element takes one subscript for "
    "each dimension.",
    example="int main() {\n    int a[2][2] = {};\n    return a[1];\n}\n",
    fixed="int main() {\n    int a[2][2] = {};\n    return a[1][0];\n}\n",
)
TOO_MANY_SUBSCRIPTS = Rule(
    "too-many-subscripts",
    Severity.ERROR,
    what="A variable has more subscripts than dimensions.",
    why="Only an array can be subscripted, once for each dimension.",
    example="int main() {\n    int a[2] = {};\n    return a[1][0];\n}\n",
    fixed="int main() {\n    int a[2] = {};\n    return a[1];\n}\n",
)
FLOAT_SUBSCRIPT = Rule(
    "float-subscript",
    Severity.ERROR,
    what="A subscript is a `float`.",
    why="A subscript is never converted; it must be an `int`.",
    example="int main() {\n    int a[2] = {};\n    return a[1.0];\n}\n",
    fixed="int main() {\n    int a[2] = {};\n    return a[1];\n}\n",
)
FLOAT_REMAINDER = Rule(
    "float-remainder",
    Severity.ERROR,
    what="An operand of `%` is a `float`.",
    why="The remainder is defined only for `int`.",
    example="int main() {\n    float x = 7;\n    return x % 2;\n}\n",
    fixed="int main() {\n    int x = 7;\n    return x % 2;\n}\n",
)
ASSIGN_TO_CONST = Rule(
    "assign-to-const",
    Severity.ERROR,
    what="A `const`, or an element of one, is written to.",
    why="A constant keeps the value of its initialiser.",
    example="int main() {\n    const int n = 1;\n    n = 2;\n    return n;\n}\n",
    fixed="int main() {\n    int n = 1;\n    n = 2;\n    return n;\n}\n",
)
ASSIGN_TO_ARRAY = Rule(
    "assign-to-array",
    Severity.ERROR,
    what="An array, or a row of one, is assigned to.",
    why="Only single elements can be assigned.",
    example="int main() {\n    int a[2];\n    a = 0;\n    return 0;\n}\n",
    fixed="int main() {\n    int a[2];\n    a[0] = 0;\n    return 0;\n}\n",
)
ARGUMENT_COUNT = Rule(
    "argument-count",
    Severity.ERROR,
    what="A call has too many or too few arguments.",
    why="Each parameter takes exactly one argument.",
    example="int main() {\n    putint(1, 2);\n    return 0;\n}\n",
    fixed="int main() {\n    putint(1);\n    putint(2);\n    return 0;\n}\n",
)
ARGUMENT_TYPE = Rule(
    "argument-type",
    Severity.ERROR,
    what="An argument does not have its parameter's shape.",
    why="An array is passed by address, so its element type and every dimension after the first must "
    "match. A scalar is not an array.",
    example="int main() {\n    int a[2];\n    return getarray(a[0]);\n}\n",
    fixed="int main() {\n    int a[2];\n    return getarray(a);\n}\n",
)
NOT_CONSTANT = Rule(
    "not-constant",
    Severity.ERROR,
    what="A dimension, or the initialiser of a `const` or a global, is not constant.",
    why="These are worked out before the program runs, from numbers and `const` names alone.",
    example="int main() {\n    int n = 4;\n    int a[n];\n    return 0;\n}\n",
    fixed="int main() {\n    const int n = 4;\n    int a[n];\n    return 0;\n}\n",
)
INVALID_DIMENSION = Rule(
    "invalid-dimension",
    Severity.ERROR,
    what="A dimension is negative or a `float`.",
    why="A dimension counts elements.",
    example="int a[1e3];\nint main() {\n    return 0;\n}\n",
    fixed="int a[1000];\nint main() {\n    return 0;\n}\n",
)
ARRAY_TOO_LARGE = Rule(
    "array-too-large",
    Severity.ERROR,
    what=(
        "An array needs more than 2 GB, or all the globals do together, or all the arrays of one function. "
        f"Or an array has more than {limits.DIMENSIONS} dimensions."
    ),
    why="The generated code addresses data with 32-bit offsets. Each element takes 4 bytes.",
    example="int a[100000][100000];\nint main() {\n    return 0;\n}\n",
    fixed="int a[1000][1000];\nint main() {\n    return 0;\n}\n",
)
MISSING_INITIALISER = Rule(
    "missing-initialiser",
    Severity.ERROR,
    what="A `const` has no initialiser.",
    why="It can never be assigned, so its declaration is the only place to give it a value.",
    example="int main() {\n    const int n;\n    return n;\n}\n",
    fixed="int main() {\n    const int n = 0;\n    return n;\n}\n",
)
INITIALISER_NEEDS_BRACES = Rule(
    "initialiser-needs-braces",
    Severity.ERROR,
    what="An array's initialiser is not a list.",
    why="An array is filled from a list in braces. The elements left out are zero.",
    example="int a[4] = 0;\nint main() {\n    return 0;\n}\n",
    fixed="int a[4] = {0};\nint main() {\n    return 0;\n}\n",
)
TOO_MANY_ELEMENTS = Rule(
    "too-many-elements",
    Severity.ERROR,
    what="An initialiser list holds more than there is room for.",
    why="A list fills one array, one row or one scalar, and does not spill into the next.",
    example="int a[2] = {1, 2, 3};\nint main() {\n    return 0;\n}\n",
    fixed="int a[3] = {1, 2, 3};\nint main() {\n    return 0;\n}\n",
)
OUTSIDE_LOOP = Rule(
    "outside-loop",
    Severity.ERROR,
    what="`break` or `continue` is not inside a loop.",
    why="Both act on the innermost `while` around them.",
    example="int main() {\n    if (getint()) break;\n    return 0;\n}\n",
    fixed="int main() {\n    if (getint()) return 1;\n    return 0;\n}\n",
)
RETURN_MISMATCH = Rule(
    "return-mismatch",
    Severity.ERROR,
    what="A `return` gives a value in a `void` function, or none in another.",
    why="The caller relies on the function's declared result.",
    example="int main() {\n    return;\n}\n",
    fixed="int main() {\n    return 0;\n}\n",
)
CONSTANT_DIVISION_BY_ZERO = Rule(
    "constant-division-by-zero",
    Severity.ERROR,
    what="An expression that must be constant divides by zero.",
    why="It has no value.",
    example="const int n = 8 / 0;\nint main() {\n    return n;\n}\n",
    fixed="const int n = 8 / 2;\nint main() {\n    return n;\n}\n",
)
DIVISION_BY_ZERO = Rule(
    "division-by-zero",
    Severity.WARNING,
    what="The right side of `/` or `%` is always zero.",
    why="The result is undefined if the division is reached.",
    example="int main() {\n    return getint() / (1 / 2);\n}\n",
    fixed="int main() {\n    return getint() / (1.0 / 2);\n}\n",
)
MISSING_RETURN = Rule(
    "missing-return",
    Severity.WARNING,
    what="A function that returns a value can reach its closing brace.",
    why="It then returns 0, which is rarely what was meant.",
    example="int main() {\n    if (getint()) return 1;\n}\n",
    fixed="int main() {\n    if (getint()) return 1;\n    return 0;\n}\n",
)
