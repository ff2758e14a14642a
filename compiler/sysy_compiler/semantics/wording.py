"""Pieces of the checker's messages."""

from sysy_compiler.semantics.symbols import CheckedItem
from sysy_compiler.syntax.tree import Node

_LONGEST_QUOTE = 40


def quote(item: CheckedItem, node: Node) -> str:
    """The user's own text, on one line, cut short if it is long."""
    text = " ".join(item.parsed.text[node.start : min(node.end, node.start + _LONGEST_QUOTE)].split())
    return f"`{text}...`" if node.end - node.start > _LONGEST_QUOTE else f"`{text}`"


def quote_name(name: str) -> str:
    """For a message that can recur without the name recurring in the source, which would bound its size."""
    return f"`{name[:_LONGEST_QUOTE]}...`" if len(name) > _LONGEST_QUOTE else f"`{name}`"
