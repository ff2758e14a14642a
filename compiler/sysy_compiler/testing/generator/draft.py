"""The program being written: its text, what is in scope, and how much work it does."""

import math
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from random import Random

from sysy_compiler.testing.generator.features import Feature
from sysy_compiler.testing.generator.terms import Term

MOST_REPEATS = 400
"""How often a statement may run in one call of its function."""


@dataclass(slots=True)
class Scalar:
    term: Term
    writable: bool = True
    is_global: bool = False
    is_const: bool = False
    pinned: bool = False
    """Statements yet to come need this name, so nothing may hide it."""

    @property
    def name(self) -> str:
        return self.term.text


@dataclass(slots=True)
class Array:
    name: str
    is_float: bool
    shape: tuple[int, ...]
    """For a parameter, the first dimension is the least that any caller passes."""
    is_own: bool = False
    """Declared in this function, so that a write is no effect."""
    is_const: bool = False
    pinned: bool = False

    @property
    def size(self) -> int:
        return math.prod(self.shape)


@dataclass(frozen=True, slots=True)
class Callee:
    name: str
    result: Term | None
    """The type and bounds of the result; None for `void`."""
    parameters: tuple[Term | Array, ...]
    cost: int
    pure: bool = True
    """It may read globals and arrays, but writes none and prints nothing."""


@dataclass(slots=True)
class Frame:
    """The function being written."""

    pure: bool = False
    result: Term | None = None
    may_return: bool = True
    budget: int = 0
    """Statements that one call may run; once they are spent, no more calls are written."""
    cost: int = 0
    room: int = 0
    """Statements left to write."""
    repeats: int = 1
    steps: list[str] = field(default_factory=list)
    """For each enclosing loop, what must run before `continue`."""


class Draft:
    def __init__(self, seed: int, extended: bool, features: Feature, is_beihang: bool = False) -> None:
        self.random = Random(seed)
        self.extended = extended
        self.features = features
        self.is_beihang = is_beihang
        """Loops are `for`, output is `printf`, literals are decimal, and arrays have one dimension."""
        self.lines: list[str] = []
        self.input: list[str] = []
        self.scopes: list[dict[str, Scalar | Array | None]] = [{}]
        """None stands for a name that is declared but has no value yet."""
        self.callees: list[Callee] = []
        self.frame = Frame()
        self.float_share = (
            self.random.choice((0.0, 0.15, 0.3, 0.3, 0.6)) if Feature.FLOATS in features else 0.0
        )
        # Few widths, so that rows of different arrays fit the same parameters.
        self.widths = self.random.sample((2, 3, 4, 5, 7, 8), 2)
        self.is_large = self.chance(0.04) and not is_beihang
        """Most programs are small, since many small ones find more in the same time."""
        self._names = 0
        self._taste: dict[str, float] = {}

    def note(self, value: str) -> None:
        """Write a call with an effect, by which the value reaches the output."""
        has_note = Feature.CALLS | Feature.GLOBALS in self.features
        self.line(f"note({value});" if has_note else self.printing(value))

    def printing(self, value: str) -> str:
        """A statement that prints an `int`."""
        return f'printf("%d", {value});' if self.is_beihang else f"putint({value});"

    def chance(self, probability: float) -> bool:
        return self.random.random() < probability

    def amount(self, small: tuple[int, int], large: tuple[int, int]) -> int:
        """A number from the range that suits the size of this program."""
        return self.random.randint(*(large if self.is_large else small))

    def wants_float(self) -> bool:
        return self.chance(self.float_share)

    def write_one_of(self, writers: Sequence[tuple[Callable[["Draft"], None], float]]) -> None:
        """Each program favours some writers and shuns others: lopsided programs find more bugs."""
        for writer, _ in writers:
            if writer.__name__ not in self._taste:
                self._taste[writer.__name__] = self.random.choice((0.1, 1, 1, 3))
        weights = [weight * self._taste[writer.__name__] for writer, weight in writers]
        self.random.choices(writers, weights)[0][0](self)

    def fresh(self, stem: str) -> str:
        self._names += 1
        return f"{stem}{self._names}"

    def line(self, text: str, cost: int = 1) -> None:
        self.lines.append("    " * (len(self.scopes) - 1) + text if text else "")
        self.frame.cost += cost * self.frame.repeats

    @contextmanager
    def block(self, head: str = "") -> Iterator[None]:
        if head.startswith("else"):
            self.lines[-1] += f" {head} {{"
        else:
            self.line(f"{head} {{".lstrip())
        self.scopes.append({})
        yield
        self.scopes.pop()
        self.line("}", cost=0)

    @contextmanager
    def loop(self, counter: str, start: Term | int, test: str, trips: int, step: str = "") -> Iterator[str]:
        """Declare a counter, and loop for at most `trips` turns, each ended by the statement `step`.

        Gives what must run before `continue`.
        """
        if self.is_beihang:
            self.line(f"int {counter};")
            head, step = f"for ({counter} = {start}; {test}; {step.removesuffix(';')})", ""
        else:
            self.line(f"int {counter} = {start};")
            head = f"while ({test})"
        outer = self.frame.repeats
        self.frame.repeats *= max(trips, 1)
        self.frame.steps.append(step)
        with self.block(head):
            yield step
            if step:
                self.line(step)
        self.frame.steps.pop()
        self.frame.repeats = outer

    def trips_left(self) -> int:
        return MOST_REPEATS // self.frame.repeats if Feature.LOOPS in self.features else 0

    def affords(self, cost: int) -> bool:
        return self.frame.cost + cost * self.frame.repeats <= self.frame.budget

    def declare(self, variable: Scalar | Array) -> None:
        self.scopes[-1][variable.name] = variable

    def visible(self) -> list[Scalar | Array]:
        innermost = {name: variable for scope in self.scopes for name, variable in scope.items()}
        return [variable for variable in innermost.values() if variable]

    def scalars(self, is_float: bool) -> list[Scalar]:
        return [v for v in self.visible() if isinstance(v, Scalar) and v.term.is_float == is_float]

    def arrays(self, is_float: bool | None = None) -> list[Array]:
        return [v for v in self.visible() if isinstance(v, Array) and is_float in (None, v.is_float)]

    def may_write(self, variable: Scalar | Array) -> bool:
        if isinstance(variable, Array):
            return not variable.is_const and (variable.is_own or not self.frame.pure)
        return variable.writable and not (variable.is_global and self.frame.pure)

    @contextmanager
    def only(self, keep: Callable[[Scalar | Array], bool]) -> Iterator[None]:
        """Write expressions that name only some variables, and call no function that could name others."""
        scopes, callees = self.scopes, self.callees
        self.scopes, self.callees = [{v.name: v for v in self.visible() if keep(v)}], []
        yield
        self.scopes, self.callees = scopes, callees
