"""`--run`."""

from argparse import Namespace
from pathlib import Path

from sysy_compiler.diagnostics.message import Message
from sysy_compiler.driver.workers.distributor import Distributor
from sysy_compiler.machine.launch import Machine, Outcome
from sysy_lsp.cli.compile import Compiled, compile_program
from sysy_lsp.cli.console import print_message
from sysy_lsp.cli.crashes import Crash, crash_as_text, trace
from sysy_lsp.cli.exits import CallError, Exit
from sysy_lsp.cli.foreign import ForeignRun, read_foreign
from sysy_lsp.cli.inputs import read_program
from sysy_lsp.cli.running import explain_timeout, read_input, record_crash, report_destination, running


def run(arguments: Namespace) -> int:
    report_destination(arguments, arguments.fault_report)
    if code := read_foreign(arguments):
        if isinstance(code, Exit):
            return code
        with Machine() as machine:
            foreign = ForeignRun(code, machine, arguments)
            outcome = foreign.run(read_input(arguments.input))
        return foreign.explain(outcome)
    if arguments.checked:
        return _run_checked(arguments)
    text, stdin = read_program(Path(arguments.files[0])).text, read_input(arguments.input)
    with Machine() as machine:
        compiled = compile_program(text, arguments)
        if isinstance(compiled, Exit):
            return compiled
        with running():
            outcome = machine.run(compiled.view.text, stdin, timeout=arguments.timeout)
    explain_ending(outcome, arguments, compiled)
    return outcome.code


def _run_checked(arguments: Namespace) -> int:
    from sysy_compiler.driver.incremental.snapshot import snapshot_of
    from sysy_lsp.cli.arguments import chosen_checks, chosen_dialect
    from sysy_lsp.cli.checked import run_checked
    from sysy_lsp.cli.reports import as_brief_text, has_errors

    if arguments.level or arguments.disable:
        raise CallError("--checked compiles in its own way, so it takes neither -O nor --disable")
    name = arguments.files[0]
    text, stdin = read_program(Path(name)).text, read_input(arguments.input)
    snapshot = snapshot_of(text, chosen_dialect(arguments, name))
    found = snapshot.diagnostics(chosen_checks(arguments))
    print_message(as_brief_text(name, snapshot.program.lines, found))
    if has_errors(found):
        return Exit.PROGRAM_ERRORS

    def record(crash: Crash) -> None:
        if crash.code is None:  # A failed check has its own, longer text.
            print_message(crash_as_text(crash, name, snapshot.program.lines))
        record_crash(arguments, crash)

    with Distributor(arguments.jobs) as distributor, running():
        distributor.prepare(len(text))
        outcome, report = run_checked(snapshot, name, stdin, False, arguments.timeout, distributor, record)
    if report:
        print_message(report.rstrip("\n") + "\n")
        return Exit.PROGRAM_ERRORS
    explain_ending(outcome, arguments, None)
    return outcome.code


def explain_ending(outcome: Outcome, arguments: Namespace, compiled: Compiled | None) -> None:
    name = arguments.files[0]
    explain_timeout(outcome, arguments)
    if outcome.rejection:  # Our own assembly is wrong, or too large for the machine.
        raise CallError("cannot run the program: {reason}", reason=outcome.rejection.message)
    if compiled and outcome.fault:
        crash = trace(outcome.fault, compiled)
        print_message(crash_as_text(crash, name, compiled.program.lines))
        record_crash(arguments, crash)
        if outcome.fault.cause == "bad-address":
            advice = Message("--run --checked finds the first subscript that is out of range")
            print_message(f"note: {advice}\n")
