"""Say why a checked run stopped.

a.sy:1:23: error[division-by-zero]: `8 / n` divides by zero: it is 8 / 0
   1 | int f(int n) { return 8 / n; }
     |                       ^^^^^
  in f, line 1
  in main, line 2
"""

from collections.abc import Iterator
from itertools import groupby, zip_longest

from sysy_compiler.checked.runs import Witness
from sysy_compiler.checked.sites import Stop
from sysy_compiler.diagnostics.lines import LineIndex
from sysy_compiler.diagnostics.render import excerpt, visible
from sysy_compiler.semantics.values import subscripts_of
from sysy_compiler.semantics.wording import count

_SHOWN_BYTES = 24


def render_stop(stop: Stop, witness: Witness | None, filename: str, lines: LineIndex) -> str:
    """There is no final newline."""
    site = stop.site
    assert site.kind
    heading = f"error[{site.kind.value}]: {_message(stop)}"
    notes = [*(_orders(stop, witness, lines) if witness else ()), *_stack(stop, lines)]
    return "\n  ".join([excerpt(filename, lines, site.start, site.end, heading), *map(visible, notes)])


def _message(stop: Stop) -> str:
    if not stop.site.shape:
        return stop.site.message.format(*stop.values)
    return stop.site.message.format(subscripts_of(stop.site.shape, stop.values[0]))


def _stack(stop: Stop, lines: LineIndex) -> Iterator[str]:
    frames = (
        f"in {site.function}, line {lines.line_of(site.start) + 1}" for site in (stop.site, *stop.callers)
    )
    for frame, run in groupby(frames):
        times = len(list(run))
        yield frame if times == 1 else f"{frame} ({times} times)"
    if hidden := stop.depth - len(stop.callers):
        yield f"and {count(hidden, 'more call')}"


def _orders(stop: Stop, witness: Witness, lines: LineIndex) -> Iterator[str]:
    usual, other = witness.usual.outcome, witness.other.outcome
    if fault := witness.other.stop:
        line = lines.line_of(fault.site.start) + 1
        results = "the program is valid", f"at line {line}, {_message(fault)}"
    elif usual.stdout == other.stdout:
        results = f"the exit code is {usual.code}", f"the exit code is {other.code}"
    else:
        at = next(at for at, (a, b) in enumerate(zip_longest(usual.stdout, other.stdout)) if a != b)
        results = _output(usual.stdout, at), _output(other.stdout, at)
    orders = zip(
        ("left to right", "right to left"), (stop.values, witness.reversed_values), results, strict=True
    )
    for order, values, result in orders:
        shown = ", ".join(f"{text} is {n}" for text, n in zip(stop.site.operands, values, strict=False))
        yield f"{order}: {shown}; {result}" if shown else f"{order}: {result}"


def _output(stdout: bytes, at: int) -> str:
    """The part of one line around byte `at`."""
    line, start = stdout.count(b"\n", 0, at) + 1, stdout.rfind(b"\n", 0, at) + 1
    left = max(start, at - _SHOWN_BYTES)
    rest = stdout[left:].partition(b"\n")[0]
    text = rest[: 2 * _SHOWN_BYTES].decode(errors="replace")
    return f"output line {line} is `{'...' * (left > start)}{text}{'...' * (len(rest) > 2 * _SHOWN_BYTES)}`"
