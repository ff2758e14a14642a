"""A document's views. The assembly is built after each edit, any other stage while someone waits for it."""

import asyncio
from collections import Counter
from collections.abc import Callable
from contextlib import AbstractContextManager
from dataclasses import dataclass
from typing import Any, Protocol
from weakref import ref

from sysy_compiler.backend.report import Report
from sysy_compiler.diagnostics.message import Message
from sysy_compiler.driver.incremental.build import Build, Builder
from sysy_compiler.driver.incremental.joiner import View
from sysy_compiler.driver.incremental.source_lines import source_lines
from sysy_compiler.driver.options import Level, Options
from sysy_compiler.driver.workers.distributor import Distributor
from sysy_compiler.driver.workers.tasks import Result, Task
from sysy_compiler.semantics.program import Program
from sysy_compiler.syntax.positions import Position
from sysy_lsp.protocol.documents.assembly_files import file_name
from sysy_lsp.protocol.documents.document import Document, Revision
from sysy_lsp.protocol.documents.pacer import Pacer
from sysy_lsp.protocol.wire.progress import Measure
from sysy_lsp.protocol.wire.view_json import EncodedView, ViewEncoder

ASSEMBLY = "asm"
_Goal = tuple[str, Level]
"""A stage at a level."""
_DEBOUNCE_SECONDS = 0.01
"""How long a build waits if nobody has asked for it. An editor often sends several edits and requests at
once, and a worker that has begun on one version cannot turn to the next."""


def describe_error(error: BaseException) -> str:
    return f"{type(error).__name__}: {error}"


class Host(Protocol):
    """What a compilation needs of the server."""

    pacer: Pacer
    distributor: Distributor

    def complain(self, uri: str, message: Message) -> None: ...
    def working(self, title: Message, measure: Measure) -> AbstractContextManager[None]: ...


@dataclass(frozen=True, slots=True)
class BuiltView:
    """It holds no tree, because the user may go on seeing it for many versions."""

    version: int
    source: str
    level: Level
    view: View
    encoded: EncodedView
    reports: dict[str, Report]
    line_of: Callable[[Position], int]
    program: ref[Program]


class Compilation:
    def __init__(
        self,
        document: Document,
        host: Host,
        on_assembly: Callable[[BuiltView], None],
        level: Level = Level.O2,
    ) -> None:
        self._document = document
        self._host = host
        self._on_assembly = on_assembly
        self.level = level
        """The user's setting, which the lenses and the hovers on the source go by."""
        self.levels_in_files: set[Level] = set()
        """The levels whose assembly is in a file, which must follow the edits too."""
        self.assemblies: dict[Level, BuiltView] = {}
        """At each level, the last assembly that was finished, which is what the user sees."""
        self._revision: Revision | None = None
        self._builders: dict[_Goal, tuple[Builder, ViewEncoder]] = {}
        self._builds: dict[_Goal, asyncio.Task[BuiltView]] = {}
        """The builds of `_revision`."""
        self._waiting: Counter[_Goal] = Counter()
        self._debounce: asyncio.TimerHandle | None = None

    @property
    def newest_assembly(self) -> BuiltView | None:
        return self.assemblies.get(self.level)

    def refresh(self) -> None:
        """Move on to the document's last good version, and drop the work on any older one."""
        if self._document.last_good is not self._revision:
            self._revision = self._document.last_good
            for build in self._builds.values():
                build.cancel()
            self._builds = {}
        if self._debounce is not None:
            self._debounce.cancel()
        if self._revision is not None:
            self._debounce = asyncio.get_running_loop().call_later(_DEBOUNCE_SECONDS, self._start_unasked)

    def _start_unasked(self) -> None:
        if self._revision is not None:
            for goal in self._unasked_goals():
                self._build_of(self._revision, goal)

    def _unasked_goals(self) -> set[_Goal]:
        return {(ASSEMBLY, level) for level in (self.level, *self.levels_in_files)}

    async def view(self, stage: str, level: Level = Level.O2) -> BuiltView | None:
        """Return the view of the newest version, or else of the last one without errors."""
        goal = stage, level
        self._waiting[goal] += 1
        try:
            while True:
                await self._document.settle()
                if self._revision is None:
                    return None
                build = self._build_of(self._revision, goal)
                if build.done() and not build.cancelled():
                    return build.result()
                await asyncio.wait([build])
        finally:
            self._waiting[goal] -= 1
            unwanted = not self._waiting[goal] and goal not in self._unasked_goals()
            if unwanted and goal in self._builds and self._builds[goal].cancel():
                del self._builds[goal]

    async def wait_for_assembly(self, unless: asyncio.Future[None]) -> None:
        """Wait until the assembly of the last good version is done, or `unless` is."""
        if self._revision is not None:
            build = self._build_of(self._revision, (ASSEMBLY, self.level))
            either: list[asyncio.Future[Any]] = [build, unless]
            await asyncio.wait(either, return_when=asyncio.FIRST_COMPLETED)

    def _build_of(self, revision: Revision, goal: _Goal) -> asyncio.Task[BuiltView]:
        """Start it, unless it has begun."""
        if goal not in self._builds:
            self._builds[goal] = asyncio.create_task(self._build(revision, goal))
            self._builds[goal].add_done_callback(self._report_failure)
        return self._builds[goal]

    def _report_failure(self, build: asyncio.Task[BuiltView]) -> None:
        if not build.cancelled() and (error := build.exception()):
            bug = Message("compiler bug: {error}", error=describe_error(error))
            self._host.complain(self._document.uri, bug)

    async def _build(self, revision: Revision, goal: _Goal) -> BuiltView:
        stage, level = goal
        if goal not in self._builders:
            self._builders[goal] = Builder(stage, Options(level)), ViewEncoder()
        builder, encoder = self._builders[goal]
        pacer, program = self._host.pacer, revision.snapshot.program
        build = Build(revision.snapshot)
        title = Message("Compiling {file}", file=file_name(self._document.uri))
        with self._host.working(title, lambda: (build.done, len(build.tasks))):
            build = await pacer.background(builder.begin(revision.snapshot))
            if build.tasks:
                await self._distribute(builder, build)
            view = await pacer.background(builder.join(build))
            encoded = await pacer.background(encoder.encode(view, program))
            line_of = await pacer.background(source_lines(program))
        for bug in build.bugs():
            self._host.complain(self._document.uri, bug.message)
        built = BuiltView(
            revision.version, program.text, level, view, encoded, build.reports(), line_of, ref(program)
        )
        if stage == ASSEMBLY:
            self.assemblies[level] = built
            self._on_assembly(built)
        return built

    async def _distribute(self, builder: Builder, build: Build) -> None:
        loop, finished = asyncio.get_running_loop(), asyncio.Event()
        # A worker may go on with superseded work, and must not keep that version's trees alive.
        wanted: Build | None = build

        def accept(task: Task, result: Result) -> None:
            if wanted is None:
                builder.remember(task, result)
                return
            builder.accept(wanted, task, result)
            if wanted.done == len(wanted.tasks):
                finished.set()

        def deliver(task: Task, result: Result) -> None:
            loop.call_soon_threadsafe(accept, task, result)

        batch = self._host.distributor.submit(build.tasks, deliver)
        try:
            await finished.wait()
        finally:
            wanted = None
            self._host.distributor.cancel(batch)
