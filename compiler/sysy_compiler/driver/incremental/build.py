"""From a snapshot to the text of one stage, compiling only what no earlier version did."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from queue import Empty, SimpleQueue
from typing import TYPE_CHECKING
from weakref import WeakKeyDictionary

from sysy_compiler.backend.data import print_global, print_header, print_routines
from sysy_compiler.diagnostics.bugs import CompilerBug
from sysy_compiler.diagnostics.diagnostic import Diagnostic, Severity
from sysy_compiler.diagnostics.dialect import Dialect
from sysy_compiler.diagnostics.message import Message
from sysy_compiler.driver.incremental.cache import ResultCache
from sysy_compiler.driver.incremental.joiner import Joiner, View, one_line
from sysy_compiler.driver.incremental.snapshot import Snapshot, snapshot_of
from sysy_compiler.driver.options import Options
from sysy_compiler.driver.output import LLVM_MODULE, REMARKS, Output
from sysy_compiler.driver.workers.distributor import Distributor
from sysy_compiler.driver.workers.tasks import Result, Task, needs_workers
from sysy_compiler.semantics.program import Item
from sysy_compiler.semantics.symbols import CheckedItem
from sysy_compiler.summaries.padding import padded
from sysy_compiler.syntax.positions import Listing, Position
from sysy_compiler.syntax.steps import Steps, finish
from sysy_compiler.syntax.tree import FunctionDefinition
from sysy_compiler.syntax.view import show_tree

if TYPE_CHECKING:
    from sysy_compiler.backend.report import Report

WAKE_SECONDS = 0.2  # on Windows, Ctrl-C does not interrupt a wait
_DEFAULTS = Options()


class ProgramError(Exception):
    """The program has errors, so there is nothing to compile."""

    def __init__(self, diagnostics: list[Diagnostic]) -> None:
        super().__init__("; ".join(str(d.message) for d in diagnostics if d.rule.severity is Severity.ERROR))
        self.diagnostics = diagnostics


@dataclass(slots=True)
class Build:
    """One snapshot on its way through a `Builder`."""

    snapshot: Snapshot
    results: dict[str, Result] = field(default_factory=dict)
    """By function, as they arrive."""
    tasks: list[Task] = field(default_factory=list)
    """What the workers must do before the build can be joined."""
    done: int = 0
    """How many of the tasks have their result."""
    padded_rows: frozenset[int] = frozenset()

    def reports(self) -> dict[str, "Report"]:
        results = self.results.items()
        return {key: each.report for key, each in results if isinstance(each, Output) and each.report}

    def shortfall(self) -> Message | None:
        """Why the code is less optimised than was asked for, if it is. It holds for `main` as for all."""
        result = self.results.get("main")
        return result.shortfall if isinstance(result, Output) else None

    def bugs(self) -> list[CompilerBug]:
        results = (self.results.get(item.key) for item in self.snapshot.program.items)
        return [result for result in results if isinstance(result, CompilerBug)]


class Builder:
    """Builds one stage of one file, version after version: `begin`, `accept` each task's result, `join`."""

    def __init__(self, stage: str, options: Options) -> None:
        self._stage = stage
        self._options = options
        self._cache = ResultCache()
        self._joiner = Joiner(commented=stage == "asm")
        self._shown: WeakKeyDictionary[CheckedItem, dict[tuple[str, frozenset[int]], Result]] = (
            WeakKeyDictionary()
        )
        """By item, key and padding. A stage that is no longer asked for keeps no old tree alive."""

    def begin(self, snapshot: Snapshot) -> Steps[Build]:
        build = Build(snapshot)
        if needs_workers(self._stage):
            plan = yield from snapshot.plan() if self._options.needs_summaries else snapshot.plan_each_alone()
            units = plan.units
            if self._options.pads:
                build.padded_rows = plan.storage.padded_rows
            if self._options.checked:
                from sysy_compiler.checks.units import prepare_units

                units = list(prepare_units(units, snapshot.program, snapshot.summaries()))
            asked_before = set(self._cache.in_use)
            self._cache.use(unit.key for unit in units)
            for unit in units:
                if (result := self._cache.in_use[unit.key]) is None:
                    build.tasks.append(Task(unit, self._options, self._stage))
                else:
                    build.results[unit.function.key] = result
            # The newest edit goes first. Then the largest, so that the workers finish together.
            build.tasks.sort(key=lambda task: (task.unit.key in asked_before, -task.weight))
        return build

    def accept(self, build: Build, task: Task, result: Result) -> None:
        build.results[task.unit.function.key] = result
        build.done += 1
        self.remember(task, result)

    def remember(self, task: Task, result: Result) -> None:
        """Keep a result for later versions, even if its own build has been dropped."""
        self._cache.store(task.unit.key, result)

    def join(self, build: Build) -> Steps[View]:
        """A function that failed leaves a comment in its place, and is among `build.bugs()`."""
        program = build.snapshot.program
        view = yield from self._joiner.join(program, self._listings(build))
        return replace(view, shortfall=build.shortfall())

    def _listings(self, build: Build) -> Iterator[tuple[str, Listing]]:
        if self._stage == "asm":
            yield "<header>", print_header()
        elif self._stage == LLVM_MODULE:
            from sysy_compiler.llvm.emit.whole import show_declarations

            yield "<header>", show_declarations()
        routines: set[str] = set()
        for item in build.snapshot.program.items:
            if item.checked.statics:
                yield f"<statics of {item.key}>", self._data(build, item)
            if item.key not in build.results:
                build.results[item.key] = self._show_once(build, item)
            result = build.results[item.key]
            if isinstance(result, Output) and result.report and self._stage == REMARKS:
                from sysy_compiler.driver.remarks.function import show_remarks

                yield item.key, show_remarks(build.snapshot, item, result.report)
            elif isinstance(result, Output):
                routines.update(result.routines)
                yield item.key, result.listing
            else:
                yield item.key, Listing([f"# {one_line(result.message.in_english())}"], [None])
        if self._stage == "asm":
            yield "<routines>", print_routines(sorted(routines))

    def _show_once(self, build: Build, item: Item) -> Result:
        shown = self._shown.setdefault(item.checked, {})
        key = item.key, build.padded_rows
        if key not in shown:
            # A bug is made anew, since the traceback of a raised one refers to the item.
            try:
                shown[key] = Output(self._show(build, item), ())
            except CompilerBug as bug:
                shown[key] = CompilerBug(bug.function, bug.stage, bug.detail)
            except Exception as error:
                shown[key] = CompilerBug.caused_by(error, item.key, self._stage)
        return shown[key]

    def _show(self, build: Build, item: Item) -> Listing:
        """The share of an item that needs no worker."""
        tree = item.checked.parsed.tree
        if self._stage == "ast":
            return show_tree(item.key, item.checked.parsed)
        if isinstance(tree, FunctionDefinition):
            from sysy_compiler.driver.table import show_local

            return show_local(self._stage, build.snapshot.lowered(item))
        return self._data(build, item)

    def _data(self, build: Build, item: Item) -> Listing:
        """The definitions of a declaration's globals, or of a function's `static` locals."""
        listing = Listing()
        for node, symbol in item.checked.stored_globals:
            if self._stage == "asm":
                stored = replace(symbol, type=padded(symbol.type, build.padded_rows))
                data = print_global(stored, Position(item.key, node), spaced=self._options.pads)
                listing.lines += data.lines
                listing.positions += data.positions
            elif self._stage == LLVM_MODULE:
                from sysy_compiler.llvm.emit.whole import define_global

                listing.add(define_global(symbol), Position(item.key, node))
        return listing


