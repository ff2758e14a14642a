"""Polynomials with whole coefficients, over the `int` values that the analysis cannot take apart."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass

from sysy_compiler.nests.ir import For, Loop
from sysy_compiler.tuples.ir import Op, Var


@dataclass(slots=True, eq=False)
class Atom:
    """A loop's counter, the result of an operation, or a value of which nothing is known."""

    number: int
    name: str
    varies_in: frozenset[Loop]
    counts: For | None = None
    op: Op | None = None
    """ASSIGN stands for its one operand wrapped to 32 bits."""
    operands: tuple[Polynomial, ...] = ()
    temporary: Var | None = None
    """One that holds it wherever it is known."""


Term = tuple[Atom, ...]
"""A product, in the order of the atoms' numbers. The empty product is 1."""


class Polynomial:
    """Its value is a whole number of any size: unlike an `int`, it never wraps."""

    __slots__ = ("terms",)

    def __init__(self, terms: dict[Term, int]) -> None:
        self.terms = {term: coefficient for term, coefficient in terms.items() if coefficient}

    @staticmethod
    def of(value: Atom | Polynomial | int) -> Polynomial:
        if isinstance(value, Polynomial):
            return value
        return Polynomial({(value,): 1} if isinstance(value, Atom) else {(): value})

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Polynomial) and self.terms == other.terms

    def __hash__(self) -> int:
        return hash(frozenset(self.terms.items()))

    def __add__(self, other: Polynomial | int) -> Polynomial:
        terms = dict(self.terms)
        for term, coefficient in Polynomial.of(other).terms.items():
            terms[term] = terms.get(term, 0) + coefficient
        return Polynomial(terms)

    def __sub__(self, other: Polynomial | int) -> Polynomial:
        return self + other * -1

    def __mul__(self, other: Polynomial | int) -> Polynomial:
        if isinstance(other, int):
            return Polynomial({term: coefficient * other for term, coefficient in self.terms.items()})
        terms: dict[Term, int] = {}
        for left, one in self.terms.items():
            for right, another in other.terms.items():
                term = tuple(sorted(left + right, key=lambda atom: atom.number))
                terms[term] = terms.get(term, 0) + one * another
        return Polynomial(terms)

    @property
    def offset(self) -> int:
        return self.terms.get((), 0)

    @property
    def constant(self) -> int | None:
        return None if any(self.terms) else self.offset

    @property
    def atom(self) -> Atom | None:
        """If it is nothing more than one atom."""
        if len(self.terms) != 1:
            return None
        ((term, coefficient),) = self.terms.items()
        return term[0] if (len(term), coefficient) == (1, 1) else None

    def atoms(self) -> list[Atom]:
        return list(dict.fromkeys(atom for term in self.terms for atom in term))

    def varies_in(self, loop: Loop) -> bool:
        return any(loop in atom.varies_in for term in self.terms for atom in term)

    def substituted(self, replacement: Callable[[Atom], Polynomial | Atom]) -> Polynomial:
        total = Polynomial({})
        for term, coefficient in self.terms.items():
            product = Polynomial.of(coefficient)
            for atom in term:
                product *= Polynomial.of(replacement(atom))
            total += product
        return total

    def divided(self, atom: Atom) -> tuple[Polynomial, Polynomial]:
        """The `q` and `r` of `q * atom + r`, where `r` lacks the atom."""
        quotient, rest = {}, {}
        for term, coefficient in self.terms.items():
            if atom in term:
                place = term.index(atom)
                quotient[term[:place] + term[place + 1 :]] = coefficient
            else:
                rest[term] = coefficient
        return Polynomial(quotient), Polynomial(rest)
