"""`--run`."""

from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from sysy_compiler.driver.workers.distributor import Distributor
from sysy_compiler.machine.launch import Machine, MachineError, Outcome
from sysy_lsp.cli.compile import Compiled, compile_program
from sysy_lsp.cli.console import complain, print_message
from sysy_lsp.cli.crashes import Crash, crash_as_json, crash_as_text, trace
from sysy_lsp.cli.destination import choose_destination, write_destination
from sysy_lsp.cli.exits import CallError, Exit
from sysy_lsp.cli.inputs import as_utf8, read_data, read_program, with_line_feeds


def run(arguments: Namespace) -> int:
    report_destination(arguments, arguments.fault_report)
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
    from sysy_lsp.cli.arguments import chosen_checks
    from sysy_lsp.cli.checked import run_checked
    from sysy_lsp.cli.reports import as_brief_text, has_errors

    if arguments.level or arguments.disable:
        raise CallError("--checked compiles in its own way, so it takes neither -O nor --disable")
    name = arguments.files[0]
    text, stdin = read_program(Path(name)).text, read_input(arguments.input)
    snapshot = snapshot_of(text)
    found = snapshot.diagnostics(chosen_checks(arguments))
    print_message(as_brief_text(name, snapshot.program.lines, found))
    if has_errors(found):
        return Exit.PROGRAM_ERRORS

    def record(crash: Crash) -> None:
        if crash.code is None:  # A failed check has its own, longer text.
            print_message(crash_as_text(crash, name, snapshot.program.lines))
        _record(arguments, crash)

    with Distributor(arguments.jobs) as distributor, running():
        distributor.prepare(len(text))
        outcome, report = run_checked(snapshot, name, stdin, False, arguments.timeout, distributor, record)
    if report:
        print_message(report.rstrip("\n") + "\n")
        return Exit.PROGRAM_ERRORS
    explain_ending(outcome, arguments, None)
    return outcome.code


def read_input(name: str | None) -> bytes | None:
    return None if name is None else with_line_feeds(as_utf8(read_data(Path(name)), name))


@contextmanager
def running() -> Iterator[None]:
    """Say what cut a run short."""
    try:
        yield
    except KeyboardInterrupt:
        print_message("\n")
        complain("the program was interrupted")
        raise
    except BrokenPipeError:
        raise
    except OSError as error:
        raise CallError("cannot write to standard output: {reason}", reason=error.strerror) from None
    except MachineError as error:
        raise CallError("cannot run the program: {reason}", reason=error) from None


def report_destination(arguments: Namespace, output: str | None) -> Path | None:
    """None is standard output. Call it before the run too, so that a bad name is refused early."""
    destination = choose_destination(Path(arguments.files[0]), output or "-", "report")
    given = Path(arguments.input) if arguments.input else None
    if destination and given and destination.exists() and given.exists() and destination.samefile(given):
        raise CallError(
            "the report would overwrite the input, {name}; name another file", name=arguments.input
        )
    return destination


def _record(arguments: Namespace, crash: Crash) -> None:
    if arguments.fault_report:
        write_destination(report_destination(arguments, arguments.fault_report), crash_as_json(crash))


def explain_ending(outcome: Outcome, arguments: Namespace, compiled: Compiled | None) -> None:
    name = arguments.files[0]
    if outcome.timed_out:
        complain(f"{name}: the program was stopped by --timeout after {arguments.timeout:g} s")
    if compiled and outcome.fault:
        crash = trace(outcome.fault, compiled)
        print_message(crash_as_text(crash, name, compiled.program.lines))
        _record(arguments, crash)
        if outcome.fault.cause == "bad-address":
            print_message("note: --run --checked finds the first subscript that is out of range\n")
