"""Our own compiler and emulator, which need no other tool."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from sysy_compiler.diagnostics.diagnostic import Severity
from sysy_compiler.diagnostics.source import SourceError, read_source
from sysy_compiler.driver.build import Builder, compile_snapshot, describe
from sysy_compiler.driver.distributor import Distributor
from sysy_compiler.driver.options import Options
from sysy_compiler.driver.output import CompilerBug
from sysy_compiler.driver.snapshot import Snapshot, snapshot_of
from sysy_compiler.machine import launch
from sysy_lsp.cli.reports import as_text
from sysy_lsp.cli.suite.excerpts import excerpt
from sysy_lsp.cli.suite.verdicts import Ending, Failure, Stopped, Verdict


class OwnCompiler:
    """Any number of threads may use it. Their programs share the distributor's workers."""

    def __init__(self, distributor: Distributor, seconds: float, stop: threading.Event) -> None:
        self._distributor = distributor
        self._seconds = seconds
        self._stop = stop
        self._parsing = threading.Lock()  # ANTLR's prediction caches are global

    @contextmanager
    def build(self, program: Path) -> Iterator[Callable[[bytes], Ending]]:
        yield partial(self._run, self._compile(self._analyse(program)))

    def _compile(self, snapshot: Snapshot) -> str:
        try:
            return compile_snapshot(
                snapshot, Builder("asm", Options()), self._distributor, self._heed_stop
            ).text
        except CompilerBug as bug:
            raise Failure(Verdict.COMPILE_FAILED, describe(bug)) from None

    def _heed_stop(self, *_: int) -> None:
        if self._stop.is_set():
            raise Stopped

    def _analyse(self, program: Path) -> Snapshot:
        try:
            text = read_source(program).text
        except SourceError as error:
            raise Failure(Verdict.FILE_ERROR, str(error)) from None
        with self._parsing:
            self._heed_stop()
            snapshot = snapshot_of(text)
        if snapshot.program.has_errors:
            errors = [each for each in snapshot.program.diagnostics if each.rule.severity is Severity.ERROR]
            first = as_text(str(program), snapshot.program.lines, errors[:1])
            count = "an error" if len(errors) == 1 else f"{len(errors)} errors"
            raise Failure(Verdict.COMPILE_FAILED, f"the program has {count}", excerpt(first))
        return snapshot

    def _run(self, assembly: str, stdin: bytes) -> Ending:
        self._heed_stop()
        try:
            return self._ending(launch.run(assembly, stdin, capture=True, timeout=self._seconds))
        except launch.MachineError as error:
            raise Failure(Verdict.CRASHED, f"the emulator failed: {error}") from None

    def _ending(self, outcome: launch.Outcome) -> Ending:
        if outcome.timed_out:
            raise Failure(Verdict.TIMED_OUT, f"the program did not end in {self._seconds:g} s")
        if outcome.fault:
            raise Failure(Verdict.CRASHED, outcome.fault.message)
        return Ending(outcome.stdout, outcome.code)
