"""Replace calls of C's `printf`, `putchar` and `scanf`, and the length that `sizeof` works out.

scanf("%d %f", &n, &x[i]);          →    n = getint(); x[i] = getfloat();
n = sizeof(a) / sizeof(a[0]);       →    n = 10;
"""

import re

from sysy_compiler.diagnostics.diagnostic import change_to
from sysy_compiler.semantics.symbols import VariableSymbol
from sysy_compiler.semantics.values import FLOAT_TYPE, INT_TYPE
from sysy_compiler.syntax import tree
from sysy_compiler.syntax.look_alikes import ASCII_FOR
from sysy_lsp.ide.fixes.site import Fix, Site
from sysy_lsp.ide.fixes.updates import plain_statement

_TWINS = {"printf": "putf", "putchar": "putch"}
"""They print the same, but ours return nothing."""
_READERS = {"d": ("getint", INT_TYPE), "f": ("getfloat", FLOAT_TYPE), "c": ("getch", INT_TYPE)}
_PLAIN_FORMAT = re.compile(rb"(?:\s*%(?:d|l?f)|%c)+")
"""A blank before `%c`, or at the end, makes `scanf` skip input that `getch` would read."""


def runtime_call(site: Site) -> Fix | None:
    match site.path(site.start):
        case [*_, parent, tree.ExpressionStatement() as statement, tree.Call(arguments=[first, *_]) as call]:
            if call.name == "scanf":
                return _assignments(site, parent, statement, call)
            if call.name in _TWINS and isinstance(first, tree.StringLiteral) == (call.name == "printf"):
                return site.change(site.start, site.end, _TWINS[call.name])
    return None


def _assignments(site: Site, parent: tree.Node, statement: tree.Node, call: tree.Call) -> Fix | None:
    form, *addresses = call.arguments
    last = site.text[statement.end - 1]
    if not isinstance(form, tree.StringLiteral) or not _PLAIN_FORMAT.fullmatch(form.value):
        return None
    letters = re.findall("[dfc]", form.value.decode())
    # The parser passes over some mistakes in silence, so the tree must account for all of the text.
    written = f"scanf({','.join(site.code(each.start, each.end) for each in call.arguments)});"
    typed = site.code(statement.start, statement.end)[:-1] + ASCII_FOR.get(last, last)
    if len(letters) != len(addresses) or typed.replace(" ", "") != written.replace(" ", ""):
        return None
    targets: list[tree.Access] = []
    lines = []
    for letter, address in zip(letters, addresses, strict=True):
        reader, wanted = _READERS[letter]
        target = _target(site, address)
        if target is None or site.item.checked.types.get(target.id) is not wanted:
            return None
        if _may_move(site, target, targets):
            return None
        targets.append(target)
        lines.append(f"{site.code(target.start, target.end)} = {reader}();")
    if isinstance(parent, tree.Block) or len(lines) == 1:
        text = site.separator(statement.start).join(lines)
    else:
        text = " ".join(["{", *lines, "}"])
    return Fix(change_to(" ".join(lines)).title, [site.replace(statement.start, statement.end, text)])


def _target(site: Site, address: tree.Node) -> tree.Access | None:
    """The `x` of `&x`, if it is plain SysY and can be assigned to."""
    code = site.code(address.start, address.end)
    if isinstance(address, tree.Broken) and code.startswith("&") and plain_statement(f"{code[1:]} = 0"):
        match address.parts:
            case [tree.Access() as target]:
                symbol = site.item.checked.symbols.get(target.id)
                return target if isinstance(symbol, VariableSymbol) and not symbol.is_const else None
    return None


def _may_move(site: Site, target: tree.Access, earlier: list[tree.Access]) -> bool:
    """C works out every subscript before it reads anything, but an assignment reads first."""
    for node in site.item.checked.parsed.nodes:
        if not target.start < node.start < target.end:
            continue
        if isinstance(node, tree.Call):
            return True
        # Two arrays may be one, if either is a parameter.
        if isinstance(node, tree.Access) and any(
            node.name == each.name or (node.subscripts and each.subscripts) for each in earlier
        ):
            return True
    return False


def array_length(site: Site) -> Fix | None:
    """Not as an operand: `sizeof` is unsigned in C, so `-1 < sizeof(a) / sizeof(a[0])` is false there."""
    path = [node for node in site.path(site.start) if not isinstance(node, tree.Group)]
    match path:
        case [*_, tree.Binary() | tree.Unary(), _, _]:
            return None
        case [*_, tree.Binary() as quotient, tree.Call(name="sizeof", arguments=[tree.Access() as array])]:
            found = site.item.checked.types.get(array.id)
        case _:
            return None
    if found is None or not found.dimensions or (found.dimensions[0] or 0) <= 0:
        return None
    elements = [f"{array.name}[0]", f"*{array.name}", *[found.base.value] * (len(found.dimensions) == 1)]
    idioms = [f"sizeof({array.name})/sizeof({element})" for element in elements]
    if site.code(quotient.start, quotient.end).replace(" ", "") not in idioms:
        return None
    return site.change(quotient.start, quotient.end, str(found.dimensions[0]))
