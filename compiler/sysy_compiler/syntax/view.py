"""The `ast` stage: an item's tree, one node to a line."""

from sysy_compiler.syntax import tree
from sysy_compiler.syntax.positions import Listing, Position
from sysy_compiler.syntax.walk import children

DEEPEST_INDENT = 40
"""Deeper lines state their depth as a number, or a long sum would take quadratic space."""


def show_tree(key: str, parsed: tree.ParsedItem) -> Listing:
    listing = Listing()
    pending: list[tuple[tree.Node, int, str]] = [] if parsed.tree is None else [(parsed.tree, 0, "")]
    while pending:
        node, depth, role = pending.pop()
        indent = "  " * min(depth, DEEPEST_INDENT) + (f"[{depth}] " if depth > DEEPEST_INDENT else "")
        listing.add(f"{indent}{role}{type(node).__name__} {_detail(node)}".rstrip(), Position(key, node.id))
        pending += [(child, depth + 1, _role(node, child)) for child in reversed(children(node))]
    return listing


def _role(parent: tree.Node, child: tree.Node) -> str:
    match parent:
        case tree.If() | tree.While() | tree.For() if child is parent.condition:
            return "condition: "
        case tree.For() if child is not parent.body:
            return "initial: " if child in parent.initial else "step: "
        case tree.If():
            return "then: " if child is parent.then else "else: "
        case tree.Declarator() if child is parent.initialiser:
            return "initialiser: "
        case tree.Declarator() | tree.Parameter():
            return "dimension: "
    return ""


def _detail(node: tree.Node) -> str:
    match node:
        case tree.IntLiteral() | tree.FloatLiteral():
            return node.text
        case tree.CharLiteral():
            return str(node.value)
        case tree.StringLiteral():
            return repr(node.value.decode(errors="replace"))
        case tree.Access() | tree.Call() | tree.Declarator():
            return node.name
        case tree.Unary() | tree.Binary():
            return node.operator.value
        case tree.Declaration():
            return "static " * node.is_static + "const " * node.is_const + node.base.value
        case tree.Parameter():
            return f"{node.base.value} {node.name}{'' if node.dimensions is None else '[]'}"
        case tree.FunctionDefinition():
            return f"{node.result.value} {node.name}"
    return ""
