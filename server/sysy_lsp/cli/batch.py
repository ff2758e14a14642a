"""Compile many files on one set of workers. This process parses the next file while they compile the last."""

from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import NamedTuple

from sysy_compiler.diagnostics.message import Message
from sysy_compiler.driver.incremental.build import WAKE_SECONDS, Build, Builder
from sysy_compiler.driver.incremental.snapshot import snapshot_of
from sysy_compiler.driver.options import Options
from sysy_compiler.driver.workers.distributor import Distributor
from sysy_compiler.driver.workers.tasks import Result, Task
from sysy_compiler.syntax.steps import finish
from sysy_lsp.cli.arguments import chosen_checks, chosen_dialect
from sysy_lsp.cli.console import ProgressLine, complain, print_message
from sysy_lsp.cli.destination import choose_destination, write_destination
from sysy_lsp.cli.exits import Exit, writing
from sysy_lsp.cli.faults import report_failure
from sysy_lsp.cli.inputs import read_program
from sysy_lsp.cli.reports import as_brief_text, has_errors

_FILES_PER_WORKER = 3
"""How far the parser may run ahead. It keeps the workers fed, and bounds the memory."""


class _OpenFile(NamedTuple):
    """A file whose functions are with the workers."""

    builder: Builder
    build: Build
    destination: Path | None


class BatchCompiler:
    def __init__(self, arguments: Namespace, options: Options, distributor: Distributor) -> None:
        self._arguments = arguments
        self._options = options
        self._distributor = distributor
        self._progress = ProgressLine(Message("compiling: {done} of {total} files"))
        self._open: dict[Path, _OpenFile] = {}
        self._arrived: SimpleQueue[tuple[Path, Task, Result]] = SimpleQueue()
        self._written = 0
        self._shortfall: Message | None = None
        self._worst = Exit.SUCCESS

    def compile(self, plan: dict[Path, Path]) -> Exit:
        """Compile each source to its destination, whatever becomes of the others. End as the worst does."""
        waiting = list(reversed(plan))
        with self._progress:
            while waiting or self._open:
                self._progress.show(len(plan) - len(waiting) - len(self._open), len(plan))
                has_room = len(self._open) <= _FILES_PER_WORKER * self._distributor.worker_count
                if waiting and has_room:
                    source = waiting.pop()
                    with self._reporting(source):
                        self._begin(source, plan[source])
                else:
                    with suppress(Empty):
                        self._accept(*self._arrived.get(timeout=WAKE_SECONDS))
        if self._shortfall:
            complain(self._shortfall)
        if failed := len(plan) - self._written:
            complain(Message("not compiled: {failed} of {total} files", failed=failed, total=len(plan)))
        return self._worst

    @contextmanager
    def _reporting(self, source: Path) -> Iterator[None]:
        """A failure ends the work on this file only."""
        try:
            yield
        except Exception as error:
            self._progress.wipe()
            self._worst = max(self._worst, report_failure(error, str(source)))

    def _begin(self, source: Path, destination: Path) -> None:
        snapshot = snapshot_of(read_program(source).text, chosen_dialect(self._arguments, source))
        found = snapshot.diagnostics(chosen_checks(self._arguments))
        if found:
            self._progress.wipe()
            print_message(as_brief_text(str(source), snapshot.program.lines, found))
        if has_errors(found):
            self._worst = max(self._worst, Exit.PROGRAM_ERRORS)
            return
        with writing(destination):
            destination.parent.mkdir(parents=True, exist_ok=True)
        checked_destination = choose_destination(source, str(destination), "asm")
        builder = Builder("asm", self._options)
        build = finish(builder.begin(snapshot))
        # Every program has a `main`, so at least one result arrives, and the last one closes the file.
        self._distributor.submit(build.tasks, lambda task, result: self._arrived.put((source, task, result)))
        self._open[source] = _OpenFile(builder, build, checked_destination)

    def _accept(self, source: Path, task: Task, result: Result) -> None:
        builder, build, _ = self._open[source]
        builder.accept(build, task, result)
        if build.done == len(build.tasks):
            with self._reporting(source):
                self._write(self._open.pop(source))

    def _write(self, file: _OpenFile) -> None:
        view = finish(file.builder.join(file.build))
        if bugs := file.build.bugs():
            raise bugs[0]
        write_destination(file.destination, view.text)
        self._written += 1
        self._shortfall = self._shortfall or view.shortfall
