"""An open document: its text, and the snapshots that follow its edits."""

import asyncio
from collections.abc import Callable
from typing import Any, NamedTuple

from sysy_compiler.diagnostics.checks import DEFAULT_CHECKS, Checks
from sysy_compiler.diagnostics.dialect import Dialect
from sysy_compiler.diagnostics.lines import LineIndex
from sysy_compiler.driver.incremental.snapshot import History, Snapshot
from sysy_compiler.syntax.steps import Steps
from sysy_lsp.ide.navigation.item_cache import ItemCache
from sysy_lsp.protocol.documents.pacer import Pacer


class Revision(NamedTuple):
    version: int
    snapshot: Snapshot


class _Question(NamedTuple):
    """A request that waits for the analysis of the text that it was asked of."""

    version: int
    lines: LineIndex
    answer: asyncio.Future[Snapshot | None]


class Document:
    """`on_analysed` is called for each version that is not superseded, with the exception if it failed."""

    def __init__(
        self, uri: str, pacer: Pacer, on_analysed: Callable[["Document", Exception | None], None]
    ) -> None:
        self.uri = uri
        self.version = 0
        self.checks = DEFAULT_CHECKS
        self.dialect = Dialect.SYSY
        self.lines = LineIndex("")
        self.latest: Revision | None = None
        """None if the analysis failed, and while a newer text is analysed."""
        self.last_good: Revision | None = None
        self.is_closed = False
        self.cache = ItemCache()
        self.next_edit: asyncio.Future[None] = asyncio.Future()
        """Done when the text changes or the document is closed. The new text gets a new future."""
        self._pacer = pacer
        self._on_analysed = on_analysed
        self._history = History()
        self._analysis: asyncio.Task[None] | None = None
        self._questions: list[_Question] = []
        """The oldest comes first."""
        self._readers: dict[asyncio.Task[Any], LineIndex] = {}
        """The requests that have a snapshot and are not yet answered, each with its text."""

    def update(self, version: int, lines: LineIndex) -> None:
        if lines is not self.lines:
            self.next_edit.set_result(None)
            self.next_edit = asyncio.Future()
        self.version, self.lines = version, lines
        if self._analysis is None:
            self._analysis = asyncio.create_task(self._analyse())

    def configure(self, checks: Checks) -> None:
        self.checks = checks
        self.update(self.version, self.lines)

    def read_as(self, dialect: Dialect) -> None:
        self.dialect = dialect
        self.update(self.version, self.lines)

    async def snapshot(self) -> Snapshot | None:
        """Analyse the text as it is now, whatever edits follow. Return None on failure, or once closed."""
        lines = self.lines
        if self._analysis is None:
            snapshot = self.latest.snapshot if self.latest else None
        else:
            answer: asyncio.Future[Snapshot | None] = asyncio.Future()
            self._questions.append(_Question(self.version, lines, answer))
            snapshot = await answer
        if (reader := asyncio.current_task()) is not None:
            if reader not in self._readers:
                reader.add_done_callback(self._readers.pop)
            self._readers[reader] = lines
        return None if self.is_closed else snapshot

    async def settle(self) -> None:
        """Wait until `latest` is of the newest version, or the document is closed."""
        while self._analysis is not None:
            await asyncio.wait([self._analysis])

    def close(self) -> None:
        self.is_closed = True
        self.latest = self.last_good = None
        self.next_edit.set_result(None)
        for question in self._questions:
            if not question.answer.done():
                question.answer.set_result(None)
        self._questions = []
        if self._analysis is not None:
            self._analysis.cancel()
            self._analysis = None

    def _check(self, lines: LineIndex, checks: Checks) -> Steps[Snapshot]:
        if self.latest is not None and self.latest.snapshot.program.lines is lines:
            snapshot = self.latest.snapshot
        else:
            # A huge function then has two trees at most: the last good one, and the one being made.
            self.latest = None
            self.cache.forget(self._history.make_room(lines.text))
            snapshot = yield from self._history.update(lines.text)
            snapshot.program.lines = lines
        if lines is self.lines:
            yield from snapshot.diagnose(checks)
        return snapshot

    async def _analyse(self) -> None:
        """An analysis that has begun runs to its end, since the next builds on it.

        The next takes the oldest text that a request waits for, or else the newest text.
        """
        while True:
            await self._let_old_readers_finish()
            waiting = ((each.version, each.lines) for each in self._questions if not each.answer.done())
            version, lines = next(waiting, (self.version, self.lines))
            checks = self.checks
            if self._history.dialect is not self.dialect:
                self._history, self.latest, self.last_good = History(self.dialect), None, None
            failure = await self._analyse_version(version, lines, checks)
            if self._history.dialect is not self.dialect:
                continue
            self._answer(lines)
            if version == self.version and lines is self.lines and checks is self.checks:
                break
        self._analysis = None
        self._on_analysed(self, failure)

    async def _analyse_version(self, version: int, lines: LineIndex, checks: Checks) -> Exception | None:
        try:
            snapshot = await self._pacer.urgent(self._check(lines, checks))
        except Exception as error:
            self._history, self.latest = History(self._history.dialect), None
            return error
        if self.latest != (version, snapshot):
            self.latest = Revision(version, snapshot)
        if not snapshot.program.has_errors:
            self.last_good = self.latest
        self.cache.keep_only(snapshot.program)
        return None

    def _answer(self, lines: LineIndex) -> None:
        for question in self._questions:
            if question.lines is lines and not question.answer.done():
                question.answer.set_result(self.latest.snapshot if self.latest else None)
        self._questions = [question for question in self._questions if not question.answer.done()]

    async def _let_old_readers_finish(self) -> None:
        """Each waiting request keeps an old tree alive, and steady typing would pile them up."""
        if self.latest is not None:
            newest = self.latest.snapshot.program.lines
            old_readers = {task for task, lines in self._readers.items() if lines is not newest}
            await self._pacer.let_finish(old_readers)
