"""Speak of syntax nodes and tuples in the user's own words and one-based lines."""

import re

from sysy_compiler.diagnostics.message import Message
from sysy_compiler.semantics.program import Item, Program
from sysy_compiler.syntax import tree
from sysy_compiler.syntax.tokens import CHARACTER, COMMENT, OPEN_STRING
from sysy_compiler.syntax.walk import path_to
from sysy_compiler.tuples.ir import Op, Quad, Storage
from sysy_lsp.ide.hover.card import code

_LONGEST_QUOTE = 60
_QUOTED_OR_SPACE = re.compile(rf'({OPEN_STRING}"|{CHARACTER})|(?:\s|{COMMENT})+')

Step = (
    tree.Declarator
    | tree.Parameter
    | tree.Assignment
    | tree.ExpressionStatement
    | tree.If
    | tree.Loop
    | tree.Return
)
"""What a hover calls "this statement". Of an `if` or a loop, only the condition is meant."""


def step_in(path: list[tree.Node]) -> Step | None:
    return next((node for node in reversed(path) if isinstance(node, Step)), None)


def without_groups(node: tree.Node) -> tree.Node:
    """Parentheses and a unary `+` compute nothing."""
    while True:
        if isinstance(node, tree.Group):
            node = node.inner
        elif isinstance(node, tree.Unary) and node.operator is tree.Operator.PLUS:
            node = node.operand
        else:
            return node


def is_store(quad: Quad) -> bool:
    """Does this tuple complete an assignment or an initialiser?"""
    to_variable = quad.dest is not None and quad.dest.storage is not Storage.TEMPORARY
    return quad.op is Op.WARRAY or (to_variable and quad.op not in (Op.PUSH, Op.POP))


def shorten(text: str) -> str:
    if len(text) > _LONGEST_QUOTE:
        half = _LONGEST_QUOTE // 2 - 2
        text = f"{text[:half].rstrip()} … {text[-half:].lstrip()}"
    return text if text.isprintable() else "".join(c if c.isprintable() else "\ufffd" for c in text)


def quoted(name: str) -> str:
    return code(shorten(name))


class Quoter:
    def __init__(self, program: Program, item: Item) -> None:
        self.checked, self.parsed = item.checked, item.checked.parsed
        self._program = program
        self._start = item.start

    def line_at(self, offset: int) -> int:
        return self._program.lines.line_of(self._start + offset) + 1

    def line(self, node: int) -> int:
        return self.line_at(self.parsed.nodes[node].start)

    def text(self, node: tree.Node) -> str:
        """Return the node's source on one short line, without comments."""
        if isinstance(node, tree.If | tree.Loop) and node.condition:
            node = node.condition
        return self._between(node.start, node.body.start if isinstance(node, tree.For) else node.end)

    def head(self, loop: tree.Loop) -> str:
        if isinstance(loop, tree.For):
            return self._between(loop.start, loop.body.start)
        return f"while ({self.text(loop)})"

    def _between(self, start: int, end: int) -> str:
        source = self.parsed.text[start:end]
        return shorten(_QUOTED_OR_SPACE.sub(lambda match: match[1] or " ", source).strip("; ") or "…")

    def place(self, node: tree.Node) -> Message:
        return Message("{code} on line {line}", code=code(self.text(node)), line=self.line_at(node.start))

    def operation(self, quad: Quad) -> Message:
        """Name the expression that a tuple computes, or else its statement."""
        node = self.parsed.nodes[quad.node]
        if quad.op is Op.PUSH:
            return Message("the declaration of {place}", place=self.place(node))
        if quad.op is Op.POP and quad.dest is not None:
            return Message("the end of the scope of an inner {name}", name=quoted(quad.dest.name))
        return self.place(node)

    def store(self, quad: Quad) -> Message:
        """Name the whole assignment or declarator, if the tuple is its store."""
        if is_store(quad):
            step = step_in(path_to(self.parsed, self.parsed.nodes[quad.node].start))
            if step is not None:
                return self.place(step)
        return self.operation(quad)
