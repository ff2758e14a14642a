"""`--checked`, for `--run` and `--test`: run a program with its checks, and say why it stopped.

a.sy:1:23: error[division-by-zero]: `8 / n` divides by zero: it is 8 / 0
   1 | int f(int n) { return 8 / n; }
     |                       ^^^^^
  in f, line 1
  in main, line 2
"""

from collections.abc import Callable, Iterator
from itertools import groupby, zip_longest

from sysy_compiler.checks.failure import Failure, Site, find_site
from sysy_compiler.checks.runtime import Check
from sysy_compiler.diagnostics.message import Message, plural
from sysy_compiler.diagnostics.render import excerpt, visible
from sysy_compiler.driver.checked import Witness, run_with_checks
from sysy_compiler.driver.incremental.snapshot import Snapshot
from sysy_compiler.driver.workers.distributor import Distributor
from sysy_compiler.machine.launch import Outcome
from sysy_compiler.semantics.program import Program
from sysy_compiler.semantics.values import INT_TYPE
from sysy_lsp.cli.compile import Compiled
from sysy_lsp.cli.crashes import Crash, Frame, trace

_SHOWN_BYTES = 24


def run_checked(
    snapshot: Snapshot,
    name: str,
    stdin: bytes | None,
    capture: bool,
    timeout: float | None,
    distributor: Distributor,
    record: Callable[[Crash], None] | None = None,
) -> tuple[Outcome, str | None]:
    """The outcome, and the report if the program is invalid, in which case the exit code is 1.

    `record` is given a failed check, or a fault of the machine, as data.
    """
    outcome, failure, _, witness, view = run_with_checks(snapshot, stdin, capture, timeout, distributor)
    program = snapshot.program
    if record and view and outcome.fault:
        record(trace(outcome.fault, Compiled(program, view)))
    if failure is None:
        return outcome, None
    stack = [Frame(site.item.key, _line(program, site)) for site in (failure.site, *failure.callers)]
    if failure.check is Check.GLOBAL_BEYOND_INT:
        stack = [Frame(None, stack[0].line)]
    if record:
        record(Crash(str(failure.message), stack, failure.depth > len(failure.callers), failure.code))
    heading = excerpt(name, program.lines, *failure.site.span, f"error[{failure.code}]: {failure.message}")
    notes = [*(_orders(program, failure, witness) if witness else ()), *_calls(stack, failure)]
    return outcome, "\n  ".join([heading, *(visible(str(note)) for note in notes)])


def _line(program: Program, site: Site) -> int:
    return program.lines.line_of(site.span[0]) + 1


def _calls(stack: list[Frame], failure: Failure) -> Iterator[Message]:
    if failure.check is Check.GLOBAL_BEYOND_INT:
        yield Message("in a global's initialiser, line {line}", line=stack[0].line)
        return
    for (name, line), run in groupby(stack):
        times, place = len(list(run)), {"name": name, "line": line}
        yield plural("in {name}, line {line}", "in {name}, line {line} ({count} times)", times, **place)
    if hidden := failure.depth - len(failure.callers):
        yield plural("and {count} more call", "and {count} more calls", hidden)


def _orders(program: Program, failure: Failure, witness: Witness) -> Iterator[Message]:
    ours, theirs = witness.usual.outcome, witness.other.outcome
    if fault := witness.other.failure:
        usual = Message("the program is valid")
        other = Message("at line {line}, {fault}", line=_line(program, fault.site), fault=fault.message)
    elif ours.stdout == theirs.stdout:
        usual, other = (Message("the exit code is {code}", code=each.code) for each in (ours, theirs))
    else:
        at = next(at for at, (a, b) in enumerate(zip_longest(ours.stdout, theirs.stdout)) if a != b)
        usual, other = _output(ours.stdout, at), _output(theirs.stdout, at)
    yield Message("left to right: {result}", result=_with_operands(program, failure.values, usual))
    yield Message("right to left: {result}", result=_with_operands(program, witness.reversed_values, other))


def _with_operands(program: Program, values: tuple[int, ...], result: Message) -> Message:
    shown = []
    for number, value in zip(values[::2], values[1::2], strict=True):
        if number and (site := find_site(program, number)).item.checked.types[site.node.id] is INT_TYPE:
            shown.append(str(Message("{operand} is {value}", operand=site.text, value=value)))
    return Message("{operands}; {result}", operands=", ".join(shown), result=result) if shown else result


def _output(stdout: bytes, at: int) -> Message:
    """The part of one line around byte `at`."""
    line, start = stdout.count(b"\n", 0, at) + 1, stdout.rfind(b"\n", 0, at) + 1
    left = max(start, at - _SHOWN_BYTES)
    rest = stdout[left:].partition(b"\n")[0]
    text = rest[: 2 * _SHOWN_BYTES].decode(errors="replace")
    text = "..." * (left > start) + text + "..." * (len(rest) > 2 * _SHOWN_BYTES)
    return Message("output line {line} is `{text}`", line=line, text=text)
