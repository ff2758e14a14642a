"""An open document: its text, and the snapshots that follow its edits."""

import asyncio
from collections.abc import Callable
from typing import NamedTuple

from sysy_compiler.diagnostics.checks import DEFAULT_CHECKS, Checks
from sysy_compiler.diagnostics.lines import LineIndex
from sysy_compiler.driver.snapshot import History, Snapshot
from sysy_compiler.syntax.steps import Steps
from sysy_lsp.protocol.pacer import Pacer


class Revision(NamedTuple):
    version: int
    snapshot: Snapshot


class Document:
    """`on_analysed` is called for each version that is not superseded, with the exception if it failed."""

    def __init__(
        self, uri: str, pacer: Pacer, on_analysed: Callable[["Document", Exception | None], None]
    ) -> None:
        self.uri = uri
        self.version = 0
        self.checks = DEFAULT_CHECKS
        self.lines = LineIndex("")
        self.latest: Revision | None = None
        """None if the analysis failed."""
        self.last_good: Revision | None = None
        self.is_closed = False
        self._pacer = pacer
        self._on_analysed = on_analysed
        self._history = History()
        self._analysis: asyncio.Task[None] | None = None

    def update(self, version: int, lines: LineIndex) -> None:
        self.version, self.lines = version, lines
        if self._analysis is None:
            self._analysis = asyncio.create_task(self._analyse())

    def configure(self, checks: Checks) -> None:
        self.checks = checks
        self.update(self.version, self.lines)

    async def settle(self) -> None:
        """Wait until `latest` is of the newest version, or the document is closed."""
        while self._analysis is not None:
            await asyncio.wait([self._analysis])

    def close(self) -> None:
        self.is_closed = True
        self.latest = self.last_good = None
        if self._analysis is not None:
            self._analysis.cancel()
            self._analysis = None

    def _check(self, lines: LineIndex, checks: Checks) -> Steps[Snapshot]:
        if self.latest is not None and self.latest.snapshot.program.lines is lines:
            snapshot = self.latest.snapshot
        else:
            snapshot = yield from self._history.update(lines.text)
            snapshot.program.lines = lines
        if lines is self.lines:
            yield from snapshot.diagnose(checks)
        return snapshot

    async def _analyse(self) -> None:
        """A pass that has begun runs to its end, since the next builds on it. It then skips to the newest."""
        while True:
            version, lines, checks, failure = self.version, self.lines, self.checks, None
            try:
                snapshot = await self._pacer.urgent(self._check(lines, checks))
            except Exception as error:
                self._history, self.latest, failure = History(), None, error
            else:
                if self.latest != (version, snapshot):
                    self.latest = Revision(version, snapshot)
                if not snapshot.program.has_errors:
                    self.last_good = self.latest
            if version == self.version and lines is self.lines and checks is self.checks:
                break
        self._analysis = None
        self._on_analysed(self, failure)
