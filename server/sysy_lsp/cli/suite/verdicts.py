"""What can come of one test."""

from enum import Enum
from typing import NamedTuple

from sysy_compiler.diagnostics.message import Message


class Verdict(Enum):
    """The values are public: they stand in the JSON report."""

    PASSED = "passed"
    BLESSED = "blessed"
    WRONG_OUTPUT = "wrong-output"
    COMPILE_FAILED = "compile-failed"
    LINK_FAILED = "link-failed"
    CRASHED = "crashed"
    TIMED_OUT = "timed-out"
    INVALID = "invalid"
    MISSING_OUT = "missing-out"
    FILE_ERROR = "file-error"

    @property
    def is_failure(self) -> bool:
        return self not in (Verdict.PASSED, Verdict.BLESSED)


class Ending(NamedTuple):
    """A run that came to its own end."""

    stdout: bytes
    code: int
    said: str = ""
    """An excerpt of a runner's standard error."""


class Result(NamedTuple):
    file: str
    verdict: Verdict
    message: Message | str = ""
    """One line."""
    detail: tuple[Message | str, ...] = ()
    """Each part starts a line. Plain text is what a program or a tool wrote."""
    is_our_bug: bool = False


class Failure(Exception):
    """Ends one test."""

    def __init__(
        self, verdict: Verdict, message: Message | str, *detail: Message | str, is_our_bug: bool = False
    ) -> None:
        super().__init__(message)
        self.verdict = verdict
        self.message = message
        self.detail = detail
        self.is_our_bug = is_our_bug


def timed_out(who: Message, seconds: float, said: str = "") -> Failure:
    message = Message("{who} did not end in {seconds:g} s", who=who, seconds=seconds)
    return Failure(Verdict.TIMED_OUT, message, said)


class Stopped(Exception):
    """The whole run is ending, so this test gets no verdict."""
