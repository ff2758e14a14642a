"""What a row of the table is: a pass, the forms of code that it takes and gives, and when it runs."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, TypeVar

from sysy_compiler.driver.options import Level, Options
from sysy_compiler.llvm.survey import Survey
from sysy_compiler.summaries.unit import Knowledge, Unit
from sysy_compiler.syntax.positions import Listing
from sysy_compiler.tuples.remarks import Remark

Code = TypeVar("Code")
Result = TypeVar("Result")

EVERY_LEVEL = frozenset(Level)
OPTIMISING = frozenset({Level.O2})
READABLE = frozenset({Level.OG})
UNLESS_READABLE = EVERY_LEVEL - READABLE
"""For a pass that merges, moves or removes the code of statements."""


@dataclass(frozen=True, slots=True, eq=False)
class Form:
    """One of the intermediate representations."""

    notation: str
    """Forms that share one can be compared line by line."""
    verify: Callable[[Any], None]
    """Raises an error if the code breaks a rule that the passes rely on."""
    show: Callable[[Any], Listing]


@dataclass(slots=True)
class Context:
    """All that a pass may know beside the code."""

    unit: Unit
    options: Options
    uses_llvm: bool
    """False at `-O0` and `-Og`, without llvmlite, and in a function with very many variables."""
    remarks: list[Remark] = field(default_factory=list)
    written_module: str = ""
    """The LLVM IR before LLVM's passes, once they have run."""
    survey: Survey = field(default_factory=Survey)

    @property
    def knowledge(self) -> Knowledge | None:
        return self.unit.knowledge if self.uses_llvm else None


@dataclass(frozen=True, slots=True)
class Pass:
    name: str
    summary: str
    run: Callable[[Any, Context], Any]
    takes: Form
    gives: Form
    levels: frozenset[Level] = EVERY_LEVEL
    optional: bool = False
    """`--disable` takes its name."""
    needs_llvm: bool = False
    needs_checked: bool = False
    follows: Mapping[str, str] = field(default_factory=dict)
    """The passes that must come before it, each with the reason."""

    def runs(self, context: Context) -> bool:
        is_disabled = self.optional and self.name in context.options.disabled
        is_able = context.uses_llvm or not self.needs_llvm
        is_wanted = context.options.checked or not self.needs_checked
        return context.options.level in self.levels and is_wanted and is_able and not is_disabled


@dataclass(frozen=True, slots=True)
class Stage:
    """What `--emit` shows: the table up to one row, and a printer."""

    last: str
    show: Callable[[Any], Listing] | None = None
    """By default, that of the row's form."""
    chart: Callable[[Any], object] | None = None
    """Turns the code into data, which `show` is then given, and from which an editor draws pictures."""


def alone(run: Callable[[Code], Result]) -> Callable[[Code, Context], Result]:
    """For a pass that needs nothing but the code."""
    return lambda code, _: run(code)


def in_place(run: Callable[[Code], None]) -> Callable[[Code, Context], Code]:
    """For a pass that changes the code that it is given."""

    def change(code: Code, _: Context) -> Code:
        run(code)
        return code

    return change


def each_body(run: Callable[[Code], Result]) -> Callable[[list[Code], Context], list[Result]]:
    """Until LLVM has inlined them, a unit's code is a list: the imported bodies, then its own."""
    return lambda bodies, _: [run(body) for body in bodies]


def each_in_place(run: Callable[[Code], None]) -> Callable[[list[Code], Context], list[Code]]:
    return lambda bodies, context: [in_place(run)(body, context) for body in bodies]
