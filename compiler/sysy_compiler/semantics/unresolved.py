"""What to say about a name that finds nothing."""

from sysy_compiler.diagnostics import semantic_rules as rules
from sysy_compiler.diagnostics.diagnostic import Diagnostic, Related, change_to
from sysy_compiler.diagnostics.habit_rules import C_KEYWORD
from sysy_compiler.diagnostics.message import Message
from sysy_compiler.semantics.symbols import Unresolved
from sysy_compiler.syntax.c_sizes import NO_SIZEOF
from sysy_compiler.syntax.tree import Call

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
        return Diagnostic(rules.USED_BEFORE_DECLARATION, *span, message, (related,))
    if unresolved.is_other_kind and is_call:
        message = Message("`{name}` is a variable, so it cannot be called", name=name)
        return Diagnostic(rules.NOT_A_FUNCTION, *span, message)
    if unresolved.is_other_kind:
        message = Message("`{name}` is a function, not a variable; call it with `{name}(...)`", name=name)
        return Diagnostic(rules.NOT_A_VARIABLE, *span, message)
    if name == "sizeof":
        return Diagnostic(C_KEYWORD, *span, NO_SIZEOF)
    if is_call and name in _C_FUNCTIONS:
        return Diagnostic(rules.C_LIBRARY, *span, _C_FUNCTIONS[name])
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
    return Diagnostic(rules.UNKNOWN_NAME, *span, message, suggestion=change_to(similar) if similar else None)
