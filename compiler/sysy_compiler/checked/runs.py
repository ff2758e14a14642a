"""Run a program with its checks, and again in another order of evaluation if that could matter."""

import time
from dataclasses import dataclass

from sysy_compiler.checked.hooks import link, with_settings
from sysy_compiler.checked.instrument import instrument
from sysy_compiler.checked.prelude import FINISHED
from sysy_compiler.checked.sites import Stop, read_stop
from sysy_compiler.diagnostics.bugs import CompilerBug
from sysy_compiler.diagnostics.semantic_rules import ARRAY_TOO_LARGE
from sysy_compiler.diagnostics.syntax_rules import NESTING_TOO_DEEP
from sysy_compiler.driver.incremental.build import Builder, ProgramError, compile_snapshot
from sysy_compiler.driver.incremental.snapshot import snapshot_of
from sysy_compiler.driver.options import Options
from sysy_compiler.driver.workers.distributor import Distributor
from sysy_compiler.machine.channel import MachineError
from sysy_compiler.machine.launch import Machine, Outcome
from sysy_compiler.semantics.program import Program

INVALID = 1
"""The exit code of a run that a check stopped."""
_ALL = (1 << 31) - 1
_MOST_OPTIMISED = 400_000
"""Characters of instrumented text. Beyond it, optimising takes longer than it is likely to save."""
_OUTGROWN = {NESTING_TOO_DEEP: "it is nested too deeply", ARRAY_TOO_LARGE: "its arrays are too large"}
"""The checks add levels and arrays, which can take a valid program past a limit."""


@dataclass(frozen=True, slots=True)
class Run:
    outcome: Outcome
    stop: Stop | None
    choices: int = 0
    """How many choices of order a finished run made."""


@dataclass(frozen=True, slots=True)
class Witness:
    """The proof that one choice of order matters."""

    reversed_values: tuple[int, ...]
    """What the operands give when taken right to left; empty if that faults."""
    usual: Run
    other: Run


@dataclass(frozen=True, slots=True)
class Verdict:
    outcome: Outcome
    stop: Stop | None
    witness: Witness | None = None


def check(
    program: Program, stdin: bytes | None, capture: bool, timeout: float | None, distributor: Distributor
) -> Verdict:
    """Raises `ProgramError`, `CompilerBug` or `MachineError`."""
    with Machine() as machine:
        executable = _Executable(program, distributor)
        started = time.monotonic()
        first = executable.run_on(machine, stdin, capture, timeout)
    if not first.choices:
        return Verdict(first.outcome, first.stop)
    given = b"".join(machine.input_given) if stdin is None else stdin
    replay = _Replay(executable, given, patience=5 + 10 * (time.monotonic() - started))
    return replay.judge(first, first if capture else replay.run(0))


class _Executable:
    def __init__(self, program: Program, distributor: Distributor) -> None:
        if program.has_errors:
            raise ProgramError(program.diagnostics)
        instrumented = instrument(program)
        options = Options(optimise=len(instrumented.text) <= _MOST_OPTIMISED)
        try:
            assembly = compile_snapshot(
                snapshot_of(instrumented.text), Builder("asm", options), distributor
            ).text
        except ProgramError as error:
            for diagnostic in error.diagnostics:
                if reason := _OUTGROWN.get(diagnostic.rule):
                    raise MachineError(f"{reason} to take the checks; run it without --checked") from None
            raise CompilerBug("main", "checked", str(error)) from None
        self._sites = instrumented.sites
        self._linked = link(assembly, instrumented.timers)

    def run_on(
        self,
        machine: Machine,
        stdin: bytes | None,
        capture: bool,
        timeout: float | None,
        reverse: int = 0,
        stop_after: int = 0,
    ) -> Run:
        outcome = machine.run(with_settings(self._linked, reverse, stop_after), stdin, capture, timeout)
        if outcome.fault:  # its line is one of assembly that the user never sees
            return Run(outcome._replace(fault=outcome.fault._replace(line=None)), None)
        match machine.report:
            case ():
                return Run(outcome, None)
            case (site, _, choices, code, *_) if site == FINISHED:
                return Run(outcome._replace(code=code & 255), None, choices)
        return Run(outcome._replace(code=INVALID), read_stop(machine.report, self._sites))


@dataclass(frozen=True, slots=True)
class _Replay:
    executable: _Executable
    stdin: bytes
    patience: float
    """In another order the program may never end."""

    def run(self, reverse: int, stop_after: int = 0) -> Run:
        with Machine() as machine:
            return self.executable.run_on(machine, self.stdin, True, self.patience, reverse, stop_after)

    def judge(self, first: Run, usual: Run) -> Verdict:
        other = self.run(_ALL)
        if not usual.choices or not _differ(usual, other):
            return Verdict(first.outcome, None)
        # Reversing `harmless` choices changes nothing, and reversing `harmful` ones does.
        harmless, harmful = 0, _ALL
        while harmful - harmless > 1:
            middle = min(2 * harmless + 1, (harmless + harmful) // 2)
            if _differ(usual, run := self.run(middle)):
                harmful, other = middle, run
            else:
                harmless = middle
        stopped, mirrored = self.run(harmless, harmful), self.run(harmful, harmful)
        if not stopped.stop:
            return Verdict(first.outcome, None)
        values = mirrored.stop.values if mirrored.stop and mirrored.stop.site is stopped.stop.site else ()
        return Verdict(stopped.outcome, stopped.stop, Witness(values, usual, other))


def _differ(usual: Run, other: Run) -> bool:
    """A run that was cut short proves nothing, but by what it has printed."""
    ours, theirs = usual.outcome, other.outcome
    if theirs.timed_out or theirs.fault:
        return not ours.stdout.startswith(theirs.stdout)
    return bool(other.stop) or (ours.stdout, ours.code) != (theirs.stdout, theirs.code)
