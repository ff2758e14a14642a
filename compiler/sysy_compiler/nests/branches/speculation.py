"""Decide whether the tuples of a region may all run, even those that its branches would have skipped.

Arithmetic may, unless it could divide by zero. A load may if its element exists: either the iteration
touches that element whichever way it goes, or the ranges show that the subscripts are inside the array.
"""

from itertools import takewhile

from sysy_compiler.diagnostics.message import Message
from sysy_compiler.nests.branches.regions import Region
from sysy_compiler.nests.evolution import Access
from sysy_compiler.nests.ir import Node, escapes, loops_in, quads_in
from sysy_compiler.nests.nest import Nest
from sysy_compiler.nests.polynomials import Atom, Polynomial
from sysy_compiler.nests.ranges import Assumptions, Ranges
from sysy_compiler.semantics.values import Const
from sysy_compiler.syntax.tree import Scalar
from sysy_compiler.tuples.ir import Label, Op, Quad, Storage, Var

Element = tuple[Var | str, tuple[Polynomial, ...]]
Fact = Element | Polynomial | Var
"""This element exists, this value does not overflow, or this array may be written."""
_MARGINS = (0, 1, 2)
"""A loop's bound is assumed to be at most an array's size, or else so much less."""


class Speculation:
    def __init__(self, nest: Nest, region: Region, assumptions: Assumptions) -> None:
        self._nest, self._region, self._assumptions = nest, region, assumptions
        self._accesses = nest.evolution.accesses
        self._certain = self._on_every_path() | self._around()
        self.lacks_bounds = False

    def element(self, quad: Quad) -> Element:
        access = self._accesses[quad]
        return self._nest.around.identity(access.array), access.subscripts

    def stays_exact(self, quad: Quad) -> bool:
        """Whether its result fits in an `int` on the paths that skipped it, too."""
        result = self._nest.evolution.results[quad]
        if result.constant is not None:  # It was folded, and so it may have wrapped.
            return False
        return result in self._certain or (
            result.atom is None and Ranges(self._assumptions.ranges.spans, self._limit_of).fits(result)
        )

    def _limit_of(self, atom: Atom) -> int | None:
        return self._assumptions.limits.get(atom)

    def obstacle(self) -> Message | None:
        stores: list[Quad] = []
        for quad in self._region.quads:
            place = self._nest.position(quad)
            if quad.op in (Op.DIV, Op.MOD) and quad.type is Scalar.INT:
                divisor = quad.args[1]
                if not isinstance(divisor, Const) or divisor.bits in (0, -1):
                    return Message("{division} is safe only under its condition", division=place)
            if quad not in self._accesses:
                continue
            access = self._accesses[quad]
            # The stores will wait until the end of the region, so nothing may need to see them sooner.
            if any(self._may_be_confused(store, quad) for store in stores):
                return Message("line {use:line} may use an element that has just been written", use=place)
            if self.element(quad) not in self._certain and not self._is_in_bounds(access):
                self.lacks_bounds = True
                return Message("line {use:line} uses an element that may not exist otherwise", use=place)
            if access.is_write:
                if access.array.storage is Storage.PARAMETER and access.array not in self._certain:
                    return Message("'{name}' may be a constant array", name=access.array.name)
                stores.append(quad)
        return None

    def _may_be_confused(self, first: Quad, second: Quad) -> bool:
        """Whether it is unknown if the two touch the same element."""
        (array, subscripts), (other, others) = self.element(first), self.element(second)
        if array != other:
            return self._nest.around.may_overlap(self._accesses[first].array, self._accesses[second].array)
        return subscripts != others and not any(
            (left - right).constant for left, right in zip(subscripts, others, strict=True)
        )

    def _is_in_bounds(self, access: Access) -> bool:
        sizes = self._nest.around.dimensions(access.array)
        return all(map(self._is_below, access.subscripts, sizes))

    def _is_below(self, subscript: Polynomial, size: int | None) -> bool:
        if size is None:
            return False

        def holds(ranges: Ranges) -> bool:
            low, high = ranges.of(subscript)
            return low >= 0 and high < size

        return self._assumptions.prove(holds, tuple(size - less for less in _MARGINS if size > less))

    def _facts(self, node: Node) -> set[Fact]:
        """What follows from the tuple's having run in a correct program."""
        if not isinstance(node, Quad):
            return set()
        if node in self._accesses:
            access = self._accesses[node]
            return {self.element(node), access.array} if access.is_write else {self.element(node)}
        return {self._nest.evolution.results[node]} if node.exact else set()

    def _on_every_path(self) -> set[Fact]:
        at_labels: dict[Label | None, set[Fact]] = {}
        facts: set[Fact] = set()
        for quad in reversed(self._region.quads):
            if quad.op is Op.LABEL:
                at_labels[quad.label] = facts
            elif quad.label is not None:
                facts = at_labels[quad.label] if quad.op is Op.JMP else facts & at_labels[quad.label]
            else:
                facts = facts | self._facts(quad)
        return facts

    def _around(self) -> set[Fact]:
        """From the tuples of the loop that run whenever the region does."""
        quads, whole, loop = self._region
        place, first = loop.body.index(whole), whole.body.index(quads[0])
        before = takewhile(lambda node: not _is_label(node), reversed(whole.body[:first]))
        onward = list(takewhile(_goes_on, loop.body[place:]))
        return {fact for node in (*loop.body[:place], *before, *onward) for fact in self._facts(node)}


def _is_label(node: Node) -> bool:
    return isinstance(node, Quad) and node.op is Op.LABEL


def _goes_on(node: Node) -> bool:
    """Whether control surely comes to the next node."""
    return not (escapes([node]) or loops_in([node]) or any(quad.callee for quad in quads_in([node])))
