"""The verdict on one program."""

import os
import threading
from collections.abc import Callable
from contextlib import AbstractContextManager, suppress
from pathlib import Path

from sysy_compiler.diagnostics.message import Message
from sysy_compiler.driver.atomic import replace_file
from sysy_lsp.cli.exits import FileError, writing
from sysy_lsp.cli.inputs import as_utf8, with_line_feeds
from sysy_lsp.cli.suite.comparison import as_out_file, mismatch
from sysy_lsp.cli.suite.files import read_beside, require_ordinary
from sysy_lsp.cli.suite.verdicts import Ending, Failure, Result, Verdict

Run = Callable[[bytes], Ending]
"""Runs one built program on an input."""
Build = Callable[[Path], AbstractContextManager[Run]]


class Judge:
    def __init__(self, build: Build, validate: Build | None, bless: Build | None) -> None:
        """`validate` builds what must run without a fault first, and `bless` what gives a missing `.out`."""
        self._build = build
        self._validate = validate
        self._bless = bless
        self._writing = threading.Lock()

    def __call__(self, program: Path) -> Result:
        try:
            return self._judge(program)
        except Failure as failure:
            return Result(str(program), failure.verdict, failure.message, failure.detail, failure.is_our_bug)
        except FileError as error:
            return Result(str(program), Verdict.FILE_ERROR, error.message)

    def stop_writing(self) -> None:
        """Wait for a file that is being written, and let no other begin: the process is about to end."""
        self._writing.acquire()

    def _judge(self, program: Path) -> Result:
        require_ordinary(program)
        saved_input = as_utf8(read_beside(program, ".in") or b"", Message("the .in file"))
        recorded = read_beside(program, ".out")
        stdin, out = with_line_feeds(saved_input), program.with_suffix(".out")
        if recorded is None and self._bless:
            with self._bless(program) as run:
                if self._write(out, as_out_file(run(stdin))):
                    return Result(str(program), Verdict.BLESSED, Message("wrote {name}", name=out.name))
            recorded = read_beside(program, ".out")
        elif self._validate:
            with self._validate(program) as run:
                run(stdin)
        if recorded is None:
            why = Message("there is no {name}; --bless writes it", name=out.name)
            raise Failure(Verdict.MISSING_OUT, why)
        with self._build(program) as run:
            ending = run(stdin)
            failure = mismatch(recorded, ending)
            if failure and saved_input != stdin:
                with suppress(Failure):  # the .out may come from a run that read each CR with getch
                    failure = mismatch(recorded, run(saved_input)) and failure
        if failure:
            if ending.said:
                failure.detail += (Message("standard error:"), ending.said)
            raise failure
        return Result(str(program), Verdict.PASSED)

    def _write(self, out: Path, data: bytes) -> bool:
        """False if it has appeared meanwhile, from the user or from a program of the same stem."""
        with self._writing:
            if os.path.lexists(out):
                return False
            with writing(out):
                replace_file(out, data)
        return True
