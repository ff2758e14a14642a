"""Find which element each expression of an initialiser list fills.

int a[3][2] = {1, 2, {3}, 5}   →   0: 1   1: 2   2: 3   4: 5
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from sysy_compiler.syntax.tree import Expression, InitialiserList


@dataclass(slots=True)
class Layout:
    placed: list[tuple[int, Expression]] = field(default_factory=list)
    """(row-order index, expression). The elements left out are zero and take no room here."""
    overfull: list[tuple[int, list[Expression | InitialiserList]]] = field(default_factory=list)
    """For each list with too many elements: how many scalars it has room for, and the surplus."""
    scalars: list[InitialiserList] = field(default_factory=list)
    """The outermost lists that wrap one scalar, where no sub-array begins."""


def lay_out(initialiser: InitialiserList, dimensions: Sequence[int]) -> Layout:
    sizes = [1]
    for dimension in reversed(dimensions):
        sizes.append(sizes[-1] * dimension)
    sizes.reverse()
    layout = Layout()
    if not dimensions:
        layout.scalars.append(initialiser)
    _fill(layout, initialiser, sizes, 0, 0)
    return layout


def _fill(layout: Layout, initialiser: InitialiserList, sizes: list[int], depth: int, start: int) -> None:
    """Fill the sub-array of `sizes[depth]` scalars that begins at `start`."""
    room, filled = sizes[depth], 0
    for number, element in enumerate(initialiser.elements):
        if filled >= room:
            layout.overfull.append((room, initialiser.elements[number:]))
            return
        if isinstance(element, InitialiserList):
            inner = min(depth + 1, len(sizes) - 1)
            while filled % sizes[inner]:
                inner += 1
            if depth < inner == len(sizes) - 1:
                layout.scalars.append(element)
            _fill(layout, element, sizes, inner, start + filled)
            filled += sizes[inner]
        else:
            layout.placed.append((start + filled, element))
            filled += 1


def leaves(elements: Sequence[Expression | InitialiserList]) -> Iterator[Expression]:
    """The expressions in nested lists, in source order."""
    pending = list(reversed(elements))
    while pending:
        element = pending.pop()
        if isinstance(element, InitialiserList):
            pending.extend(reversed(element.elements))
        else:
            yield element
