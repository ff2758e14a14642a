"""The warnings that come from analysing a checked program, and the error of strict mode."""

from sysy_compiler.diagnostics.diagnostic import Rule, Severity

UNUSED_VARIABLE = Rule(
    "unused-variable",
    Severity.WARNING,
    what="A local is never read, or a global is never mentioned.",
    why="It is left over, or another name was written in its place.",
    example="int main() {\n    int spare;\n    return 0;\n}\n",
    fixed="int main() {\n    return 0;\n}\n",
    marks_dead_code=True,
)
UNUSED_PARAMETER = Rule(
    "unused-parameter",
    Severity.WARNING,
    what="A function never reads one of its parameters.",
    why="Its callers work out a value for nothing.",
    example="int add(int a, int b) { return a + a; }\nint main() { return add(1, 2); }\n",
    fixed="int add(int a, int b) { return a + b; }\nint main() { return add(1, 2); }\n",
    marks_dead_code=True,
)
UNUSED_FUNCTION = Rule(
    "unused-function",
    Severity.WARNING,
    what="No other function calls this one.",
    why="One file is the whole program, so it never runs.",
    example="int one() { return 1; }\nint main() { return 1; }\n",
    fixed="int one() { return 1; }\nint main() { return one(); }\n",
    marks_dead_code=True,
)
DEAD_STORE = Rule(
    "dead-store",
    Severity.WARNING,
    what="A local scalar is given a value that nothing reads. An initialiser of zero is let pass.",
    why="On every path the variable is assigned again, or ends, before it is read. "
    "A constant condition goes only one way, so a read under `if (DEBUG)` does not count while `DEBUG` is 0.",
    example="int main() {\n    int n = getint();\n    n = 2;\n    return n;\n}\n",
    fixed="int main() {\n    int n = getint();\n    n = n * 2;\n    return n;\n}\n",
    marks_dead_code=True,
)
MAYBE_UNINITIALISED = Rule(
    "maybe-uninitialised",
    Severity.WARNING,
    what="A path leads from a local scalar's declaration to a read, past no assignment. The notes show it.",
    why="A local starts with no value. The program's input may rule the path out.",
    example="int main() {\n    int n;\n    if (getint()) n = 1;\n    return n;\n}\n",
    fixed="int main() {\n    int n = 0;\n    if (getint()) n = 1;\n    return n;\n}\n",
)
UNREACHABLE_CODE = Rule(
    "unreachable-code",
    Severity.WARNING,
    what="No path leads to a statement. Code that a named `const` switches off is let pass.",
    why="It follows a jump or an endless loop, or a literal condition rules it out.",
    example="int main() {\n    return 0;\n    putint(1);\n}\n",
    fixed="int main() {\n    putint(1);\n    return 0;\n}\n",
    marks_dead_code=True,
)
ENDLESS_LOOP = Rule(
    "endless-loop",
    Severity.WARNING,
    what="Nothing in a loop can change its condition, and no `break` or `return` leaves it.",
    why="Once it starts, the program never ends. Often the step is missing. SysY has no `exit`, so a "
    "`while (1)` with no way out is reported too. A call is taken to change every global and every array "
    "that it could reach, and input or a call in the condition is taken to change the condition.",
    example="int main() {\n    int i = 0;\n    while (i < 3) {\n        putint(i);\n    }\n"
    "    return 0;\n}\n",
    fixed="int main() {\n    int i = 0;\n    while (i < 3) {\n        putint(i);\n        i = i + 1;\n    }\n"
    "    return 0;\n}\n",
)
SUBSCRIPT_OUT_OF_RANGE = Rule(
    "subscript-out-of-range",
    Severity.WARNING,
    what="A constant subscript lies outside its dimension.",
    why="Subscripts run from 0 to one less than the dimension. Any other is undefined.",
    example="int a[4];\nint main() {\n    return a[4];\n}\n",
    fixed="int a[4];\nint main() {\n    return a[3];\n}\n",
)
LITERAL_OUT_OF_RANGE = Rule(
    "literal-out-of-range",
    Severity.WARNING,
    what="A decimal integer wraps to a negative number, or a float becomes infinity or zero.",
    why="Both types have 32 bits. Hexadecimal and octal integers are taken as bit patterns, and let pass.",
    example="int main() {\n    putfloat(3000000000);\n    return 0;\n}\n",
    fixed="int main() {\n    putfloat(3e9);\n    return 0;\n}\n",
)
FLOAT_OUT_OF_RANGE = Rule(
    "float-out-of-range",
    Severity.WARNING,
    what="A constant `float` is converted to `int`, but is too large, too small or not a number.",
    why="The result is undefined, and differs from one compiler to another.",
    example="int main() {\n    putint(1e10);\n    return 0;\n}\n",
    fixed="int main() {\n    putfloat(1e10);\n    return 0;\n}\n",
)
FORMAT_MISMATCH = Rule(
    "format-mismatch",
    Severity.WARNING,
    what="The arguments of `putf` do not fit its format, in number or in type.",
    why="`putf` converts nothing. A wrong or missing argument is undefined, and a spare one is not printed.",
    example='int main() {\n    putf("%d", 1.5);\n    return 0;\n}\n',
    fixed='int main() {\n    putf("%f", 1.5);\n    return 0;\n}\n',
)
CONST_ARRAY_WRITTEN = Rule(
    "const-array-written",
    Severity.WARNING,
    what="A `const` array, or a row of one, is passed to a function that may write it, or have it written.",
    why="Writing it is undefined: a later read may give either value. The input may rule the write out.",
    example="const int a[1] = {1};\nvoid zero(int v[]) { v[0] = 0; }\nint main() { zero(a); return a[0]; }\n",
    fixed="int a[1] = {1};\nvoid zero(int v[]) { v[0] = 0; }\nint main() { zero(a); return a[0]; }\n",
)
NOT_STANDARD = Rule(
    "not-standard",
    Severity.ERROR,
    what="In strict mode only: the program uses something that the SysY 2022 definition lacks.",
    why="A conforming compiler may reject it.",
    example="int main() {\n    return getint() > 0;\n}\n",
    fixed="int main() {\n    if (getint() > 0) return 1;\n    return 0;\n}\n",
)
