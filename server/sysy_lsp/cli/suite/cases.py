"""One test: a program, what it reads and what it must give. Judging needs to know no more of its files."""

from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from sysy_compiler.diagnostics.message import Message
from sysy_lsp.cli.inputs import with_line_feeds
from sysy_lsp.cli.suite.comparison import mismatch
from sysy_lsp.cli.suite.verdicts import Failure, Run, Verdict


class Case(NamedTuple):
    program: Path
    saved_input: bytes
    """With the line ends that its file has."""
    recorded: bytes
    """The contents of the `.out` file."""

    @property
    def stdin(self) -> bytes:
        return with_line_feeds(self.saved_input)

    def check(self, run: Run) -> bytes:
        """Give the input on which the run is right, or raise a `Failure`."""
        stdin = self.stdin
        ending = run(stdin)
        failure = mismatch(self.recorded, ending)
        if failure is None:
            return stdin
        if self.saved_input != stdin:
            with suppress(Failure):  # the .out may come from a run that read each CR with getch
                if mismatch(self.recorded, run(self.saved_input)) is None:
                    return self.saved_input
        if ending.complaint:
            raise Failure(Verdict.RUNNER_FAILED, ending.complaint, ending.said)
        if ending.said:
            failure.detail += (Message("standard error:"), ending.said)
        failure.printed = ending.stdout
        raise failure
