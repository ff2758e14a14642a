"""Integer ranges, by interval arithmetic: the least and the greatest value that a polynomial can take.

An `int` wraps, so `i * n + j` equals its polynomial only if that fits in 32 bits. Often this is true of every
real run, but cannot be proved. A pass may then *assume* that `n` is small, and test that before the loop.
"""

from collections.abc import Callable
from itertools import product
from typing import NamedTuple

from sysy_compiler.nests.ir import For
from sysy_compiler.nests.polynomials import Atom, Polynomial
from sysy_compiler.tuples.ir import Op

LEAST, GREATEST = -(2**31), 2**31 - 1
_LIMITS = (2**29, 2**20, 2**15 - 1, 2**10)
"""The sizes that are tried for an assumption, the weakest first."""


class Interval(NamedTuple):
    low: int
    high: int

    @property
    def fits(self) -> bool:
        return self.low >= LEAST and self.high <= GREATEST


ANY_INT = Interval(LEAST, GREATEST)


class Span(NamedTuple):
    """A `For` in polynomials."""

    counter: Atom
    start: Polynomial
    bound: Polynomial
    may_escape: bool


class Ranges:
    def __init__(
        self, spans: dict[For, Span], limit_of: Callable[[Atom], int | None] = lambda _: None
    ) -> None:
        """`limit_of` gives the size that an atom may be assumed not to exceed."""
        self.spans = spans
        self.limited: dict[Atom, int] = {}
        """The limits that the answers so far rest on."""
        self._limit_of = limit_of
        self._intervals: dict[Atom, Interval] = {}

    def fits(self, value: Polynomial) -> bool:
        return self.of(value).fits

    def of(self, value: Polynomial) -> Interval:
        low = high = 0
        for term, coefficient in value.terms.items():
            corners = [coefficient]
            for atom in term:
                corners = [
                    left * right for left, right in product((min(corners), max(corners)), self._of_atom(atom))
                ]
            low, high = low + min(corners), high + max(corners)
        return Interval(low, high)

    def is_monotonic(self, loop: For) -> bool:
        """Whether the counter never wraps. If `i <= n` never failed, the loop could end only by escaping."""
        if loop.never_wraps or (abs(loop.step) == 1 and (loop.is_strict or not self.spans[loop].may_escape)):
            return True
        return self.fits(self.spans[loop].bound + loop.step)

    def _of_atom(self, atom: Atom) -> Interval:
        if atom not in self._intervals:
            low, high = self._of_counter(atom.counts) if atom.counts else self._of_operation(atom)
            if (limit := self._limit_of(atom)) and max(-low, high) > limit:
                self.limited[atom] = limit
                low, high = max(low, -limit), min(high, limit)
            self._intervals[atom] = Interval(low, high)
        return self._intervals[atom]

    def _of_counter(self, loop: For) -> Interval:
        span = self.spans[loop]
        start, bound = self.of(span.start), self.of(span.bound)
        is_monotonic = self.is_monotonic(loop)
        gap = int(loop.is_strict)
        if loop.step > 0:
            return Interval(
                max(start.low, LEAST) if is_monotonic else LEAST,
                min(bound.high - gap, GREATEST - is_monotonic),
            )
        return Interval(
            max(bound.low + gap, LEAST + is_monotonic),
            min(start.high, GREATEST) if is_monotonic else GREATEST,
        )

    def _of_operation(self, atom: Atom) -> Interval:
        if atom.op is None:
            return ANY_INT
        left, right = (self._as_int(atom.operands[index]) for index in (0, -1))
        match atom.op:
            case Op.ASSIGN:
                return found if (found := self.of(atom.operands[0])).fits else ANY_INT
            case Op.DIV:
                return Interval(left.low // right.low, -(-left.high // right.low))
            case Op.MOD:
                return Interval(0 if left.low >= 0 else 1 - right.low, right.low - 1)
            case Op.MIN | Op.MAX:
                choose = min if atom.op is Op.MIN else max
                return Interval(choose(left.low, right.low), choose(left.high, right.high))
        return Interval(0, 1)

    def _as_int(self, value: Polynomial) -> Interval:
        low, high = self.of(value)
        return Interval(max(low, LEAST), min(high, GREATEST))


class Assumptions:
    """Proves that values fit, if need be by assuming that some values known before a loop are small."""

    def __init__(self, ranges: Ranges, is_testable: Callable[[Atom], bool]) -> None:
        self.ranges = ranges
        self.limits: dict[Atom, int] = {}
        """Each of these must be tested to lie between minus its limit and its limit."""
        self._is_testable = is_testable
        self._unwrapped: dict[Atom, Polynomial] = {}

    def prove(self, holds: Callable[[Ranges], bool], limits: tuple[int, ...] = _LIMITS) -> bool:
        if holds(self.ranges):
            return True
        for limit in limits:
            ranges = Ranges(self.ranges.spans, lambda a, limit=limit: limit if self._is_testable(a) else None)  # type: ignore[misc]
            if holds(ranges):
                self.limits |= {atom: min(limit, self.limits.get(atom, limit)) for atom in ranges.limited}
                return True
        return False

    def fits(self, value: Polynomial) -> bool:
        return self.prove(lambda ranges: ranges.fits(value))

    def is_monotonic(self, loop: For) -> bool:
        return self.prove(lambda ranges: ranges.is_monotonic(loop))

    def unwrapped(self, value: Polynomial, only_in: For | None = None) -> Polynomial:
        """The value with each wrapping operation taken as exact, where that can be proved.

        With `only_in`, what does not vary in that loop is left as it is, and needs no assumption.
        """
        return value.substituted(
            lambda a: self._unwrap(a) if only_in is None or only_in in a.varies_in else a
        )

    def has_unwrapped(self, atom: Atom) -> bool:
        return atom in self._unwrapped and self._unwrapped[atom].atom is not atom

    def _unwrap(self, atom: Atom) -> Polynomial:
        if atom not in self._unwrapped:
            is_exact = atom.op is Op.ASSIGN and self.fits(atom.operands[0])
            self._unwrapped[atom] = self.unwrapped(atom.operands[0]) if is_exact else Polynomial.of(atom)
        return self._unwrapped[atom]
