"""Find things in a syntax tree."""

from collections.abc import Sequence

from sysy_compiler.syntax import tree
from sysy_compiler.syntax.tree import Node, ParsedItem

_NamedAfterType = tree.Parameter | tree.FunctionDefinition
_Named = tree.Access | tree.Call | tree.Declarator | _NamedAfterType


def children(node: Node) -> list[Node]:
    """In source order."""
    found: Sequence[Node | None]
    match node:
        case tree.Binary():
            return [node.left, node.right]
        case (
            tree.Access(subscripts=found)
            | tree.Call(arguments=found)
            | tree.Broken(parts=found)
            | tree.InitialiserList(elements=found)
            | tree.Declaration(declarators=found)
            | tree.Block(statements=found)
        ):
            pass
        case (
            tree.Group(inner=only)
            | tree.Unary(operand=only)
            | tree.ExpressionStatement(expression=only)
            | tree.Return(value=only)
        ):
            found = [only]
        case tree.Assignment():
            found = [node.target, node.value]
        case tree.Declarator():
            found = [*node.dimensions, node.initialiser]
        case tree.If():
            found = [node.condition, node.then, node.otherwise]
        case tree.While():
            # A `do` loop is recovered as a `while` whose body comes first.
            found = sorted([node.condition, node.body], key=lambda child: child.start)
        case tree.Parameter():
            found = node.dimensions or []
        case tree.FunctionDefinition():
            found = [*node.parameters, node.body]
        case _:
            return []
    return [child for child in found if child is not None]


def path_to(parsed: ParsedItem, offset: int) -> list[Node]:
    """The nodes that hold the character at `offset` in the item, outermost first."""
    path: list[Node] = []
    candidates: list[Node] = [] if parsed.tree is None else [parsed.tree]
    while node := next((each for each in candidates if each.start <= offset < each.end), None):
        path.append(node)
        candidates = children(node)
    return path


def name_span(node: Node) -> tuple[int, int]:
    assert isinstance(node, _Named)
    start = node.name_start if isinstance(node, _NamedAfterType) else node.start
    return start, start + len(node.name)


def ungrouped(node: tree.Expression) -> tree.Expression:
    while isinstance(node, tree.Group):
        node = node.inner
    return node
