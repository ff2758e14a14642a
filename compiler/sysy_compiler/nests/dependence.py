"""Dependence testing: can two accesses inside a loop touch the same element?

The question becomes linear constraints. Each access gets its own copy of every atom that varies in the loop.
The subscripts must be equal, each counter must lie between its bounds, and the two copies of a counter must
stand in the direction that is asked about. If the constraints have no solution, there is no dependence.
"""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from enum import Enum

from sysy_compiler.nests.evolution import Access, Evolution
from sysy_compiler.nests.inequalities import Row, has_no_solution
from sysy_compiler.nests.ir import For, loops_in
from sysy_compiler.nests.polynomials import Atom, Polynomial, Term
from sysy_compiler.nests.ranges import ANY_INT, Assumptions
from sysy_compiler.nests.surroundings import Surroundings
from sysy_compiler.tuples.ir import Op


class Direction(Enum):
    """When the first access runs, compared with the second, in one loop around both."""

    EARLIER = "<"
    SAME = "="
    LATER = ">"


Directions = Mapping[For, Direction]


class Dependences:
    """Among the accesses inside one loop, during one run of it; or inside two that are to be fused."""

    def __init__(
        self, loops: list[For], evolution: Evolution, around: Surroundings, assumptions: Assumptions
    ) -> None:
        self.loop, self.assumptions = loops[0], assumptions
        self._spans, self._around = evolution.spans, around
        self._inside = set(loops_in(loops))
        self._twins: dict[Atom, Atom] = {}
        self._unknowns: dict[Term | object, int] = {(): 0}
        self._bounds: dict[For, list[Polynomial]] = {}
        self._answers: dict[object, bool] = {}

    def exists(self, first: Access, second: Access, directions: Directions, reach: int | None = None) -> bool:
        """`reach` is the most iterations of the loop itself that may lie between the two."""
        if not (first.is_write or second.is_write) or not self._around.may_overlap(first.array, second.array):
            return False
        if self._around.identity(first.array) != self._around.identity(second.array):
            return True
        key = (first.subscripts, first.loops, second.subscripts, second.loops, *directions.items(), reach)
        if key not in self._answers:
            self._answers[key] = self._may_meet(first, second, directions, reach)
        return self._answers[key]

    def _may_meet(self, first: Access, second: Access, directions: Directions, reach: int | None) -> bool:
        value = self.assumptions.unwrapped
        gaps = [
            value(a) - self._twin(value(b)) for a, b in zip(first.subscripts, second.subscripts, strict=False)
        ]
        equations: list[Row] = []
        rows: list[Row] = []
        for loop, direction in directions.items():
            counter = Polynomial.of(self._spans[loop].counter)
            distance = self._row(self._twin(counter) - counter)
            if direction is Direction.SAME:
                equations.append(distance)
            elif (loop is self.loop and reach) or self.assumptions.is_monotonic(loop):
                iterations = self._unknowns.setdefault(loop, len(self._unknowns))
                # Two runs of an inner loop that start at different values need not be whole steps apart.
                is_aligned = loop is self.loop or all(map(self._is_fixed, self._spans[loop].start.atoms()))
                step = loop.step if is_aligned else loop.direction
                equations.append(distance | {iterations: -step if direction is Direction.EARLIER else step})
                rows.append({iterations: 1, 0: -1})
                rows += [{iterations: -1, 0: reach}] if loop is self.loop and reach else []
        # Most answers need no bounds, and those need no assumption about the bounds either.
        if has_no_solution([*equations, *map(self._row, gaps)], rows):
            return False
        rows += [self._row(bound) for bound in self._bounds_around(first)]
        rows += [self._row(self._twin(bound)) for bound in self._bounds_around(second)]
        parts = [part for gap in gaps for part in self._delinearised(gap, equations, rows)]
        return not has_no_solution([*equations, *map(self._row, parts)], rows)

    def _delinearised(self, gap: Polynomial, equations: list[Row], rows: list[Row]) -> list[Polynomial]:
        """If `q * n + r` is zero and `r` lies strictly between `-n` and `n`, both `q` and `r` are zero."""
        factors = [atom for term in gap.terms if len(term) > 1 for atom in term]
        for size in dict.fromkeys(atom for atom in factors if self._is_fixed(atom)):
            quotient, rest = gap.divided(size)
            beyond = (self._row(rest * sign - Polynomial.of(size)) for sign in (1, -1))
            if all(has_no_solution(equations, [*rows, row]) for row in beyond):
                return [
                    *self._delinearised(quotient, equations, rows),
                    *self._delinearised(rest, equations, rows),
                ]
        return [gap]

    def _bounds_around(self, access: Access) -> Iterable[Polynomial]:
        """Values that are at least zero whenever the access runs."""
        for loop in access.loops:
            if isinstance(loop, For):
                if loop not in self._bounds:
                    self._bounds[loop] = list(self._bounds_of(loop))
                yield from self._bounds[loop]
        for atom in (atom for subscript in access.subscripts for atom in subscript.atoms() if atom.op):
            if (interval := self.assumptions.ranges.of(Polynomial.of(atom))) != ANY_INT:
                yield from (Polynomial.of(atom) - interval.low, Polynomial.of(atom) * -1 + interval.high)

    def _bounds_of(self, loop: For) -> Iterable[Polynomial]:
        span = self._spans[loop]
        counter = Polynomial.of(span.counter)
        tighter, looser = (Op.MIN, Op.MAX) if loop.step > 0 else (Op.MAX, Op.MIN)
        for bound in self._each_limit(span.bound, tighter):
            yield (bound - counter) * loop.direction - loop.is_strict
        if self.assumptions.ranges.is_monotonic(loop) or (
            loop in self._inside and self.assumptions.is_monotonic(loop)
        ):
            for start in self._each_limit(span.start, looser):
                yield (counter - start) * loop.direction

    def _each_limit(self, value: Polynomial, op: Op) -> list[Polynomial]:
        """To be below `min(a, b)` is to be below both."""
        if value.atom is not None and value.atom.op is op:
            return [limit for operand in value.atom.operands for limit in self._each_limit(operand, op)]
        return [self.assumptions.unwrapped(value)]

    def _is_fixed(self, atom: Atom) -> bool:
        return self._inside.isdisjoint(atom.varies_in)

    def _twin(self, value: Polynomial) -> Polynomial:
        """The value as the second access sees it."""
        for atom in value.atoms():
            if atom not in self._twins and not self._is_fixed(atom):
                self._twins[atom] = replace(atom, number=-1 - atom.number)
        return value.substituted(lambda atom: self._twins.get(atom, atom))

    def _row(self, value: Polynomial) -> Row:
        """A product of atoms counts as one more unknown."""
        return {self._unknowns.setdefault(term, len(self._unknowns)): c for term, c in value.terms.items()}
