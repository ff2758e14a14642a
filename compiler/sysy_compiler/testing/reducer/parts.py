"""A program as a tree of text that can be edited, and printed again.

    if (a) f(1, 2);   →   ["if (", a, ") ", [["f(", [1, 2], ")"], ";"]]

It is made from the fields and the spans of the syntax tree, so a new kind of node needs no code here.
"""

from __future__ import annotations

from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass, fields
from typing import NamedTuple

from sysy_compiler.diagnostics.dialect import Dialect
from sysy_compiler.syntax.items import ItemParser
from sysy_compiler.syntax.steps import finish
from sysy_compiler.syntax.tree import Node


class Content(NamedTuple):
    pieces: tuple[str | Part, ...]
    node: Node | None = None
    """What the text was parsed as. A list has no node, and neither has text that the reducer wrote."""


DELETED = Content(())


@dataclass(slots=True, eq=False)
class Part:
    """A place in the program. It keeps its identity when its content is replaced."""

    content: Content
    separator: str | None = None
    """For an element of a list, the text between it and the element before."""

    @property
    def node(self) -> Node | None:
        return self.content.node

    @property
    def children(self) -> list[Part]:
        return [each for each in self.content.pieces if isinstance(each, Part) and each.content != DELETED]

    @property
    def elements(self) -> list[Part]:
        """What is left of this list."""
        return [child for child in self.children if child.separator is not None]

    def walk(self, skipped: Container[Part] = ()) -> Iterator[Part]:
        """This part and all below it, in source order."""
        pending = [self]
        while pending:
            if (part := pending.pop()) not in skipped:
                yield part
                pending += reversed(part.children)

    def text(self) -> str:
        written: list[str] = []
        pending: list[str | Part] = [self]
        while pending:
            piece = pending.pop()
            if isinstance(piece, str):
                written.append(piece)
            elif elements := piece.elements:
                for element in reversed(elements[1:]):
                    pending += element, element.separator or ""
                pending.append(elements[0])
            else:
                pending += reversed(piece.content.pieces)
        return "".join(written)


class _Placed(NamedTuple):
    start: int
    end: int
    part: Part


def parse_parts(text: str, dialect: Dialect = Dialect.SYSY) -> Part:
    """The tree of a program that has no syntax error. Its text is `text` again."""
    items = finish(ItemParser(dialect).update(text))
    placed = [_place(text, offset, item.tree) for offset, item in items if item.tree]
    return Part(Content(_pieces(text, 0, len(text), [_as_list(text, placed)])))


def _place(text: str, offset: int, node: Node) -> _Placed:
    below = []
    for field in fields(node):
        value = getattr(node, field.name)
        if isinstance(value, Node):
            below.append(_place(text, offset, value))
        elif isinstance(value, list) and value:
            below.append(_as_list(text, [_place(text, offset, each) for each in value]))
    start, end = offset + node.start, offset + node.end
    return _Placed(start, end, Part(Content(_pieces(text, start, end, below), node)))


def _as_list(text: str, elements: Sequence[_Placed]) -> _Placed:
    position = elements[0].start
    for start, end, part in elements:
        part.separator, position = text[position:start], end
    return _Placed(elements[0].start, position, Part(Content(tuple(each.part for each in elements))))


def _pieces(text: str, start: int, end: int, below: list[_Placed]) -> tuple[str | Part, ...]:
    """The parts below a node, with the node's own text around them."""
    pieces: list[str | Part] = []
    for each in sorted(below, key=lambda each: each.start):
        if start <= each.start:  # In `x += 1`, the value `x + 1` overlaps the target. It stays text.
            pieces += text[start : each.start], each.part
            start = each.end
    return (*pieces, text[start:end])
