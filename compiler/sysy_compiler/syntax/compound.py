"""`a[i] += b` is read as `a[i] = a[i] + b`, with a warning: SysY lacks it, yet course suites use it."""

from sysy_compiler.diagnostics.diagnostic import Diagnostic, WarningRule, rule_in_main
from sysy_compiler.diagnostics.message import Message
from sysy_compiler.syntax import tree
from sysy_compiler.syntax.reports import lacks, quote

COMPOUND_ASSIGNMENT = WarningRule(
    "compound-assignment",
    what="`+=`, `-=`, `*=`, `/=` or `%=`.",
    why="SysY lacks these. Some course suites use them, so they compile here, but may not elsewhere.",
    example="int main() {\n    int i = 0;\n    i += 2;\n    putint(i);\n    return 0;\n}\n",
    fixed="int main() {\n    int i = 0;\n    i = i + 2;\n    putint(i);\n    return 0;\n}\n",
)
COMPOUND_WITH_CALL = rule_in_main(
    "compound-with-call",
    what="An operator like `+=` changes an array element in a statement that calls a function.",
    why="SysY lacks these. Written out, the subscripts run twice, and a call could make them differ.",
    example="int a[2] = {};\na[getint()] += 1;",
    fixed="int a[2] = {};\nint i = getint();\na[i] = a[i] + 1;",
)


def diagnose_compound(
    source: str, nodes: list[tree.Node], target: tree.Access, value: tree.Binary
) -> Diagnostic:
    """`nodes` are all of the statement's. A call among them could make the two `a[i]` differ."""
    sign = value.operator.value
    span = value.operator_start, value.operator_start + 2
    may_move = any(type(subscript) is not tree.IntLiteral for subscript in target.subscripts)
    if may_move and any(type(node) is tree.Call for node in nodes):
        advice = Message("store the call's result in a variable first, then write `a[i] = a[i] + …` in full")
        return Diagnostic(COMPOUND_WITH_CALL, *span, lacks(f"{sign}=", advice))
    left, right = source[target.start : target.end], source[value.right.start : value.right.end]
    if type(value.right) is tree.Binary:
        right = f"({right})"
    full = f"{left} = {left} {sign} {right}"
    code = quote(full if len(full) <= 40 else f"x = x {sign} (…)")
    message = Message(
        "SysY has no `{sign}=`, and other compilers may reject it; write {code}", sign=sign, code=code
    )
    return Diagnostic(COMPOUND_ASSIGNMENT, *span, message)
