"""A function as a tree: its loops and conditionals are nodes, and its other tuples are the leaves.

Control enters every node at its top. It leaves at the bottom, unless the node *escapes*: then it holds
a RET, or a jump to a label outside itself, as `break` makes. There is no PUSH or POP in a tree.
"""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, replace

from sysy_compiler.tuples.ir import Op, Operand, Quad, Var


@dataclass(slots=True, eq=False)
class For:
    """`for (counter = start; counter relation bound; counter += step) body`

    The body writes neither the counter nor the bound, and the step goes toward the bound.
    """

    counter: Var
    start: Operand
    relation: Op
    bound: Operand
    step: int
    body: list[Node]
    head: Quad
    test: Quad
    stepping: Quad
    """These three give their positions to the loop's label, comparison and step."""
    is_rolled: bool = False
    """No pass should unroll it: it is unrolled already, or it only does the iterations that are left over."""
    never_wraps: bool = False
    """A pass has proved that the step does not overflow."""

    @property
    def direction(self) -> int:
        return 1 if self.step > 0 else -1

    @property
    def is_strict(self) -> bool:
        return self.relation in (Op.LESS, Op.MORE)


@dataclass(slots=True, eq=False)
class While:
    """Any other loop. Its body begins with its label, and holds its own test and its jump back."""

    body: list[Node]


@dataclass(slots=True, eq=False)
class If:
    """Forward branches with their arms and labels, up to the point where all the arms have met again."""

    body: list[Node]


Loop = For | While
Node = Quad | For | While | If


def walk(nodes: Iterable[Node]) -> list[Node]:
    """Every node, in the order of the source, each before its children."""
    found: list[Node] = []
    for node in nodes:
        found.append(node)
        if not isinstance(node, Quad):
            found += walk(node.body)
    return found


def quads_in(nodes: Iterable[Node]) -> list[Quad]:
    return [node for node in walk(nodes) if isinstance(node, Quad)]


def loops_in(nodes: Iterable[Node]) -> list[Loop]:
    return [node for node in walk(nodes) if isinstance(node, For | While)]


def head_of(loop: Loop) -> Quad:
    """The label that the source gave it."""
    return loop.head if isinstance(loop, For) else quads_in(loop.body)[0]


def written_in(nodes: Iterable[Node]) -> dict[Var, None]:
    """The scalars, in order, so that no result depends on how Python hashes them."""
    found = (
        n.dest if isinstance(n, Quad) else n.counter if isinstance(n, For) else None for n in walk(nodes)
    )
    return dict.fromkeys(variable for variable in found if variable is not None)


def read_in(nodes: Iterable[Node]) -> dict[Var, None]:
    found = (
        n.args if isinstance(n, Quad) else (n.start, n.bound) if isinstance(n, For) else ()
        for n in walk(nodes)
    )
    return dict.fromkeys(operand for operands in found for operand in operands if isinstance(operand, Var))


def substituted(nodes: list[Node], replacements: dict[Node, list[Node]]) -> list[Node]:
    """New nodes are made down to each replacement, so the tree that is given stays as it is."""
    result: list[Node] = []
    for node in nodes:
        if node in replacements:
            result += replacements[node]
        elif isinstance(node, Quad):
            result.append(node)
        else:
            result.append(replace(node, body=substituted(node.body, replacements)))
    return result


def without_ifs(nodes: Iterable[Node]) -> list[Node]:
    """Each `If` is replaced by its tuples, labels and loops."""
    return [inner for node in nodes for inner in (without_ifs(node.body) if isinstance(node, If) else [node])]


def escapes(nodes: Iterable[Node]) -> bool:
    quads = quads_in(nodes)
    inside = {None, *(quad.label for quad in quads if quad.op is Op.LABEL)}
    return any(quad.op is Op.RET or quad.label not in inside for quad in quads)
