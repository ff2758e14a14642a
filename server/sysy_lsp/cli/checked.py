"""`--checked`, for `--run` and `--test`."""

from sysy_compiler.checked.report import render_stop
from sysy_compiler.checked.runs import check
from sysy_compiler.diagnostics.bugs import CompilerBug
from sysy_compiler.driver.workers.distributor import Distributor
from sysy_compiler.machine.launch import Outcome
from sysy_compiler.semantics.program import Program


def run_checked(
    program: Program,
    name: str,
    stdin: bytes | None,
    capture: bool,
    timeout: float | None,
    distributor: Distributor,
) -> tuple[Outcome, str | None]:
    """The outcome, and the report if the program is invalid, in which case the exit code is 1.

    Raises `ProgramError`, `CompilerBug` or `MachineError`.
    """
    try:
        verdict = check(program, stdin, capture, timeout, distributor)
    except CompilerBug as bug:  # the checked program puts `f_` before each of the user's functions
        raise CompilerBug(bug.function.removeprefix("f_"), bug.stage, bug.detail) from None
    if verdict.stop is None:
        return verdict.outcome, None
    return verdict.outcome, render_stop(verdict.stop, verdict.witness, name, program.lines)