def compile_snapshot(
    snapshot: Snapshot,
    builder: Builder,
    distributor: Distributor,
    report: Callable[[int, int], None] = lambda done, total: None,
    meanwhile: Callable[[], None] = lambda: None,
) -> View:
    """Build, and call `meanwhile` as the workers run. Raises `ProgramError`, or the first `CompilerBug`."""
    return build_snapshot(snapshot, builder, distributor, report, meanwhile)[1]


def build_snapshot(
    snapshot: Snapshot,
    builder: Builder,
    distributor: Distributor,
    report: Callable[[int, int], None] = lambda done, total: None,
    meanwhile: Callable[[], None] = lambda: None,
) -> tuple[Build, View]:
    """As `compile_snapshot`, for a caller that also needs each function's result."""
    if snapshot.program.has_errors:
        raise ProgramError(snapshot.program.diagnostics)
    build = finish(builder.begin(snapshot))
    arrived: SimpleQueue[tuple[Task, Result]] = SimpleQueue()
    distributor.submit(build.tasks, lambda task, result: arrived.put((task, result)))
    meanwhile()
    while build.done < len(build.tasks):
        report(build.done, len(build.tasks))
        with suppress(Empty):
            builder.accept(build, *arrived.get(timeout=WAKE_SECONDS))
    view = finish(builder.join(build))
    if bugs := build.bugs():
        raise bugs[0]
    return build, view


def compile_text(
    text: str,
    options: Options = _DEFAULTS,
    stage: str = "asm",
    jobs: int | None = None,
    dialect: Dialect = Dialect.SYSY,
) -> str:
    """Compile once, from nothing. `jobs=0` does so in this process."""
    with Distributor(jobs) as distributor:
        if needs_workers(stage):
            distributor.prepare(len(text))
        return compile_snapshot(snapshot_of(text, dialect), Builder(stage, options), distributor).text
