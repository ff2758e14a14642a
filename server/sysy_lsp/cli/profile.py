"""`--profile`."""

import json
import os
from argparse import Namespace
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import NamedTuple

from sysy_compiler.diagnostics.lines import LineIndex
from sysy_compiler.diagnostics.message import Message, plural
from sysy_compiler.diagnostics.render import width_of
from sysy_compiler.machine.launch import Machine
from sysy_lsp.cli.compile import Compiled, compile_program
from sysy_lsp.cli.crashes import functions_by_line, places_of
from sysy_lsp.cli.destination import write_destination
from sysy_lsp.cli.exits import Exit
from sysy_lsp.cli.foreign import Foreign, ForeignRun, read_foreign
from sysy_lsp.cli.inputs import read_program
from sysy_lsp.cli.run import explain_ending
from sysy_lsp.cli.running import read_input, report_destination, running

_MOST_ROWS = 20


class Profile(NamedTuple):
    """Each list is hottest first. Lines start at 1."""

    total: int
    functions: list[tuple[str, int]]
    lines: list[tuple[int, int]]
    assembly: list[tuple[int, int]]


def run(arguments: Namespace) -> int:
    if code := read_foreign(arguments):
        return code if isinstance(code, Exit) else _profile_foreign(code, arguments)
    text, stdin = read_program(Path(arguments.files[0])).text, read_input(arguments.input)
    report = _Report(arguments)
    with Machine() as machine:
        compiled = compile_program(text, arguments)
        if isinstance(compiled, Exit):
            return compiled

        def write() -> None:
            report.write(_add_up(machine.counts, compiled), compiled.program.lines)

        with report.measuring(machine, write), running():
            outcome = machine.run(compiled.view.text, stdin, timeout=arguments.timeout, profile=True)
    explain_ending(outcome, arguments, compiled)
    write()
    return outcome.code if outcome.fault or outcome.timed_out else Exit.SUCCESS


def _profile_foreign(code: Foreign, arguments: Namespace) -> int:
    stdin, report = read_input(arguments.input), _Report(arguments)
    with Machine() as machine:
        foreign = ForeignRun(code, machine, arguments)

        def write() -> None:
            report.write(_add_up_foreign(machine.counts, machine.functions, code), LineIndex(code.text))

        with report.measuring(machine, write):
            outcome = foreign.run(stdin, profile=True)
    exit_code = foreign.explain(outcome)
    if not outcome.rejection:
        write()
    return exit_code if outcome.finding or outcome.timed_out else Exit.SUCCESS


class _Report:
    """Where a profile goes, and in which form. Making one refuses a bad name before the run."""

    def __init__(self, arguments: Namespace) -> None:
        self._is_json = arguments.output_format == "json"
        self._destination = report_destination(arguments, arguments.output)
        report_destination(arguments, arguments.fault_report)

    @contextmanager
    def measuring(self, machine: Machine, write: Callable[[], None]) -> Iterator[None]:
        """Keep JSON apart from the program's output, and at Ctrl-C report the run so far."""
        try:
            with _output_aside() if self._is_json and not self._destination else nullcontext():
                yield
        except KeyboardInterrupt:
            if machine.counts:
                write()
            raise

    def write(self, profile: Profile, source: LineIndex) -> None:
        write_destination(
            self._destination, _as_json(profile) if self._is_json else _as_text(profile, source)
        )


@contextmanager
def _output_aside() -> Iterator[None]:
    """Send what the program prints to standard error."""
    kept = os.dup(1)
    os.dup2(2, 1)
    try:
        yield
    finally:
        os.dup2(kept, 1)
        os.close(kept)


def _add_up(counts: dict[int, int], compiled: Compiled) -> Profile:
    """Inlined code counts for the function that it was written in.

    Moved code may run when its line does not, so it counts for the line only if other code of that line ran.
    """
    moved = compiled.view.moved()
    ran = {
        line for number, line in enumerate(compiled.view.lines) if counts.get(number) and number not in moved
    }
    written_in = functions_by_line(compiled)
    functions: Counter[str] = Counter()
    lines: Counter[int] = Counter()
    for number, (holder, source) in enumerate(places_of(compiled)):
        if count := counts.get(number):
            owners = set() if source is None else written_in.get(source, set())
            functions[min(owners) if len(owners) == 1 else holder] += count
            if source is not None and (number not in moved or source in ran):
                lines[source + 1] += count
    assembly = Counter({number + 1: counts[number] for number in sorted(counts)})
    return Profile(assembly.total(), functions.most_common(), lines.most_common(), assembly.most_common())


def _add_up_foreign(counts: dict[int, int], holders: dict[int, str], code: Foreign) -> Profile:
    """Unless the source is LLVM IR, it is the assembly, and both lists of lines are the same."""
    names = code.translation.names if code.translation else {}
    functions: Counter[str] = Counter()
    lines: Counter[int] = Counter()
    for number in sorted(counts):
        holder = holders.get(number) or "?"
        functions[names.get(holder, holder)] += counts[number]
        if line := code.translation.lines[number] if code.translation else number + 1:
            lines[line] += counts[number]
    assembly = Counter({number + 1: counts[number] for number in sorted(counts)})
    return Profile(assembly.total(), functions.most_common(), lines.most_common(), assembly.most_common())


def _as_json(profile: Profile) -> str:
    report = {
        "total": profile.total,
        "functions": [{"name": name, "count": count} for name, count in profile.functions],
        "lines": [{"line": line, "count": count} for line, count in profile.lines],
        "assembly": [{"line": line, "count": count} for line, count in profile.assembly],
    }
    return json.dumps(report) + "\n"


def _as_text(profile: Profile, source: LineIndex) -> str:
    from sysy_compiler.driver.incremental.joiner import one_line

    counts, shares = str(Message("instructions")), str(Message("share"))
    width = max(len(f"{profile.total:,}"), width_of(counts))
    headings = " " * (width - width_of(counts)) + counts + " " * (8 - width_of(shares)) + shares

    def table(heading: Message, rows: list[tuple[str, int]], length: int) -> str:
        parts = [f"\n{headings}  {heading}\n"]
        parts += [f"{count:>{width},}  {count / profile.total:6.1%}  {what}\n" for what, count in rows]
        if length > len(rows):
            rest = Message("and {count:,} more; --output-format json lists all", count=length - len(rows))
            parts.append(f"{rest}\n")
        return "".join(parts)

    lines = [
        (f"{line:>4} | {one_line(source.line_text(line - 1).strip())}", count)
        for line, count in profile.lines[:_MOST_ROWS]
    ]
    executed = plural("{count:,} instruction executed", "{count:,} instructions executed", profile.total)
    return (
        f"\n{executed}\n"
        + table(Message("function"), profile.functions[:_MOST_ROWS], len(profile.functions))
        + table(Message("line"), lines, len(profile.lines))
    )
