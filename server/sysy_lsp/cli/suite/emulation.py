"""Run a compiler's output on our own machine: plainly, under watch, or counting its instructions."""

import threading

from sysy_compiler.diagnostics.message import Message
from sysy_compiler.machine.assembler.hints import other_target
from sysy_compiler.machine.findings import Finding, Rejection, Violation
from sysy_compiler.machine.launch import MOST_CAPTURED, Machine, MachineError, Outcome, Watch
from sysy_compiler.machine.wording import headline
from sysy_compiler.target.machines import Target
from sysy_lsp.cli.findings import finding_as_text
from sysy_lsp.cli.suite.excerpts import excerpt
from sysy_lsp.cli.suite.verdicts import Ending, Failure, Stopped, Verdict, timed_out

_PATIENCE_SECONDS = 10.0
"""How long to watch a program that is already known not to end in time."""


class Emulation:
    """One program. Calling it is a plain run."""

    def __init__(
        self, assembly: str, name: str, target: Target, seconds: float, stop: threading.Event
    ) -> None:
        """`name` is what reports call the assembly's file."""
        self.assembly = assembly
        self.target = target
        self._name = name
        self._seconds = seconds
        self._stop = stop

    def __call__(self, stdin: bytes) -> Ending:
        outcome = self._completed(self._run(stdin, self._seconds))
        return Ending(outcome.stdout, outcome.code)

    def profile(self, stdin: bytes) -> dict[int, int]:
        """How often each line ran."""
        return self._completed(self._run(stdin, self._seconds, profile=True)).counts

    def name_of(self, symbol: str) -> str:
        """What the user calls a function of the assembly."""
        return symbol

    def check_abi(self, stdin: bytes) -> Message | None:
        """Watch a run that passed. Give a note if it could not be watched to its end."""
        outcome = self._run(stdin, self._seconds, Watch.ABI)
        if outcome.timed_out:
            return Message("the ABI was checked only for the first {seconds:g} s", seconds=self._seconds)
        self._completed(outcome)
        return None

    def explain(self, failure: Failure, stdin: bytes, watch: Watch) -> None:
        """Repeat a failed run under watch, and add to the failure the first rule that it broke."""
        if failure.verdict not in (Verdict.WRONG_OUTPUT, Verdict.CRASHED, Verdict.TIMED_OUT):
            return
        if hint := other_target(self.assembly, self.target):  # RV32 code also assembles for RV64.
            failure.message = Message("{cause}; {hint}", cause=failure.message, hint=hint)
        is_endless = failure.verdict is Verdict.TIMED_OUT
        seconds = min(self._seconds, _PATIENCE_SECONDS) if is_endless else self._seconds
        try:
            watched = self._run(stdin, seconds, watch)
        except Failure as trouble:
            failure.detail += (Message("it could not be watched: {reason}", reason=trouble.message),)
            return
        if watched.violation:
            report, failure.assembly_line = self._report(watched.violation)
            failure.detail += (Message("under watch, it first breaks this rule:"), report)
        elif failure.verdict is Verdict.CRASHED and not failure.detail and watched.fault:
            # A plain run does not know where a stray jump came from.
            report, failure.assembly_line = self._report(watched.fault)
            failure.detail = (report,) if failure.assembly_line else ()

    def _run(self, stdin: bytes, seconds: float, watch: Watch = Watch.OFF, profile: bool = False) -> Outcome:
        try:
            with Machine(self._stop) as machine:
                outcome = machine.run(self.assembly, stdin, True, seconds, profile, self.target, watch)
        except MachineError as error:
            why = Message("the emulator failed: {reason}", reason=error)
            raise Failure(Verdict.RUNNER_FAILED, why) from None
        if self._stop.is_set():
            raise Stopped
        return outcome

    def _completed(self, outcome: Outcome) -> Outcome:
        if outcome.timed_out:
            raise timed_out(Message("the program"), self._seconds)
        if (finding := outcome.finding) is None:
            return outcome
        cause: object
        if isinstance(finding, Rejection):
            verdict, cause = Verdict.LINK_FAILED, finding.message.template
        elif isinstance(finding, Violation):
            verdict, cause = Verdict.BROKE_ABI, finding.rule
        elif len(outcome.stdout) + len(outcome.stderr) > MOST_CAPTURED:
            raise Failure(Verdict.WRONG_OUTPUT, finding.message)
        else:
            verdict, cause = Verdict.CRASHED, finding.cause
        failure = Failure(verdict, headline(finding), cause=cause)
        report, failure.assembly_line = self._report(finding)
        failure.detail = (report,) if finding.line is not None else ()
        raise failure

    def _report(self, finding: Finding) -> tuple[str, int | None]:
        """The words, and the line of the compiler's output that they point to."""
        line = None if finding.line is None else finding.line + 1
        return excerpt(finding_as_text(finding, self._name, self.assembly)), line
