"""Read the two lines of C's preprocessor that a dialect may have. Each is an item of its own.

#include <sysy/sylib.h>    →    nothing
#define N 1024             →    const int N = 1024;
"""

import re

from sysy_compiler.diagnostics.dialect import Dialect
from sysy_compiler.syntax import tree
from sysy_compiler.syntax.tokens import FLOAT, GAP, INTEGER, Kind, kind_of

_INCLUDE = re.compile(rf"""\#{GAP}include{GAP}(?:<sysy/sylib\.h>|"sysy/sylib\.h"){GAP}""")
_DEFINE = re.compile(
    rf"\#{GAP}define\b{GAP}(?P<name>[a-zA-Z_]\w*+){GAP}"
    rf"(?P<sign>[-+]?){GAP}(?:(?P<float>{FLOAT})|(?P<int>{INTEGER})){GAP}",
    re.ASCII,
)


def read_directive(text: str, dialect: Dialect) -> tree.ParsedItem | None:
    """None if `text` is neither line."""
    if _INCLUDE.fullmatch(text):
        return tree.ParsedItem(text, None, [], [], dialect=dialect)
    macro = _DEFINE.fullmatch(text)
    if macro is None or kind_of(macro["name"], dialect) != Kind.NAME:
        return None
    base = tree.Scalar.FLOAT if macro["float"] else tree.Scalar.INT
    start, end = macro.span(base.value)
    value: tree.Expression = (tree.FloatLiteral if macro["float"] else tree.IntLiteral)(
        0, start, end, text[start:end]
    )
    nodes: list[tree.Node] = [value]
    if macro["sign"]:
        value = tree.Unary(len(nodes), macro.start("sign"), end, tree.Operator(macro["sign"]), value)
        nodes.append(value)
    declarator = tree.Declarator(len(nodes), macro.start("name"), end, macro["name"], [], value)
    root = tree.Declaration(len(nodes) + 1, 0, end, True, base, [declarator], is_macro=True)
    return tree.ParsedItem(text, root, [*nodes, declarator, root], [], dialect=dialect)
