"""The mistakes that the parser reports in the form of a program."""

from sysy_compiler.diagnostics import limits
from sysy_compiler.diagnostics.diagnostic import Rule, rule_in_main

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
MISPLACED_DECLARATION = rule_in_main(
    "misplaced-declaration",
    what="A declaration is the whole body of a branch or a loop, or stands in the head of a `for`.",
    why="A declaration is not a statement: it needs a block to be its scope.",
    example="if (getint()) int a = getint();",
    fixed="if (getint()) {\n    int a = getint();\n    putint(a);\n}",
)
OUTSIDE_FUNCTION = Rule(
    "outside-function",
    what="Something other than a declaration or a function stands at the top level.",
    why="Statements run only as part of a function.",
    example="int a;\na = 1;\nint main() {\n    return 0;\n}\n",
    fixed="int a = 1;\nint main() {\n    return 0;\n}\n",
)
NESTING_TOO_DEEP = Rule(
    "nesting-too-deep",
    what=f"Statements, or the parts of one expression, are nested more than {limits.NESTING:,} deep.",
    why="The limit keeps the compiler's stack bounded.",
)
FILE_TOO_LARGE = Rule(
    "file-too-large",
    what=f"A file has more than {limits.FILE_CHARACTERS:,} characters, and none of it is read.",
    why="The limit keeps the compiler's memory bounded. Large data belongs in the program's input.",
)
TOO_MANY_ERRORS = Rule(
    "too-many-errors",
    what=f"A file has more than {limits.SYNTAX_ERRORS:,} syntax errors, and the rest of it is not read.",
    why="Such a file is most likely data, or a program in another language.",
)
