"""The verdicts on one program: one for each compiler."""

import os
import threading
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from pathlib import Path

from sysy_compiler.diagnostics.message import Message
from sysy_compiler.driver.atomic import replace_file
from sysy_lsp.cli.exits import FileError, writing
from sysy_lsp.cli.inputs import with_line_feeds
from sysy_lsp.cli.suite.cases import Case
from sysy_lsp.cli.suite.comparison import Expectation
from sysy_lsp.cli.suite.files import require_ordinary
from sysy_lsp.cli.suite.layouts import CaseReader, companions_of, read_input
from sysy_lsp.cli.suite.verdicts import Failure, Result, Run, Verdict

Build = Callable[[Path], AbstractContextManager[Run]]
Trial = Callable[[Case], Result]
"""Puts one compiler to a test. It may also give its verdict by raising a `Failure`."""


class Judge:
    def __init__(self, trials: Sequence[Trial], validate: Build | None, bless: Build | None) -> None:
        """`validate` builds what must run without a fault first, and `bless` what gives a missing `.out`."""
        self._trials = trials
        self._validate = validate
        self._bless = bless
        self._reader = CaseReader()
        self._writing = threading.Lock()

    def __call__(self, program: Path) -> list[Result]:
        try:
            case = self._open(program)
        except (Failure, FileError) as error:
            return [_failed(program, error)] * len(self._trials)
        if case is None:
            wrote = Message("wrote {name}", name=companions_of(program).outputs[0].name)
            return [Result(str(program), Verdict.BLESSED, wrote)]
        return [_attempt(trial, case) for trial in self._trials]

    def stop_writing(self) -> None:
        """Wait for a file that is being written, and let no other begin: the process is about to end."""
        self._writing.acquire()

    def _open(self, program: Path) -> Case | None:
        """None if the program has just been blessed, which leaves nothing to test."""
        require_ordinary(program)
        case, companions = self._reader.read(program), companions_of(program)
        stdin, out = case.stdin if case else with_line_feeds(read_input(program)), companions.outputs[0]
        if self._bless and (case is None or case.expectation is Expectation.ACCEPTANCE):
            with self._bless(program) as run:
                if self._write(out, companions.expectation.record(run(stdin))):
                    return None
            case = self._reader.read(program)
        elif self._validate and (case is None or case.expectation.needs_run):
            with self._validate(program) as run:
                run(stdin)
        if case is None:
            why = Message("there is no {name}; --bless writes it", name=out.name)
            raise Failure(Verdict.MISSING_OUT, why)
        return case

    def _write(self, out: Path, data: bytes) -> bool:
        """False if it has appeared meanwhile, from the user or from a program of the same stem."""
        with self._writing:
            if os.path.lexists(out):
                return False
            with writing(out):
                replace_file(out, data)
        return True


def _attempt(trial: Trial, case: Case) -> Result:
    try:
        return trial(case)
    except (Failure, FileError) as error:
        return _failed(case.program, error)


def _failed(program: Path, error: Failure | FileError) -> Result:
    if isinstance(error, FileError):
        return Result(str(program), Verdict.FILE_ERROR, error.message)
    return error.as_result(program)
