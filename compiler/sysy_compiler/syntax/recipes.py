"""Recipes: what the parser found, as functions that build the nodes.

A recipe names tokens by their distance from an origin, `at`, so the same one serves wherever the same
kinds of token stand. `first` and `last` are a node's outermost tokens. Children are numbered first.
A token without text stands in for one that was reported, and makes a `Broken` node.
"""

from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from sysy_compiler.diagnostics import syntax_rules as rules
from sysy_compiler.diagnostics.diagnostic import Diagnostic
from sysy_compiler.syntax import tree
from sysy_compiler.syntax.compound import judge_compound
from sysy_compiler.syntax.strings import decode_string
from sysy_compiler.syntax.tokens import Tokens

N = TypeVar("N", bound=tree.Node)


class Builder:
    __slots__ = ("diagnostics", "ends", "nodes", "source", "starts", "texts")

    def __init__(self, tokens: Tokens, diagnostics: list[Diagnostic]) -> None:
        self.texts, self.starts, self.ends = tokens.texts, tokens.starts, tokens.ends
        self.source = tokens.source
        self.nodes: list[tree.Node] = []
        self.diagnostics = diagnostics

    def add(self, kind: Callable[..., N], first: int, last: int, *fields: object) -> N:
        """A node without tokens (`last < first`) sits at the end of the token before it."""
        end = self.ends[last]
        node = kind(len(self.nodes), self.starts[first] if first <= last else end, end, *fields)
        self.nodes.append(node)
        return node


Recipe = Callable[[Builder, int], Any]


def placed(recipe: Recipe, origin: int) -> Recipe:
    return lambda b, _: recipe(b, origin)


def number(kind: type[tree.IntLiteral | tree.FloatLiteral], token: int) -> Recipe:
    def build(b: Builder, at: int) -> tree.Node:
        at += token
        node = kind(len(b.nodes), b.starts[at], b.ends[at], b.texts[at])
        b.nodes.append(node)
        return node

    return build


def string(token: int) -> Recipe:
    def build(b: Builder, at: int) -> tree.Node:
        at += token
        if not b.texts[at]:
            return b.add(tree.Broken, at, at, [])
        return b.add(tree.StringLiteral, at, at, decode_string(b.texts[at], b.starts[at], b.diagnostics))

    return build


def access(first: int, last: int, subscripts: Sequence[Recipe]) -> Recipe:
    def build(b: Builder, at: int) -> tree.Node:
        built = [subscript(b, at) for subscript in subscripts] if subscripts else []
        node = tree.Access(len(b.nodes), b.starts[at + first], b.ends[at + last], b.texts[at + first], built)
        b.nodes.append(node)
        return node

    return build


def call(first: int, last: int, arguments: Sequence[Recipe], complete: bool) -> Recipe:
    return lambda b, at: b.add(
        tree.Call, at + first, at + last, b.texts[at + first], [each(b, at) for each in arguments], complete
    )


def unary(first: int, last: int, operator: tree.Operator, operand: Recipe) -> Recipe:
    def build(b: Builder, at: int) -> tree.Node:
        if not b.texts[at + first]:
            return b.add(tree.Broken, at + first, at + last, [operand(b, at)])
        return b.add(tree.Unary, at + first, at + last, operator, operand(b, at))

    return build


def chain(head: Recipe, links: Sequence[tuple[tree.Operator, int, Recipe]]) -> Recipe:
    """Operators of one precedence, grouped to the left."""

    def build(b: Builder, at: int) -> Any:
        left, nodes = head(b, at), b.nodes
        for operator, token, operand in links:
            right = operand(b, at)
            token += at
            if b.texts[token]:
                left = tree.Binary(len(nodes), left.start, right.end, operator, b.starts[token], left, right)
            else:
                left = tree.Broken(len(nodes), left.start, right.end, [left, right])
            nodes.append(left)
        return left

    return build


def broken(first: int, last: int, parts: Sequence[Recipe] = ()) -> Recipe:
    return sequence(tree.Broken, first, last, parts)


