"""`#include <stdio.h>` goes, and `#define N 10` becomes `const int N = 10;`."""

import re

from sysy_compiler.diagnostics.diagnostic import change_to
from sysy_compiler.diagnostics.message import Message
from sysy_compiler.semantics.analyser import analyse
from sysy_compiler.syntax import tree
from sysy_compiler.syntax.tokens import Kind
from sysy_lsp.ide.fixes.site import Fix, Site
from sysy_lsp.ide.formatting.edits import Edit

_LIBRARY_HEADER = re.compile(r'#\s*include\s*(?:<[^>]*>|"sylib\.h")(?=\s*(?:/[/*]|$))')
_MACRO = re.compile(r"#\s*define\s+(\w+)[ \t]+(\S.*?)(?=\s*(?://|/\*(?:(?!\*/).)*(?:\*/)?$|$))")
_LARGEST_INT = 2**31 - 1


def remove_include(site: Site) -> Fix | None:
    """A header of the user's own holds code that the program needs."""
    header = _LIBRARY_HEADER.match(site.marked)
    if header is None:
        return None
    return Fix(Message("Remove `#include`"), [site.remove(site.start, site.start + header.end())])


def define_constant(site: Site) -> Fix | None:
    macro = _MACRO.match(site.marked)
    if macro is None or not _stands_alone(site, macro[1]):
        return None
    name, value = macro.groups()
    base = _type_of(name, value)
    if base is None:
        return None
    text = f"const {base} {name} = {value};"
    return Fix(change_to(text).title, [Edit(site.start, site.start + macro.end(), text)])


def _stands_alone(site: Site, name: str) -> bool:
    """The macro is outside any function, holds to the end of the file, and is the name's one meaning."""
    is_outside = all(kind == Kind.DIRECTIVE for kind in site.tokens.kinds[: site.token_from(site.start)])
    rivals = re.findall(rf"#\s*(?:if|(?:undef|define)\s+{name}\b)", site.program.text)
    declared = (symbol.name for item in site.program.items for symbol in item.checked.exports)
    return is_outside and len(rivals) == 1 and name not in declared


def _type_of(name: str, value: str) -> str | None:
    """None unless the value is one constant operand: `1 + 2` would bind otherwise in `N * 3`."""
    program = analyse(f"const float {name} = {value};\nint main() {{ return 0; }}")
    if program.diagnostics or len(program.items) != 2:
        return None
    checked = program.items[0].checked
    if any(isinstance(node, tree.IntLiteral) and _is_wide(node.text) for node in checked.parsed.nodes):
        return None
    match checked.parsed.tree:
        case tree.Declaration(declarators=[tree.Declarator(initialiser=tree.Node() as operand)]):
            if not isinstance(operand, tree.Binary | tree.InitialiserList):
                return checked.types[operand.id].base.value
    return None


def _is_wide(literal: str) -> bool:
    """C gives such a literal another type than `int`."""
    return int(literal, 8 if literal.isdigit() and literal[0] == "0" else 0) > _LARGEST_INT
