"""Mistakes in the form of a program."""

from sysy_compiler.diagnostics.diagnostic import Rule, Severity


def error_in_main(code: str, what: str, why: str, example: str, fixed: str) -> Rule:
    """A rule whose examples are statements, each put in a `main` of its own."""
    return Rule(code, Severity.ERROR, what, why, _in_main(example), _in_main(fixed))


def _in_main(statements: str) -> str:
    body = "".join(f"    {line}\n" for line in statements.split("\n"))
    return f"int main() {{\n{body}    return 0;\n}}\n"


UNEXPECTED_TOKEN = error_in_main(
    "unexpected-token",
    "Something stands where the grammar has no place for it.",
    "Often an operator or a comma is missing before it, or it is left over from an edit.",
    "putint(1 2);",
    "putint(1 + 2);",
)
INVALID_TARGET = error_in_main(
    "invalid-assignment-target",
    "The left side of `=` is not a variable or an array element.",
    "Only those name a place that can hold a value.",
    "int a = 1;\na + 1 = 3;\nputint(a);",
    "int a = 1;\na = a + 2;\nputint(a);",
)
INVALID_ESCAPE = error_in_main(
    "invalid-escape",
    "A backslash in a string begins no escape of C's, or one whose value is too large.",
    "There is no character to print for it.",
    'putf("a\\qb");',
    'putf("a\\\\qb");',
)
