"""Our own compiler and emulator, which need no other tool."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from sysy_compiler.diagnostics.diagnostic import Severity
from sysy_compiler.diagnostics.dialect import Dialect
from sysy_compiler.diagnostics.lines import LineIndex
from sysy_compiler.diagnostics.message import Message, plural
from sysy_compiler.driver.incremental.build import Builder, ProgramError, compile_snapshot
from sysy_compiler.driver.incremental.snapshot import snapshot_of
from sysy_compiler.driver.options import Level, Options
from sysy_compiler.driver.workers.distributor import Distributor
from sysy_compiler.machine import launch
from sysy_compiler.machine.emulator.installation import find_unicorn
from sysy_lsp.cli.compile import Compiled
from sysy_lsp.cli.crashes import Crash, trace
from sysy_lsp.cli.exits import CallError, Exit, FileError
from sysy_lsp.cli.faults import explain
from sysy_lsp.cli.inputs import read_program
from sysy_lsp.cli.reports import as_text
from sysy_lsp.cli.suite.cases import Case
from sysy_lsp.cli.suite.excerpts import excerpt
from sysy_lsp.cli.suite.keeping import Keeper, conclude
from sysy_lsp.cli.suite.verdicts import Ending, Failure, Refusal, Result, Run, Stopped, Verdict, timed_out


class OwnCompiler:
    """Any number of threads may use it. What they compile shares the distributor's workers."""

    def __init__(
        self,
        distributor: Distributor,
        level: Level,
        seconds: float,
        stop: threading.Event,
        dialect_of: Callable[[Path], Dialect],
    ) -> None:
        try:
            find_unicorn()
        except launch.MachineError as error:
            raise CallError("cannot run the programs: {reason}", reason=error) from None
        self.shortfall: Message | None = None
        self._distributor = distributor
        self._level = level
        self._seconds = seconds
        self._stop = stop
        self._dialect_of = dialect_of

    def judge(self, keeper: Keeper | None, case: Case) -> Result:
        compiled = None
        try:
            if not case.expectation.needs_run:
                case.check_compiling(partial(self.assembly_of, case.program))
                return conclude(case, None, None, keeper)
            with _as_verdicts(case.program) as text:
                compiled = self._compile(text, case.program)
                case.check(partial(self._run, compiled))
        except Failure as failure:
            return conclude(case, failure, compiled.view.text.encode() if compiled else None, keeper)
        return conclude(case, None, compiled.view.text.encode(), keeper)

    def assembly_of(self, program: Path) -> str:
        with _as_verdicts(program) as text:
            return self._compile(text, program).view.text

    @contextmanager
    def build_checked(self, program: Path) -> Iterator[Run]:
        with _as_verdicts(program) as text:
            yield partial(self._run_checked, text, program)

    def _heed_stop(self, *_: int) -> None:
        if self._stop.is_set():
            raise Stopped

    def _compile(self, text: str, program: Path) -> Compiled:
        builder, snapshot = Builder("asm", Options(self._level)), snapshot_of(text, self._dialect_of(program))
        view = compile_snapshot(snapshot, builder, self._distributor, self._heed_stop)
        self.shortfall = view.shortfall
        return Compiled(snapshot.program, view)

    def _run(self, compiled: Compiled, stdin: bytes) -> Ending:
        outcome = launch.run(compiled.view.text, stdin, capture=True, timeout=self._seconds)
        try:
            return self._ending(outcome, Message("the program"))
        except Failure as failure:
            if outcome.fault and outcome.fault.line is not None:
                failure.line = _line_of(trace(outcome.fault, compiled))
                failure.assembly_line = outcome.fault.line + 1
            raise

    def _run_checked(self, text: str, program: Path, stdin: bytes) -> Ending:
        from sysy_lsp.cli.checked import run_checked

        crashes: list[Crash] = []
        snapshot = snapshot_of(text, self._dialect_of(program))
        outcome, report = run_checked(
            snapshot, str(program), stdin, True, self._seconds, self._distributor, crashes.append
        )
        if report is not None:
            failure = Failure(Verdict.INVALID, Message("the checked run found a fault"), excerpt(report))
            failure.line = _line_of(crashes[0]) if crashes else None
            raise failure
        return self._ending(outcome, Message("the checked program"))

    def _ending(self, outcome: launch.Outcome, subject: Message) -> Ending:
        self._heed_stop()
        if outcome.timed_out:
            raise timed_out(subject, self._seconds)
        if outcome.fault:
            floods = len(outcome.stdout) + len(outcome.stderr) > launch.MOST_CAPTURED
            raise Failure(Verdict.WRONG_OUTPUT if floods else Verdict.CRASHED, str(outcome.fault.message))
        return Ending(outcome.stdout, outcome.code)


def _line_of(crash: Crash) -> int | None:
    return next((frame.line for frame in crash.stack if frame.line), None)


@contextmanager
def _as_verdicts(program: Path) -> Iterator[str]:
    """Give the program's text. Even a fault of ours in the work on it fails only the one test."""
    text = read_program(program).text
    try:
        yield text
    except ProgramError as error:
        errors = [each for each in error.diagnostics if each.rule.severity is Severity.ERROR]
        message = plural("the program has an error", "the program has {count} errors", len(errors))
        lines = LineIndex(text)
        failure = Refusal(Verdict.COMPILE_FAILED, message, excerpt(as_text(str(program), lines, errors[:1])))
        failure.line = lines.line_of(errors[0].start) + 1
        raise failure from None
    except launch.MachineError as error:
        raise Failure(Verdict.CRASHED, Message("the emulator failed: {reason}", reason=error)) from None
    except (Failure, FileError, Stopped):
        raise
    except Exception as error:
        code, message = explain(error)
        raise Failure(Verdict.COMPILE_FAILED, message, is_our_bug=code is Exit.COMPILER_BUG) from None
