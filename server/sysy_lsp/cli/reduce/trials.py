"""The test of a candidate: it is valid, and the user's compiler fails on it as on the original."""

import time
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from sysy_lsp.cli.exits import writing
from sysy_lsp.cli.reduce.reference import Reference
from sysy_lsp.cli.suite.comparison import as_out_file, mismatch
from sysy_lsp.cli.suite.judge import Build
from sysy_lsp.cli.suite.verdicts import Ending, Failure


class Example(NamedTuple):
    text: str
    expected: Ending
    failure: Failure | None
    """None if the compiler gets it right."""


class Trials:
    def __init__(
        self, reference: Reference, build: Build, path: Path, encode: Callable[[str], bytes], seconds: float
    ) -> None:
        """Each candidate is saved at `path`, in the original's encoding."""
        self.count = 0
        self._reference = reference
        self._build = build
        self._path = path
        self._encode = encode
        self._seconds = seconds

    def judge(self, text: str) -> Example | None:
        """None if the program is not valid."""
        self.count += 1
        started = time.monotonic()
        if (expected := self._reference.run(text, self._seconds)) is None:
            return None
        # Many candidates never end. One that takes much longer than those before it is no simpler.
        self._seconds = min(self._seconds, max(1 + 3 * (time.monotonic() - started), self._seconds / 2))
        with writing(self._path):
            self._path.write_bytes(self._encode(text))
        try:
            with self._build(self._path) as run:
                return Example(text, expected, mismatch(as_out_file(expected), run(self._reference.stdin)))
        except Failure as failure:
            return Example(text, expected, failure)

    def repeats(self, failure: Failure, text: str) -> Example | None:
        """The example, if `text` shows the same failure."""
        example = self.judge(text) if self._reference.is_well_formed(text) else None
        if example and example.failure and example.failure.kind == failure.kind:
            return example
        return None
