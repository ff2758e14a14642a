"""What to say about a name that finds nothing."""

from sysy_compiler.diagnostics.diagnostic import Diagnostic, Related, Rule, change_to
from sysy_compiler.diagnostics.habit_rules import C_KEYWORD
from sysy_compiler.diagnostics.message import Message
from sysy_compiler.semantics.symbols import Unresolved
from sysy_compiler.syntax.c_sizes import NO_SIZEOF
from sysy_compiler.syntax.tree import Call

UNKNOWN_NAME = Rule(
    "unknown-name",
    what="A name is used that nothing in scope declares.",
    why="Every variable and function must be declared, and a local ends with its block.",
    example="int main() {\n    return total;\n}\n",
    fixed="int main() {\n    int total = 0;\n    return total;\n}\n",
)
USED_BEFORE_DECLARATION = Rule(
    "used-before-declaration",
    what="A top-level name is used above its declaration.",
    why="A name is visible only from its declaration on, and SysY has no prototypes.",
    example="int main() {\n    return one();\n}\nint one() { return 1; }\n",
    fixed="int one() { return 1; }\nint main() {\n    return one();\n}\n",
)
NOT_A_FUNCTION = Rule(
    "not-a-function",
    what="A variable is called.",
    why="A name before `(` must be a function's.",
    example="int main() {\n    int n = 2;\n    return n(3);\n}\n",
    fixed="int main() {\n    int n = 2;\n    return n * 3;\n}\n",
)
NOT_A_VARIABLE = Rule(
    "not-a-variable",
    what="A function's name is used without a call.",
    why="A function is not a value, and a call needs its parentheses even without arguments.",
    example="int main() {\n    return getint;\n}\n",
    fixed="int main() {\n    return getint();\n}\n",
)
C_LIBRARY = Rule(
    "c-library",
    what="An input or output function of C, such as `printf` or `scanf`, is called.",
    why="SysY has its own runtime library, whose names begin with `get` and `put`.",
    example='int main() {\n    printf("%d", 1);\n    return 0;\n}\n',
    fixed='int main() {\n    putf("%d", 1);\n    return 0;\n}\n',
)

_C_FUNCTIONS = {
    "printf": Message(
        'SysY has no `printf`; write `putf("%d\\n", x)`, or use `putint`, `putfloat` or `putch`'
    ),
    "scanf": Message("SysY has no `scanf`; write `x = getint();`, or use `getfloat`, `getch` or `getarray`"),
    "puts": Message('SysY has no `puts`; write `putf("text\\n")`'),
    "putchar": Message("SysY has no `putchar`; write `putch`"),
    "getchar": Message("SysY has no `getchar`; write `getch`"),
}
_C_VALUES = {"true": "1", "false": "0"}


def explain(
    unresolved: Unresolved, item_start: int, later: tuple[int, int] | None, similar: str | None
) -> Diagnostic:
    """`later` is the span of a declaration that would serve, had it come before the use."""
    name = unresolved.use.name
    is_call = isinstance(unresolved.use, Call)
    start = item_start + unresolved.use.start
    span = start, start + len(name)
    if later is not None:
        advice = Message("move its declaration above this use")
        if is_call:
            advice = Message("move its definition above this function")
        message = Message(
            "`{name}` is used before it is declared, later in the file; {advice}", name=name, advice=advice
        )
        related = Related(*later, Message("`{name}` is declared here", name=name))
        return Diagnostic(USED_BEFORE_DECLARATION, *span, message, (related,))
    if unresolved.is_other_kind and is_call:
        message = Message("`{name}` is a variable, so it cannot be called", name=name)
        return Diagnostic(NOT_A_FUNCTION, *span, message)
    if unresolved.is_other_kind:
        message = Message("`{name}` is a function, not a variable; call it with `{name}(...)`", name=name)
        return Diagnostic(NOT_A_VARIABLE, *span, message)
    if name == "sizeof":
        return Diagnostic(C_KEYWORD, *span, NO_SIZEOF)
    if is_call and name in _C_FUNCTIONS:
        return Diagnostic(C_LIBRARY, *span, _C_FUNCTIONS[name])
    guess = similar and Message("did you mean `{name}`?", name=similar)
    if is_call:
        advice = guess or Message("define it above this function")
        message = Message("there is no function named `{name}`; {advice}", name=name, advice=advice)
    elif name in _C_VALUES:
        similar = _C_VALUES[name]
        message = Message("SysY has no `{name}`; write `{value}`", name=name, value=similar)
    else:
        advice = guess or Message("declare it before this use")
        message = Message("there is no variable named `{name}` here; {advice}", name=name, advice=advice)
    return Diagnostic(UNKNOWN_NAME, *span, message, suggestion=change_to(similar) if similar else None)
