"""For wrong output, find the source line that should have printed the first wrong byte.

Our own compiler's code runs twice. The first run shows that it prints what is expected, and where the
other program's output parts from it. The second is stopped in the call that prints that byte.
"""

import threading
from contextlib import suppress
from itertools import groupby, zip_longest
from pathlib import Path

from sysy_compiler.diagnostics.bugs import CompilerBug
from sysy_compiler.diagnostics.dialect import Dialect
from sysy_compiler.diagnostics.message import Message, plural
from sysy_compiler.driver.incremental.build import Builder, ProgramError, compile_snapshot
from sysy_compiler.driver.incremental.joiner import one_line
from sysy_compiler.driver.incremental.snapshot import snapshot_of
from sysy_compiler.driver.options import Level, Options
from sysy_compiler.driver.workers.distributor import Distributor
from sysy_compiler.machine.launch import Machine, MachineError
from sysy_lsp.cli.compile import Compiled
from sysy_lsp.cli.crashes import Crash, trace
from sysy_lsp.cli.exits import FileError
from sysy_lsp.cli.inputs import read_program
from sysy_lsp.cli.suite.cases import Case
from sysy_lsp.cli.suite.verdicts import Ending, Failure

_BLANKS = b" \t\r\n"


def blame_output(
    case: Case,
    failure: Failure,
    printed: bytes,
    seconds: float,
    stop: threading.Event,
    dialect: Dialect = Dialect.SYSY,
) -> None:
    """Add the line and its calls to the failure, unless our own runs cannot show them for certain."""
    with suppress(FileError, ProgramError, CompilerBug, MachineError):
        compiled = _compile(case.program, dialect)
        with Machine(stop) as machine:
            ours = machine.run(compiled.view.text, case.stdin, capture=True, timeout=seconds)
        if ours.timed_out or ours.finding or case.mismatch(Ending(ours.stdout, ours.code)):
            return
        offset = first_wrong_byte(ours.stdout, printed)
        place = None if offset is None else find_printer(compiled, case.stdin, offset, seconds, stop)
        if place and (line := place.stack[0].line):
            failure.line = line
            failure.detail += tuple(_describe(place, line, compiled.program.lines.line_text(line - 1)))


def _compile(program: Path, dialect: Dialect) -> Compiled:
    """At this level no call is inlined, merged or turned into a jump."""
    snapshot = snapshot_of(read_program(program).text, dialect)
    with Distributor(1) as distributor:
        view = compile_snapshot(snapshot, Builder("asm", Options(Level.OG)), distributor)
    return Compiled(snapshot.program, view)


def first_wrong_byte(right: bytes, wrong: bytes) -> int | None:
    """An offset in `right`, unless `wrong` only goes on after it. Blanks that end a line do not count."""
    start = 0
    for ours, theirs in zip_longest(right.rstrip(_BLANKS).split(b"\n"), wrong.split(b"\n"), fillvalue=b""):
        if ours.rstrip(_BLANKS) != theirs.rstrip(_BLANKS):
            offset = start + next(at for at, (a, b) in enumerate(zip_longest(ours, theirs)) if a != b)
            return offset if offset < len(right) and start < len(right.rstrip(_BLANKS)) else None
        start += len(ours) + 1
    return None


def find_printer(
    compiled: Compiled, stdin: bytes, offset: int, seconds: float, stop: threading.Event
) -> Crash | None:
    """The call that prints the byte at `offset`, and the calls that led there."""
    with Machine(stop) as machine:
        fault = machine.run(compiled.view.text, stdin, capture=True, timeout=seconds, stop_at=offset).fault
    if fault is None or fault.cause != "output-reached" or fault.line is None:
        return None
    return trace(fault, compiled)


def _describe(place: Crash, line: int, text: str) -> list[Message | str]:
    rows: list[Message | str] = [
        Message("the first byte that differs should have been printed by line {line}:", line=line),
        f"{line:>4} | {one_line(text.strip())}",
    ]
    for (name, at), repeats in groupby(place.stack):
        times, frame = len(list(repeats)), {"name": name or Message("a function"), "line": at or "?"}
        rows.append(
            plural("  in {name}, line {line}", "  in {name}, line {line} ({count} times)", times, **frame)
        )
    if place.is_cut:
        rows.append(Message("  and more calls"))
    return rows
