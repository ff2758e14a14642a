"""One test: a program, what it reads and what it must give. Judging needs to know no more of its files."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from sysy_compiler.diagnostics.message import Message
from sysy_lsp.cli.inputs import with_line_feeds
from sysy_lsp.cli.suite.comparison import Expectation, mismatch
from sysy_lsp.cli.suite.verdicts import Ending, Failure, Refusal, Run, Verdict


class Case(NamedTuple):
    program: Path
    saved_input: bytes
    """With the line ends that its file has."""
    recorded: bytes
    """The expected output, as it was saved."""
    expectation: Expectation = Expectation.OUT_FILE

    @property
    def stdin(self) -> bytes:
        return with_line_feeds(self.saved_input)

    def mismatch(self, ending: Ending) -> Failure | None:
        if ending.complaint and self.expectation is not Expectation.OUT_FILE:
            # With no exit code to compare, a runner that gave up would pass a test that prints nothing.
            return Failure(Verdict.RUNNER_FAILED, ending.complaint)
        return mismatch(self.recorded, ending, self.expectation)

    def check_compiling(self, compile_program: Callable[[], object]) -> None:
        """For a test that runs nothing. Raise a `Failure` unless the compiler does as the test expects."""
        if self.expectation is Expectation.ACCEPTANCE:
            compile_program()
            return
        with suppress(Refusal):
            compile_program()
            why = Message("the opening comment holds `Error`, but the compiler accepted the program")
            raise Failure(Verdict.NOT_REFUSED, why)

    def check(self, run: Run) -> bytes:
        """Give the input on which the run is right, or raise a `Failure`."""
        stdin = self.stdin
        ending = run(stdin)
        failure = self.mismatch(ending)
        if failure is None:
            return stdin
        if self.saved_input != stdin:
            with suppress(Failure):  # the .out may come from a run that read each CR with getch
                if self.mismatch(run(self.saved_input)) is None:
                    return self.saved_input
        if ending.complaint:
            raise Failure(Verdict.RUNNER_FAILED, ending.complaint, ending.said)
        if ending.said:
            failure.detail += (Message("standard error:"), ending.said)
        if self.expectation is not Expectation.WORDS:  # There, the first byte that differs may be a blank.
            failure.printed = ending.stdout
        raise failure
