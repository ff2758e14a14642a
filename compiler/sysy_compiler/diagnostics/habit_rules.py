"""What C has and SysY lacks, where the parser or several of its helpers report it."""

from sysy_compiler.diagnostics.diagnostic import Rule, rule_in_main

ASSIGNMENT_AS_VALUE = rule_in_main(
    "assignment-as-value",
    what="An assignment stands inside an expression or another assignment.",
    why="In SysY it is a statement and has no value. In a condition, `==` is usually meant.",
    example="int a = getint();\nif (a = 1) putint(a);",
    fixed="int a = getint();\nif (a == 1) putint(a);",
)
COMMA_OPERATOR = rule_in_main(
    "comma-operator",
    what="A comma joins two expressions or assignments.",
    why="In SysY a comma only separates arguments, declarators and elements.",
    example="putint(1), putint(2);",
    fixed="putint(1);\nputint(2);",
)
POINTER = Rule(
    "pointer",
    what="A pointer is declared, taken or followed.",
    why="SysY has no pointers. Arrays are passed by address, and serve instead.",
    example="int first(int *a) {\n    return a[0];\n}\nint main() {\n    return 0;\n}\n",
    fixed="int first(int a[]) {\n    return a[0];\n}\nint main() {\n    return 0;\n}\n",
)
STRUCTURE = Rule(
    "structure",
    what="`struct`, `union`, `enum`, `typedef`, or access to a member.",
    why="SysY's only way to group values is the array.",
    example="struct Point { int x; int y; };\nint main() {\n    return 0;\n}\n",
    fixed="int point[2];\nint main() {\n    return 0;\n}\n",
)
C_KEYWORD = Rule(
    "c-keyword",
    what="A word of C's such as `static`, `sizeof` or `goto`, or a label.",
    why="SysY keeps only ten of C's keywords; the others are ordinary names.",
    example="static int count;\nint main() {\n    return 0;\n}\n",
    fixed="int count;\nint main() {\n    return 0;\n}\n",
)
PROTOTYPE = Rule(
    "prototype",
    what="A function is declared without its body.",
    why="SysY has no prototypes: a function is defined above its callers.",
    example="int one();\nint main() {\n    return one();\n}\nint one() { return 1; }\n",
    fixed="int one() { return 1; }\nint main() {\n    return one();\n}\n",
)
