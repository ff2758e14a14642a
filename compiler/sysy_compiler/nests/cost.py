"""The cost model: what an iteration costs in cache misses, how many there are, and what fits in registers.

Its answers only decide whether a change pays, never whether it is legal. So it takes no `int` to wrap.
"""

from collections.abc import Iterable
from math import prod

from sysy_compiler.nests.evolution import Access, Evolution
from sysy_compiler.nests.ir import For, Node, loops_in, quads_in
from sysy_compiler.nests.polynomials import Polynomial
from sysy_compiler.tuples.ir import Op, Var

LINE = 16
"""Elements in a cache line."""
MISS = 17.0
"""Cycles that a miss in the first cache costs."""
CACHED = 4096
"""An array of up to so many elements stays in the first cache."""
FAR = 1024
"""The stride that is taken for one that is not known."""
FEW_TRIPS = 16
"""LLVM unrolls such a loop completely, and the lines that it touches stay in the cache."""
INT_REGISTERS, FLOAT_REGISTERS = 22, 26
"""Those that a loop may fill with its addresses and its values, leaving some for work in progress."""


def unwrapped(value: Polynomial) -> Polynomial:
    return value.substituted(lambda atom: unwrapped(atom.operands[0]) if atom.op is Op.ASSIGN else atom)


def address(access: Access) -> Polynomial:
    """In elements, from the start of the array."""
    total = Polynomial.of(0)
    for size, subscript in zip(access.array.type.dimensions, access.subscripts, strict=False):
        total = total * (size or 0) + unwrapped(subscript)
    return total


def is_large(array: Var) -> bool:
    return prod(size or CACHED + 1 for size in array.type.dimensions) > CACHED


def size_of(nodes: Iterable[Node]) -> int:
    """About the number of instructions. A subscript's arithmetic is free, since it becomes an offset."""
    return sum(not quad.exact and quad.op not in (Op.ASSIGN, Op.LABEL) for quad in quads_in(nodes))


def innermost_loops(loop: For) -> list[For]:
    """Those inside it."""
    return [inner for inner in loops_in(loop.body) if isinstance(inner, For) and not loops_in(inner.body)]


class CostModel:
    def __init__(self, evolution: Evolution) -> None:
        self.evolution = evolution

    def path(self, loop: For, inner: For) -> list[For]:
        """The loops inside `loop` that lead to `inner`, which is the last of them."""
        return [each for each in loops_in(loop.body) if isinstance(each, For) and inner in loops_in([each])]

    def has_few_trips(self, loop: For) -> bool:
        span = self.evolution.spans[loop]
        distance = self.evolution.ranges.of(unwrapped(span.bound - span.start) * loop.direction).high
        return distance < FEW_TRIPS * abs(loop.step)

    def stride(self, access: Access, loop: For) -> int:
        """The elements between those that two neighbouring iterations touch."""
        quotient, rest = address(access).divided(self.evolution.spans[loop].counter)
        return FAR if rest.varies_in(loop) or quotient.constant is None else abs(quotient.offset * loop.step)

    def streams(self, loop: For) -> list[Access]:
        """One for each group of the loop's accesses that keep within a cache line of each other."""
        groups: dict[object, Access] = {}
        for access in self.evolution.accesses_in(loop.body):
            place = address(access)
            groups.setdefault(
                (access.array, place - place.offset, (place.offset + LINE // 2) // LINE), access
            )
        return list(groups.values())

    def misses(self, inner: For, moving: For) -> float:
        """The cycles that the body of `inner` would lose in each iteration, if `moving` were innermost."""
        large = [access for access in self.streams(inner) if is_large(access.array)]
        return sum(MISS * min(self.stride(access, moving) / LINE, 1) for access in large)

    def reuse(self, inner: For, outer: For) -> int:
        """The loads and stores in the body of `inner` that neighbouring iterations of `outer` could share."""
        accesses = {(a.array, address(a), a.is_write): a for a in self.evolution.accesses_in(inner.body)}
        return sum(self.stride(a, inner) > 0 == self.stride(a, outer) for a in accesses.values())
