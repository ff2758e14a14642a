"""What to say about a name that finds nothing."""

from sysy_compiler.diagnostics import semantic_rules as rules
from sysy_compiler.diagnostics.diagnostic import Diagnostic, Related
from sysy_compiler.semantics.symbols import Unresolved
from sysy_compiler.syntax.tree import Call

_C_FUNCTIONS = {
    "printf": 'write `putf("%d\\n", x)`, or use `putint`, `putfloat` or `putch`',
    "scanf": "write `x = getint();`, or use `getfloat`, `getch` or `getarray`",
    "puts": 'write `putf("text\\n")`',
    "putchar": "write `putch`",
    "getchar": "write `getch`",
}
_C_VALUES = {"true": "1", "false": "0"}


def explain(
    unresolved: Unresolved, item_start: int, later: tuple[int, int] | None, similar: str | None
) -> Diagnostic:
    """`later` is the span of a declaration that would serve, had it come before the use."""
    name = unresolved.use.name
    is_call = isinstance(unresolved.use, Call)
    start = item_start + unresolved.use.start
    end = start + len(name)
    if later is not None:
        what = "definition above this function" if is_call else "declaration above this use"
        message = f"`{name}` is used before it is declared, later in the file; move its {what}"
        related = Related(*later, f"`{name}` is declared here")
        return Diagnostic(rules.USED_BEFORE_DECLARATION, start, end, message, (related,))
    rule = rules.UNKNOWN_NAME
    guess = similar and f"did you mean `{similar}`?"
    if unresolved.is_other_kind and is_call:
        rule, message = rules.NOT_A_FUNCTION, f"`{name}` is a variable, so it cannot be called"
    elif unresolved.is_other_kind:
        rule = rules.NOT_A_VARIABLE
        message = f"`{name}` is a function, not a variable; call it with `{name}(...)`"
    elif is_call and name in _C_FUNCTIONS:
        rule, message = rules.C_LIBRARY, f"SysY has no `{name}`; {_C_FUNCTIONS[name]}"
    elif is_call:
        message = f"there is no function named `{name}`; {guess or 'define it above this function'}"
    elif name in _C_VALUES:
        message = f"SysY has no `{name}`; write `{_C_VALUES[name]}`"
    else:
        message = f"there is no variable named `{name}` here; {guess or 'declare it before this use'}"
    return Diagnostic(rule, start, end, message)
