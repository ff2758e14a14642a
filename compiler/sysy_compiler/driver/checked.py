"""Build a program with its checks, and run it: once, or again in other orders of evaluation."""

import time
from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from sysy_compiler.backend.data import print_global
from sysy_compiler.checks import runtime
from sysy_compiler.checks.failure import Failure, fails_before_main, read_failure
from sysy_compiler.checks.runtime import Check
from sysy_compiler.driver.incremental.build import Builder, compile_snapshot
from sysy_compiler.driver.incremental.joiner import View
from sysy_compiler.driver.incremental.snapshot import Snapshot
from sysy_compiler.driver.options import Level, Options
from sysy_compiler.driver.workers.distributor import Distributor
from sysy_compiler.machine.launch import Machine, Outcome
from sysy_compiler.semantics.program import Program

INVALID = 1
"""The exit code of a run that a check stopped."""
_ALL = 2**31 - 1
_MOST_OPTIMISED = 40_000
"""Syntax nodes in functions. Beyond this many, optimising takes longer than it is likely to save."""


class Run(NamedTuple):
    outcome: Outcome
    failure: Failure | None = None
    choices: int = 0
    """How many choices of order a finished run made."""
    witness: "Witness | None" = None
    view: View | None = None
    """After a fault of the machine, the assembly that its lines belong to."""


class Witness(NamedTuple):
    """The proof that one choice of order matters."""

    usual: Run
    other: Run
    reversed_values: tuple[int, ...]
    """What the operands give when they are taken right to left; empty if that fails."""


def link(assembly: str, reverse: int = 0, stop_after: int = 0) -> str:
    """Add the checks' own globals to a build that was made with `Options(checked=True)`."""
    given = {runtime.REVERSED: ((0, reverse),), runtime.STOP_AFTER: ((0, stop_after),)}
    data = (print_global(replace(each, contents=given.get(each, ())), None) for each in runtime.GLOBALS)
    return "\n".join([assembly, *(line for listing in data for line in listing.lines), ""])


def run_with_checks(
    snapshot: Snapshot,
    stdin: bytes | None,
    capture: bool,
    timeout: float | None,
    distributor: Distributor,
    builder: Builder | None = None,
) -> Run:
    """Raises `ProgramError`, `CompilerBug` or `MachineError`.

    A caller that runs many versions of a program may keep a `builder` of checked code, for its cache.
    """
    program = snapshot.program
    size = sum(len(item.checked.parsed.nodes) for item in snapshot.functions())
    builder = builder or Builder(
        "asm", Options(Level.O2 if size <= _MOST_OPTIMISED else Level.O0, checked=True)
    )
    with Machine() as machine:
        view = compile_snapshot(snapshot, builder, distributor)
        assembly = view.text
        if failure := fails_before_main(program):
            return Run(Outcome(INVALID, b"", b"", False, None, {}), failure)
        started = time.monotonic()
        first = _ending(program, machine.run(link(assembly), stdin, capture, timeout), machine.report)
    if not first.choices:
        return first._replace(view=view) if first.outcome.fault else first
    given = b"".join(machine.input_given) if stdin is None else stdin
    patience = 5 + 10 * (time.monotonic() - started)  # In another order, the program may never end.

    def replay(reverse: int, stop_after: int) -> Run:
        with Machine() as machine:
            outcome = machine.run(link(assembly, reverse, stop_after), given, True, patience)
            return _ending(program, outcome, machine.report)

    return _find_harmful_choice(replay, first if capture else replay(0, 0)) or first


def _ending(program: Program, outcome: Outcome, report: tuple[int, ...]) -> Run:
    match report:
        case ():
            return Run(outcome)
        case (Check.FINISHED, _, _, code, choices, *_):
            return Run(outcome._replace(code=code & 255), None, choices)
    return Run(outcome._replace(code=INVALID), read_failure(program, report))


def _find_harmful_choice(replay: Callable[[int, int], Run], usual: Run) -> Run | None:
    """An exponential search, for the first choice whose reversal changes the result."""
    other = replay(_ALL, 0)
    if not usual.choices or not _differ(usual, other):
        return None
    # Reversing `harmless` choices changes nothing, and reversing `harmful` ones does.
    harmless, harmful = 0, _ALL
    while harmful - harmless > 1:
        middle = min(2 * harmless + 1, (harmless + harmful) // 2)
        if _differ(usual, run := replay(middle, 0)):
            harmful, other = middle, run
        else:
            harmless = middle
    stopped, mirrored = replay(harmless, harmful), replay(harmful, harmful).failure
    if not stopped.failure:
        return None
    is_same = mirrored and (mirrored.check, mirrored.site.node) == (Check.ORDER, stopped.failure.site.node)
    return stopped._replace(witness=Witness(usual, other, mirrored.values if mirrored and is_same else ()))


def _differ(usual: Run, other: Run) -> bool:
    """A run that was cut short proves nothing, but by what it has printed."""
    ours, theirs = usual.outcome, other.outcome
    if theirs.timed_out or theirs.fault:
        return not ours.stdout.startswith(theirs.stdout)
    return bool(other.failure) or (ours.stdout, ours.code) != (theirs.stdout, theirs.code)
