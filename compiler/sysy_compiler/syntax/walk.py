"""Find things in a syntax tree."""

from collections.abc import Iterator
from dataclasses import fields
from functools import cache
from typing import cast

from sysy_compiler.syntax import tree
from sysy_compiler.syntax.tree import Node, ParsedItem

_NamedAfterType = tree.Parameter | tree.FunctionDefinition
_Named = tree.Access | tree.Call | tree.Declarator | _NamedAfterType


@cache
def _field_names(kind: type) -> list[str]:
    return [field.name for field in fields(kind)[len(fields(Node)) :]]


def children(node: Node) -> list[Node]:
    """The nodes in the fields of `node`, in source order."""
    kind: type = type(node)
    found: list[Node] = []
    for name in _field_names(kind):
        value = getattr(node, name)
        if isinstance(value, Node):
            found.append(value)
        elif isinstance(value, list):
            found += value
    if isinstance(node, tree.While):  # A `do` loop is recovered as a `while` whose body comes first.
        found.sort(key=lambda child: child.start)
    return found


def operands(node: tree.Expression) -> list[tree.Expression]:
    """The children of an expression are all expressions."""
    return cast("list[tree.Expression]", children(node))


def descendants(node: Node) -> Iterator[Node]:
    """All the nodes below `node`, in no fixed order."""
    pending = children(node)
    while pending:
        yield (child := pending.pop())
        pending += children(child)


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
