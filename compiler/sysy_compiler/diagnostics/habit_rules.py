"""What C has and SysY lacks. Each habit has a code of its own."""

from sysy_compiler.diagnostics.diagnostic import Rule, Severity
from sysy_compiler.diagnostics.syntax_rules import rule_in_main

FOR_LOOP = rule_in_main(
    "for-loop",
    what="A `for` loop.",
    why="SysY's only loop is `while`. A `continue` must take the step too.",
    example="for (int i = 0; i < 3; i++) {\n    putint(i);\n}",
    fixed="int i = 0;\nwhile (i < 3) {\n    putint(i);\n    i = i + 1;\n}",
)
DO_LOOP = rule_in_main(
    "do-loop",
    what="A `do` loop.",
    why="SysY's only loop is `while`.",
    example="do {\n    putint(1);\n} while (getint());",
    fixed="while (1) {\n    putint(1);\n    if (!getint()) break;\n}",
)
SWITCH = rule_in_main(
    "switch",
    what="A `switch` statement.",
    why="SysY chooses only with `if`.",
    example="switch (getint()) {\ncase 1: putint(1); break;\ndefault: putint(0);\n}",
    fixed="if (getint() == 1) putint(1);\nelse putint(0);",
)
INCREMENT = rule_in_main(
    "increment",
    what="`++` or `--` is applied to a variable.",
    why="Only assignment changes a variable in SysY. As two signs, `++i` would quietly do nothing.",
    example="int i = 0;\ni++;\nputint(i);",
    fixed="int i = 0;\ni = i + 1;\nputint(i);",
)
COMPOUND_ASSIGNMENT = rule_in_main(
    "compound-assignment",
    what="`+=`, `-=`, `*=`, `/=` or `%=`.",
    why="SysY lacks these. Some course suites use them, so they compile here, but may not elsewhere.",
    example="int i = 0;\ni += 2;\nputint(i);",
    fixed="int i = 0;\ni = i + 2;\nputint(i);",
    severity=Severity.WARNING,
)
COMPOUND_WITH_CALL = rule_in_main(
    "compound-with-call",
    what="An operator like `+=` changes an array element in a statement that calls a function.",
    why="SysY lacks these. Written out, the subscripts run twice, and a call could make them differ.",
    example="int a[2] = {};\na[getint()] += 1;",
    fixed="int a[2] = {};\nint i = getint();\na[i] = a[i] + 1;",
)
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
CONDITIONAL_OPERATOR = rule_in_main(
    "conditional-operator",
    what="The `?:` operator.",
    why="SysY chooses only with `if`.",
    example="putint(getint() ? 1 : 2);",
    fixed="if (getint()) putint(1);\nelse putint(2);",
)
BIT_OPERATOR = rule_in_main(
    "bit-operator",
    what="`&`, `|`, `^`, `~`, `<<` or `>>`.",
    why="SysY has only arithmetic, comparisons and logic.",
    example="putint(getint() << 3);",
    fixed="putint(getint() * 8);",
)
CAST = rule_in_main(
    "cast",
    what="A cast.",
    why="`int` and `float` convert implicitly, so SysY has none.",
    example="putint((int) getfloat());",
    fixed="putint(getfloat());",
)
POINTER = Rule(
    "pointer",
    Severity.ERROR,
    what="A pointer is declared, taken or followed.",
    why="SysY has no pointers. Arrays are passed by address, and serve instead.",
    example="int first(int *a) {\n    return a[0];\n}\nint main() {\n    return 0;\n}\n",
    fixed="int first(int a[]) {\n    return a[0];\n}\nint main() {\n    return 0;\n}\n",
)
C_TYPE = rule_in_main(
    "c-type",
    what="A type other than `int`, `float` and `void`.",
    why="SysY has no others; a character is an `int`.",
    example="char c = getch();\nputch(c);",
    fixed="int c = getch();\nputch(c);",
)
STRUCTURE = Rule(
    "structure",
    Severity.ERROR,
    what="`struct`, `union`, `enum`, `typedef`, or access to a member.",
    why="SysY's only way to group values is the array.",
    example="struct Point { int x; int y; };\nint main() {\n    return 0;\n}\n",
    fixed="int point[2];\nint main() {\n    return 0;\n}\n",
)
C_KEYWORD = Rule(
    "c-keyword",
    Severity.ERROR,
    what="A word of C's such as `static`, `sizeof` or `goto`, or a label.",
    why="SysY keeps only ten of C's keywords; the others are ordinary names.",
    example="static int count;\nint main() {\n    return 0;\n}\n",
    fixed="int count;\nint main() {\n    return 0;\n}\n",
)
CHARACTER_LITERAL = rule_in_main(
    "character-literal",
    what="A character in single quotes.",
    why="SysY has no `char`: a character is written as its code.",
    example="putch('a');",
    fixed="putch(97);",
)
NUMBER_SUFFIX = rule_in_main(
    "number-suffix",
    what="A number ends in `f`, `u` or `l`.",
    why="SysY has one type of integer and one of float, so no suffixes.",
    example="putfloat(1.5f);",
    fixed="putfloat(1.5);",
)
VOID_PARAMETER = Rule(
    "void-parameter",
    Severity.ERROR,
    what="`(void)` stands for an empty parameter list.",
    why="In SysY, `()` says that.",
    example="int main(void) {\n    return 0;\n}\n",
    fixed="int main() {\n    return 0;\n}\n",
)
PROTOTYPE = Rule(
    "prototype",
    Severity.ERROR,
    what="A function is declared without its body.",
    why="SysY has no prototypes: a function is defined above its callers.",
    example="int one();\nint main() {\n    return one();\n}\nint one() { return 1; }\n",
    fixed="int one() { return 1; }\nint main() {\n    return one();\n}\n",
)
INCLUDE = Rule(
    "include",
    Severity.ERROR,
    what="An `#include` line.",
    why="A program is one file, and the runtime library needs no header.",
    example="#include <stdio.h>\nint main() {\n    return 0;\n}\n",
    fixed="int main() {\n    return 0;\n}\n",
)
DEFINE = Rule(
    "define",
    Severity.ERROR,
    what="A `#define` line.",
    why="SysY has no macros. A `const` can be an array's size, and small functions are inlined.",
    example="#define N 10\nint a[N];\nint main() {\n    return 0;\n}\n",
    fixed="const int N = 10;\nint a[N];\nint main() {\n    return 0;\n}\n",
)
PREPROCESSOR = Rule(
    "preprocessor",
    Severity.ERROR,
    what="A line for C's preprocessor, such as `#pragma` or `#ifdef`.",
    why="SysY has no preprocessor.",
    example="#pragma once\nint main() {\n    return 0;\n}\n",
    fixed="int main() {\n    return 0;\n}\n",
)
