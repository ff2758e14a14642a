"""Mistakes in the form of a program."""

from sysy_compiler.diagnostics import limits
from sysy_compiler.diagnostics.diagnostic import Rule, Severity


def rule_in_main(
    code: str, what: str, why: str, example: str, fixed: str, severity: Severity = Severity.ERROR
) -> Rule:
    """A rule whose examples are statements, each put in a `main` of its own."""
    return Rule(code, severity, what, why, _in_main(example), _in_main(fixed))


def _in_main(statements: str) -> str:
    body = "".join(f"    {line}\n" for line in statements.split("\n"))
    return f"int main() {{\n{body}    return 0;\n}}\n"


UNEXPECTED_TOKEN = rule_in_main(
    "unexpected-token",
    what="Something stands where the grammar has no place for it.",
    why="Often an operator or a comma is missing before it, or it is left over from an edit.",
    example="putint(1 2);",
    fixed="putint(1 + 2);",
)
INVALID_TARGET = rule_in_main(
    "invalid-assignment-target",
    what="The left side of `=` is not a variable or an array element.",
    why="Only those name a place that can hold a value.",
    example="int a = 1;\na + 1 = 3;\nputint(a);",
    fixed="int a = 1;\na = a + 2;\nputint(a);",
)
INVALID_ESCAPE = rule_in_main(
    "invalid-escape",
    what="A backslash in a string begins no escape of C's, or one whose value is too large.",
    why="There is no character to print for it.",
    example='putf("a\\qb");',
    fixed='putf("a\\\\qb");',
)
MISSING_SEMICOLON = rule_in_main(
    "missing-semicolon",
    what="A statement or declaration does not end with `;`.",
    why="A line's end means nothing in SysY: only `;` ends a statement.",
    example="putint(1)",
    fixed="putint(1);",
)
MISSING_EXPRESSION = rule_in_main(
    "missing-expression",
    what="A value is missing after an operator, a comma or an opening bracket.",
    why="Each operator needs its operands, and each array its size.",
    example="putint(1 + );",
    fixed="putint(1 + 2);",
)
MISSING_TOKEN = rule_in_main(
    "missing-token",
    what="A name, a type, a bracket or a statement is missing.",
    why="The grammar needs one here to tell what is meant.",
    example="if 1 < 2 {\n    putint(1);\n}",
    fixed="if (1 < 2) {\n    putint(1);\n}",
)
UNCLOSED_DELIMITER = rule_in_main(
    "unclosed-delimiter",
    what="A `(`, `[` or `{` is never closed.",
    why="Without its partner there is no telling where it ends.",
    example="putint((1 + 2) * 3;",
    fixed="putint((1 + 2) * 3);",
)
UNMATCHED_DELIMITER = rule_in_main(
    "unmatched-delimiter",
    what="A `)`, `]` or `}` closes nothing.",
    why="It is one too many, or its partner is missing.",
    example="putint(1));",
    fixed="putint(1);",
)
UNCLOSED_COMMENT = rule_in_main(
    "unclosed-comment",
    what="A `/*` has no `*/`.",
    why="The comment would run to the end of the file.",
    example="/* Nothing to do.",
    fixed="/* Nothing to do. */",
)
UNCLOSED_STRING = rule_in_main(
    "unclosed-string",
    what="A string does not end on the line where it begins.",
    why="A string cannot hold a line break; `\\n` stands for one.",
    example='putf("hello);',
    fixed='putf("hello");',
)
INVALID_NUMBER = rule_in_main(
    "invalid-number",
    what="Something begins like a number but is not one.",
    why="A name cannot begin with a digit, and a number that begins with 0 is octal.",
    example="putint(09);",
    fixed="putint(9);",
)
STRAY_CHARACTER = rule_in_main(
    "stray-character",
    what="A character has no meaning outside comments and strings.",
    why="SysY is written in ASCII letters, digits and operators.",
    example="putint(1); @",
    fixed="putint(1);",
)
LOOK_ALIKE_PUNCTUATION = rule_in_main(
    "look-alike-punctuation",
    what="A full-width or typographic character stands for an ASCII one.",
    why="A Chinese keyboard or a word processor made it; to a compiler it is another character.",
    example="putint(1)；",
    fixed="putint(1);",
)
LOOK_ALIKE_SPACE = rule_in_main(
    "look-alike-space",
    what="A character looks like a space, or like nothing, but is not a space.",
    why="These come with text copied from slides and web pages.",
    example="putint(1 +\u30002);",
    fixed="putint(1 + 2);",
)
MISSPELT_KEYWORD = rule_in_main(
    "misspelt-keyword",
    what="A name stands where only a keyword like it would fit.",
    why="Keywords are spelt exactly, in lower case.",
    example="whiel (getint()) {\n    putint(1);\n}",
    fixed="while (getint()) {\n    putint(1);\n}",
)
VOID_VARIABLE = rule_in_main(
    "void-variable",
    what="A variable or a parameter is declared `void`.",
    why="`void` says that a function returns nothing; no value has that type.",
    example="void a = 1;\nputint(a);",
    fixed="int a = 1;\nputint(a);",
)
MISPLACED_DECLARATION = rule_in_main(
    "misplaced-declaration",
    what="A declaration is the whole body of an `if`, `else` or `while`.",
    why="A declaration is not a statement: it needs a block to be its scope.",
    example="if (getint()) int a = getint();",
    fixed="if (getint()) {\n    int a = getint();\n    putint(a);\n}",
)
OUTSIDE_FUNCTION = Rule(
    "outside-function",
    Severity.ERROR,
    what="Something other than a declaration or a function stands at the top level.",
    why="Statements run only as part of a function.",
    example="int a;\na = 1;\nint main() {\n    return 0;\n}\n",
    fixed="int a = 1;\nint main() {\n    return 0;\n}\n",
)
NESTING_TOO_DEEP = Rule(
    "nesting-too-deep",
    Severity.ERROR,
    what=f"Statements, or the parts of one expression, are nested more than {limits.NESTING:,} deep.",
    why="The limit keeps the compiler's stack bounded.",
    example="",
    fixed="",
)
FILE_TOO_LARGE = Rule(
    "file-too-large",
    Severity.ERROR,
    what=f"A file has more than {limits.FILE_CHARACTERS:,} characters, and none of it is read.",
    why="The limit keeps the compiler's memory bounded. Large data belongs in the program's input.",
    example="",
    fixed="",
)
TOO_MANY_ERRORS = Rule(
    "too-many-errors",
    Severity.ERROR,
    what=f"A file has more than {limits.SYNTAX_ERRORS:,} syntax errors, and the rest of it is not read.",
    why="Such a file is most likely data, or a program in another language.",
    example="",
    fixed="",
)
