"""What a worker is asked, and what it answers."""

from __future__ import annotations

import os
from typing import TYPE_CHECKING, NamedTuple

from sysy_compiler.diagnostics.bugs import CompilerBug
from sysy_compiler.driver.options import Options
from sysy_compiler.driver.output import Output

if TYPE_CHECKING:
    from sysy_compiler.summaries.unit import Unit

Result = Output | CompilerBug
TaskKey = tuple[bytes, Options, str]

GREETING = b"sysy worker\n"
"""The line before a worker's first frame. Python's start-up hooks may have printed others."""
ANNOUNCEMENT = b"sysy pass: "


class Task(NamedTuple):
    """Compile one function as far as one stage."""

    unit: Unit
    options: Options
    stage: str
    announces: bool = False
    """Name each pass on standard error, so that if the process dies, the last name says where."""

    @property
    def key(self) -> TaskKey:
        return self.unit.key, self.options, self.stage

    @property
    def weight(self) -> int:
        """The amount of work, in tuples."""
        return len(self.unit.function.quads) + sum(len(function.quads) for function in self.unit.imports)

    def failure(self, detail: str, stage: str = "") -> CompilerBug:
        return CompilerBug(self.unit.function.key, stage or self.stage, detail)

    def perform(self) -> Result:
        """Compile in this process, which loads LLVM."""
        from sysy_compiler.driver.runner import compile_unit

        try:
            return compile_unit(self.unit, self.options, self.stage, self._announce)
        except CompilerBug as bug:
            return bug

    def _announce(self, name: str) -> None:
        if self.announces:
            os.write(2, b"\n%s%s\n" % (ANNOUNCEMENT, name.encode()))


def needs_workers(stage: str) -> bool:
    if stage == "asm":  # the usual case leaves loading the passes to the workers
        return True
    from sysy_compiler.driver.table import LOCAL_VIEWS

    return stage != "ast" and stage not in LOCAL_VIEWS
