"""Put the user's compiler to one test: judge its program, explain a failure, and measure a pass."""

from collections.abc import Callable
from pathlib import Path

from sysy_compiler.diagnostics.dialect import Dialect
from sysy_compiler.diagnostics.message import Message
from sysy_compiler.machine.launch import Watch
from sysy_lsp.cli.exits import CallError
from sysy_lsp.cli.inputs import read_data
from sysy_lsp.cli.suite.cases import Case
from sysy_lsp.cli.suite.costs import Comparison
from sysy_lsp.cli.suite.emulation import Emulation
from sysy_lsp.cli.suite.foreign import ForeignCompiler
from sysy_lsp.cli.suite.keeping import Keeper, conclude
from sysy_lsp.cli.suite.tools import Job
from sysy_lsp.cli.suite.verdicts import Failure, Result, Verdict

Compare = Callable[[Case, Emulation, bytes], Comparison]
"""Measures a program that passed on this input, and ours for the same test."""
Pass = tuple[list[Message], Comparison | None]
"""Notes on a test that passed, and its cost."""


class ForeignTrial:
    def __init__(
        self,
        compiler: ForeignCompiler,
        checks_abi: bool,
        compare: Compare | None,
        keeper: Keeper | None,
        dialect_of: Callable[[Path], Dialect],
    ) -> None:
        if checks_abi and compiler.runner:
            raise CallError("--check-abi needs our machine, but its emulator, Unicorn, is not installed")
        self._compiler = compiler
        self._checks_abi = checks_abi
        self._compare = compare
        self._keeper = keeper
        self._dialect_of = dialect_of

    def __call__(self, case: Case) -> Result:
        with self._compiler.job() as job:
            try:
                notes, comparison = self._try(case, job)
            except Failure as failure:
                if failure.printed is not None:
                    from sysy_lsp.cli.suite.blame import blame_output  # It loads our own compiler.

                    seconds, stop = self._compiler.seconds, self._compiler.stop
                    blame_output(
                        case, failure, failure.printed, seconds, stop, self._dialect_of(case.program)
                    )
                return self._conclude(case, job, failure)
            return self._conclude(case, job, None)._replace(detail=tuple(notes), comparison=comparison)

    def _conclude(self, case: Case, job: Job, failure: Failure | None) -> Result:
        output = read_data(job.output) if self._keeper and job.output.is_file() else None
        return conclude(case, failure, output, self._keeper)

    def _try(self, case: Case, job: Job) -> Pass:
        if not case.expectation.needs_run:
            case.check_compiling(lambda: self._compiler.call(case.program, job))
            return [], None
        self._compiler.compile(case.program, job)
        if self._compiler.runner:
            case.check(self._compiler.runner.load(job))
            return [], None
        emulation = self._compiler.emulate(job)
        try:
            stdin = case.check(emulation)
        except Failure as failure:
            if not self._checks_abi and self._passes_on_qemu(case, job, failure):
                note = Message("it passes on QEMU, but not on our machine: {why}", why=failure.message)
                return [note], None
            emulation.explain(failure, case.stdin, Watch.ABI if self._checks_abi else Watch.USES)
            raise
        return self._examine(case, emulation, stdin)

    def _passes_on_qemu(self, case: Case, job: Job, ours: Failure) -> bool:
        """If the program fails there too, our verdict stands, unless our machine could not run it at all."""
        run = self._compiler.link_for_qemu(job)
        if run is None:
            return False
        try:
            case.check(run)
        except Failure as failure:
            if ours.verdict not in (Verdict.LINK_FAILED, Verdict.RUNNER_FAILED):
                return False
            failure.detail += (
                Message("it ran on QEMU, since our machine could not: {why}", why=ours.message),
            )
            raise
        return True

    def _examine(self, case: Case, emulation: Emulation, stdin: bytes) -> Pass:
        notes, comparison = [], None
        if self._checks_abi and (note := emulation.check_abi(stdin)):
            notes.append(note)
        if self._compare:
            try:
                comparison = self._compare(case, emulation, stdin)
            except Failure as failure:
                notes.append(Message("it could not be compared: {why}", why=failure.message))
        return notes, comparison
