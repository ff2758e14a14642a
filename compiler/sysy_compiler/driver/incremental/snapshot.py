"""One version of a file, and what is worked out from it on demand."""

from functools import partial

from sysy_compiler.diagnostics.bugs import blaming
from sysy_compiler.diagnostics.checks import DEFAULT_CHECKS, Checks
from sysy_compiler.diagnostics.diagnostic import Diagnostic
from sysy_compiler.diagnostics.dialect import Dialect
from sysy_compiler.lint.linter import Linter
from sysy_compiler.semantics.analyser import Analyser
from sysy_compiler.semantics.program import Item, Program
from sysy_compiler.semantics.symbols import CheckedItem, GlobalSymbol
from sysy_compiler.summaries.facts import Scan
from sysy_compiler.summaries.planner import Plan, Planner, Summaries
from sysy_compiler.summaries.storage import StoragePlan
from sysy_compiler.summaries.unit import unit_alone
from sysy_compiler.syntax.items import SPARE_BYTES, footprint
from sysy_compiler.syntax.steps import Job, Steps, finish
from sysy_compiler.syntax.tree import FunctionDefinition, ParsedItem
from sysy_compiler.tuples.ir import Function
from sysy_compiler.tuples.lower.statements import lower

_Lowered = dict[str, tuple[CheckedItem, Job[Function]]]


def _lowering(lowered: _Lowered, item: Item) -> Job[Function]:
    entry = lowered.get(item.key)
    if entry is None or entry[0] is not item.checked:
        work = partial(blaming("tuples", item.key)(lower), item.key, item.checked)
        entry = lowered[item.key] = item.checked, Job(work, len(item.checked.parsed.text))
    return entry[1]


class History:
    """Makes the snapshots of one file, each from what the earlier ones left behind."""

    def __init__(self, dialect: Dialect = Dialect.SYSY) -> None:
        self.dialect = dialect
        self.analyser = Analyser(dialect)
        self.planner = Planner()
        self._lowered: _Lowered = {}
        # A bound method would make a cycle, and a closed file's caches would wait for the collector.
        self.lowering = partial(_lowering, self._lowered)
        self.linter = Linter(self.lowering)
        self._huge: list[ParsedItem] = []
        """The newest version's items that are too large to be kept spare, and over a quarter of the file."""

    def make_room(self, text: str) -> list[ParsedItem]:
        """Give up the huge trees that `text` replaces, before their successors are made. Return them."""
        replaced = [parsed for parsed in self._huge if parsed.text not in text]
        for parsed in replaced:
            self._huge.remove(parsed)
            self.analyser.forget(parsed)
            for key in [key for key, (checked, _) in list(self._lowered.items()) if checked.parsed is parsed]:
                del self._lowered[key]
        return replaced

    def update(self, text: str) -> Steps["Snapshot"]:
        program = yield from self.analyser.update(text)
        for key, (checked, _) in list(self._lowered.items()):
            if key not in program.by_key or program.by_key[key].checked is not checked:
                del self._lowered[key]
        trees = (item.checked.parsed for item in program.items)
        large = (each for each in trees if 4 * len(each.text) > len(text))
        self._huge = [each for each in large if footprint(each) > SPARE_BYTES]
        return Snapshot(program, self)


class Snapshot:
    """What it answers never changes, whatever edits come later."""

    def __init__(self, program: Program, history: History) -> None:
        self.program = program
        self._history = history
        self._summaries: Summaries | None = None
        self._plan: Plan | None = None
        self._diagnostics: dict[Checks, list[Diagnostic]] = {}

    def diagnose(self, checks: Checks) -> Steps[list[Diagnostic]]:
        if checks not in self._diagnostics:
            self._diagnostics[checks] = yield from self._history.linter.diagnostics(self.program, checks)
        return self._diagnostics[checks]

    def diagnostics(self, checks: Checks = DEFAULT_CHECKS) -> list[Diagnostic]:
        """The program's own, with the warnings and the errors of strict mode, in the file's order."""
        return finish(self.diagnose(checks))

    def functions(self) -> list[Item]:
        return [item for item in self.program.items if type(item.checked.parsed.tree) is FunctionDefinition]

    def lowered(self, item: Item) -> Function:
        """The tuples of a function, as written."""
        return self._history.lowering(item).result()

    def scan(self, item: Item) -> Scan:
        """A function's size and calls."""
        return finish(self._history.planner.scan(self.lowered(item)))

    def summarise(self) -> Steps[Summaries]:
        if self._summaries is None:
            functions = yield from self._lower_all()
            self._summaries = yield from self._history.planner.summarise(functions, self._variables())
        return self._summaries

    def summaries(self) -> Summaries:
        return finish(self.summarise())

    def plan(self) -> Steps[Plan]:
        """The units to compile. The program must have no errors."""
        if self._plan is None:
            functions = yield from self._lower_all()
            self._plan = yield from self._history.planner.plan(functions, self._variables())
        return self._plan

    def plan_each_alone(self) -> Steps[Plan]:
        """Units that know nothing of each other, which needs no summaries."""
        functions = yield from self._lower_all()
        return Plan([unit_alone(function) for function in functions], StoragePlan())

    def _lower_all(self) -> Steps[list[Function]]:
        functions = []
        for item in self.functions():
            functions.append((yield from self._history.lowering(item).steps()))
        return functions

    def _variables(self) -> list[GlobalSymbol]:
        return [symbol for item in self.program.items for _, symbol in item.checked.stored_globals]


def snapshot_of(text: str, dialect: Dialect = Dialect.SYSY) -> Snapshot:
    return finish(History(dialect).update(text))
