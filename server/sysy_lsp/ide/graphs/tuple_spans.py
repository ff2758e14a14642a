"""Which piece of the source a tuple stands for, and which tuple a cursor means."""

from collections.abc import Iterable

from sysy_compiler.syntax import tree
from sysy_compiler.tuples.ir import Op, Quad

_INCIDENTAL = frozenset({Op.PUSH, Op.PARAM, Op.TOFLOAT, Op.TOINT})
"""They share their source with a tuple that says more."""


def span_of(parsed: tree.ParsedItem, quad: Quad) -> tuple[int, int]:
    """Return offsets in the item. In an `if`, a loop or a block, they cover only the tuple's own part."""
    node = parsed.nodes[quad.node]
    match node:
        case tree.FunctionDefinition():
            return node.start, node.start + len(parsed.text[node.start : node.body.start].rstrip())
        case tree.If(then=body) | tree.While(body=body) | tree.For(body=body):
            if quad.op is Op.POP or _ends_body(node, quad):
                return max(body.start, body.end - 1), body.end
            return condition_span(node)
        case tree.Block():
            return max(node.start, node.end - 1), node.end
    return node.start, node.end


def condition_span(node: tree.If | tree.Loop) -> tuple[int, int]:
    """In a `for` that has no condition, the keyword stands for it."""
    if node.condition is None:
        return node.start, node.start + len("for")
    return node.condition.start, node.condition.end


def _ends_body(node: tree.If | tree.Loop, quad: Quad) -> bool:
    """Is it the jump at the end of the body? Any other jump is what is left of a constant condition."""
    if quad.op is not Op.JMP or quad.label is None:
        return False
    if isinstance(node, tree.Loop):
        return quad.label.purpose in ("while", "for")
    return node.otherwise is not None and quad.label.purpose == "endif"


def quad_at(parsed: tree.ParsedItem, quads: Iterable[Quad], offset: int, line: tuple[int, int]) -> Quad:
    """Find the innermost tuple at `offset`, or else the nearest on its `line`, the next, or the last."""

    def remoteness(quad: Quad) -> tuple[int, int, int, bool]:
        start, end = span_of(parsed, quad)
        is_incidental = quad.op in _INCIDENTAL
        if start <= offset < end:
            return 0, end - start, 0, is_incidental
        distance = start - offset if offset < start else offset - end
        if start <= line[1] and line[0] < end:
            return 1, distance, start - end, is_incidental
        return 2 if offset < start else 3, distance, start - end, is_incidental

    return min((quad for quad in quads if quad.op is not Op.LABEL), key=remoteness)
