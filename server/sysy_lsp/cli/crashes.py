"""Where a run went wrong, in the terms of the source: as text, and as the data of `--fault-report`."""

import json
from itertools import groupby
from typing import NamedTuple

from sysy_compiler.diagnostics.lines import LineIndex
from sysy_compiler.diagnostics.message import Message
from sysy_compiler.diagnostics.render import visible
from sysy_compiler.machine.findings import Fault
from sysy_lsp.cli.compile import Compiled


class Frame(NamedTuple):
    """Either part is None if it is not known."""

    function: str | None
    line: int | None
    """From 1."""


class Crash(NamedTuple):
    message: Message | str
    stack: list[Frame]
    """The place of the fault, then the calls that led there."""
    is_cut: bool
    """More calls lie beyond the last frame."""
    code: str | None = None
    """Of the check that failed, in a checked run, or of the rule that a watched run broke."""
    note: Message | None = None
    has_run: bool = True
    """False if the place is only a line of text that was refused."""


def places_of(compiled: Compiled) -> list[tuple[str, int | None]]:
    """For each line of the assembly, its function and its source line.

    What has no line of its own, such as saving registers, takes the first line of its function.
    """
    program, places = compiled.program, []
    function, first = "", None
    for row, line in zip(compiled.view.text.split("\n"), compiled.view.lines, strict=False):
        if row.endswith(":") and row[0] not in ". #":
            function = row[:-1].removesuffix(".sy")
            item = program.by_key.get(function)
            tree = item.checked.parsed.tree if item else None
            first = program.lines.line_of(item.start + tree.start) if item and tree else None
        places.append((function, first if line is None else line))
    return places


def functions_by_line(compiled: Compiled) -> dict[int, set[str]]:
    """The functions that are written on each source line, from zero."""
    from sysy_compiler.syntax.tree import FunctionDefinition

    program = compiled.program
    written_on: dict[int, set[str]] = {}
    for item in program.items:
        if isinstance(tree := item.checked.parsed.tree, FunctionDefinition):
            first, last = (program.lines.line_of(item.start + at) for at in (tree.start, tree.end))
            for line in range(first, last + 1):
                written_on.setdefault(line, set()).add(item.key)
    return written_on


def trace(fault: Fault, compiled: Compiled) -> Crash:
    """An inlined call gets a frame, as if it had been made."""
    rows = [] if fault.line is None else [fault.line, *fault.callers]
    if rows and fault.functions[0].startswith(
        "sysy."
    ):  # A fill or a copy belongs to the call that led there.
        del rows[0]
    if not rows:
        return Crash(fault.message, [], True)
    places, written_on, own_lines = places_of(compiled), functions_by_line(compiled), compiled.view.lines
    inlined_at = {
        start + row: calls for _, start, piece in compiled.view.shares() for row, calls in piece.callers
    }
    stack = []
    for depth, row in enumerate(rows):
        holder, line = places[row]
        # Only the making of a frame belongs to the function's first line. Other code that has no line
        # was merged from several.
        if depth or fault.cause != "stack-overflow":
            line = own_lines[row]
        if line is None:
            stack.append(Frame(holder if holder in compiled.program.by_key else None, None))
            continue
        for each in line, *inlined_at.get(row, ()):
            names = written_on.get(each, set())
            stack.append(Frame(min(names) if len(names) == 1 else None, each + 1))
    return Crash(fault.message, stack, fault.is_cut)


def crash_as_text(crash: Crash, name: str, source: LineIndex) -> str:
    from sysy_compiler.driver.incremental.joiner import one_line

    line = crash.stack[0].line if crash.stack else None
    if line:
        quoted = one_line(source.line_text(line - 1).strip())
        rows = [f"{visible(name)}:{line}: error: {crash.message}", f"{line:>4} | {quoted}"]
    else:
        rows = [f"{visible(name)}: error: {crash.message}"]
    if crash.note:
        rows.append(f"  {crash.note}")
    for frame, times in _runs(crash) if crash.has_run else ():
        rows.append(f"  {visible(str(_describe(frame, times)))}")
    if crash.stack and crash.is_cut:
        rows.append(str(Message("  and more calls")))
    return "\n".join([*rows, ""])


def _describe(frame: Frame, times: int) -> Message:
    name = frame.function or Message("a function")
    if frame.line:
        place = Message("in {name}, line {line}", name=name, line=frame.line)
    else:
        place = Message("in {name}", name=name)
    return Message("{place} ({count} times)", place=place, count=times) if times > 1 else place


def crash_as_json(crash: Crash) -> str:
    stack = [{**frame._asdict(), "times": times} for frame, times in _runs(crash)]
    report = {"message": str(crash.message), "code": crash.code, "stack": stack, "cut": crash.is_cut}
    return json.dumps(report) + "\n"


def _runs(crash: Crash) -> list[tuple[Frame, int]]:
    """A recursion repeats one frame, which is given once with its number."""
    return [(frame, len(list(run))) for frame, run in groupby(crash.stack)]