def doubted(part: Recipe) -> Recipe:
    def build(b: Builder, at: int) -> tree.Node:
        inner = part(b, at)
        b.nodes.append(tree.Broken(len(b.nodes), inner.start, inner.end, [inner]))
        return b.nodes[-1]

    return build


def sequence(kind: type[tree.Node], first: int, last: int, parts: Sequence[Recipe]) -> Recipe:
    """A node whose one field is a list of nodes."""
    return lambda b, at: b.add(kind, at + first, at + last, [part(b, at) for part in parts])


def fixed(kind: type[tree.Node], first: int, last: int, *parts: Recipe | None) -> Recipe:
    """A node each of whose fields is a node or None."""
    return lambda b, at: b.add(kind, at + first, at + last, *[part and part(b, at) for part in parts])


def assignment(first: int, last: int, sign: int, target: Recipe, value: Recipe) -> Recipe:
    def build(b: Builder, at: int) -> tree.Node:
        first_node = len(b.nodes)
        left, right = target(b, at), value(b, at)
        if type(left) is tree.Access:
            if b.texts[at + sign] != "=":
                operator, old = tree.Operator(b.texts[at + sign][0]), target(b, at)
                right = tree.Binary(
                    len(b.nodes), old.start, right.end, operator, b.starts[at + sign], old, right
                )
                b.nodes.append(right)
                b.diagnostics.append(judge_compound(b.source, b.nodes[first_node:], left, right))
            return b.add(tree.Assignment, at + first, at + last, left, right)
        if not any(type(node) is tree.Broken for node in b.nodes[first_node:]):
            message = "only a variable or an array element can be assigned to; to compare, write `==`"
            b.diagnostics.append(Diagnostic(rules.INVALID_TARGET, left.start, left.end, message))
        remains = b.add(tree.Broken, at + first, at + last, [left, right])
        return b.add(tree.ExpressionStatement, at + first, at + last, remains)

    return build


def branches(last: int, arms: Sequence[tuple[int, Recipe, Recipe]], otherwise: Recipe | None) -> Recipe:
    """`if … else if … else …`; an arm is its `if` token, its condition and its statement."""

    def build(b: Builder, at: int) -> Any:
        built = [(first, condition(b, at), then(b, at)) for first, condition, then in arms]
        node = otherwise and otherwise(b, at)
        for first, test, statement in reversed(built):
            node = b.add(tree.If, at + first, at + last, test, statement, node)
        return node

    return build


def declarator(first: int, last: int, dimensions: Sequence[Recipe], initialiser: Recipe | None) -> Recipe:
    def build(b: Builder, at: int) -> tree.Node:
        sizes = [dimension(b, at) for dimension in dimensions]
        value = initialiser and initialiser(b, at)
        return b.add(tree.Declarator, at + first, at + last, b.texts[at + first], sizes, value)

    return build


def declaration(first: int, last: int, is_const: bool, base: tree.Scalar, parts: Sequence[Recipe]) -> Recipe:
    return lambda b, at: b.add(
        tree.Declaration, at + first, at + last, is_const, base, [part(b, at) for part in parts]
    )


def parameter(first: int, last: int, base: tree.Scalar, name: int, sizes: Sequence[Recipe] | None) -> Recipe:
    def build(b: Builder, at: int) -> tree.Node:
        built = None if sizes is None else [size(b, at) for size in sizes]
        label = b.texts[at + name], b.starts[at + name]
        return b.add(tree.Parameter, at + first, at + last, base, *label, built)

    return build


def function(
    first: int,
    last: int,
    result: tree.Scalar,
    name: int,
    parameters: Sequence[Recipe],
    body: Recipe,
    complete: bool,
) -> Recipe:
    def build(b: Builder, at: int) -> tree.Node:
        built = [each(b, at) for each in parameters]
        label = b.texts[at + name], b.starts[at + name]
        block = body(b, at)
        return b.add(tree.FunctionDefinition, at + first, at + last, result, *label, built, block, complete)

    return build
