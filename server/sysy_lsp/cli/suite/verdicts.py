"""What can come of one test."""

from collections.abc import Callable
from enum import Enum
from pathlib import Path
from typing import NamedTuple

from sysy_compiler.diagnostics.message import Message
from sysy_lsp.cli.suite.costs import Comparison
from sysy_lsp.cli.suite.excerpts import around_difference


class Verdict(Enum):
    """The values are public: they stand in the JSON report."""

    PASSED = "passed"
    BLESSED = "blessed"
    WRONG_OUTPUT = "wrong-output"
    COMPILE_FAILED = "compile-failed"
    NOT_REFUSED = "not-refused"
    LINK_FAILED = "link-failed"
    CRASHED = "crashed"
    TIMED_OUT = "timed-out"
    BROKE_ABI = "broke-abi"
    RUNNER_FAILED = "runner-failed"
    INVALID = "invalid"
    MISSING_OUT = "missing-out"
    FILE_ERROR = "file-error"

    @property
    def is_failure(self) -> bool:
        return self not in (Verdict.PASSED, Verdict.BLESSED)

    @property
    def words(self) -> Message:
        return _WORDS[self]


_WORDS = {
    Verdict.PASSED: Message("passed"),
    Verdict.BLESSED: Message("blessed"),
    Verdict.WRONG_OUTPUT: Message("wrong output"),
    Verdict.COMPILE_FAILED: Message("compile failed"),
    Verdict.NOT_REFUSED: Message("not refused"),
    Verdict.LINK_FAILED: Message("link failed"),
    Verdict.CRASHED: Message("crashed"),
    Verdict.TIMED_OUT: Message("timed out"),
    Verdict.BROKE_ABI: Message("broke the ABI"),
    Verdict.RUNNER_FAILED: Message("runner failed"),
    Verdict.INVALID: Message("invalid"),
    Verdict.MISSING_OUT: Message("missing .out"),
    Verdict.FILE_ERROR: Message("file error"),
}


class Ending(NamedTuple):
    """A run that came to its own end."""

    stdout: bytes
    code: int
    said: str = ""
    """An excerpt of a runner's standard error."""
    complaint: Message | None = None
    """How the runner ended, if it seems to have given up. That counts only if the result is wrong."""


Run = Callable[[bytes], Ending]
"""Runs one built program on an input."""


class Result(NamedTuple):
    file: str
    verdict: Verdict
    message: Message | str = ""
    """One line."""
    detail: tuple[Message | str, ...] = ()
    """Each part starts a line. Plain text is what a program or a tool wrote."""
    is_our_bug: bool = False
    line: int | None = None
    """Of the program, from 1."""
    assembly_line: int | None = None
    """Of the compiler's output, from 1."""
    outputs: tuple[str, str] | None = None
    """The expected and the actual output, around their first difference."""
    assembly: Path | None = None
    """Where `--keep` saved the compiler's output."""
    compiler: str | None = None
    repeat: str | None = None
    """A command line."""
    comparison: Comparison | None = None


class Failure(Exception):
    """Ends one test."""

    def __init__(
        self,
        verdict: Verdict,
        message: Message | str,
        *detail: Message | str,
        is_our_bug: bool = False,
        cause: object = None,
    ) -> None:
        super().__init__(message)
        self.verdict = verdict
        self.message = message
        self.detail = detail
        self.is_our_bug = is_our_bug
        self.kind = verdict, cause
        """Equal for two failures of the same sort. `cause` may be an exit code or a rule, but not a place."""
        # Whoever learns one of these fills it in. Lines start at 1.
        self.line: int | None = None
        self.assembly_line: int | None = None
        self.expected: bytes | None = None
        self.actual: bytes | None = None
        self.printed: bytes | None = None
        """The very bytes of a wrong output, without the exit code."""

    def as_result(self, program: Path) -> Result:
        outputs = None
        if self.expected is not None and self.actual is not None:
            outputs = around_difference(self.expected, self.actual)
        found = self.is_our_bug, self.line, self.assembly_line, outputs
        return Result(str(program), self.verdict, self.message, self.detail, *found)


class Refusal(Failure):
    """The compiler reported an error in the program. A compiler that crashes or hangs has not refused it."""


def timed_out(who: Message, seconds: float, said: str = "") -> Failure:
    message = Message("{who} did not end in {seconds:g} s", who=who, seconds=seconds)
    return Failure(Verdict.TIMED_OUT, message, said, cause=who)


class Stopped(Exception):
    """The whole run is ending, so this test gets no verdict."""
