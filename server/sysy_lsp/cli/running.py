"""What `--run` and `--profile` share: a program's input, what cuts it short, and where reports go."""

from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from sysy_compiler.diagnostics.message import Message
from sysy_compiler.machine.launch import MachineError, Outcome
from sysy_lsp.cli.console import complain, print_message
from sysy_lsp.cli.crashes import Crash, crash_as_json
from sysy_lsp.cli.destination import choose_destination, write_destination
from sysy_lsp.cli.exits import CallError
from sysy_lsp.cli.inputs import as_utf8, read_data, with_line_feeds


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


def record_crash(arguments: Namespace, crash: Crash) -> None:
    if arguments.fault_report:
        write_destination(report_destination(arguments, arguments.fault_report), crash_as_json(crash))


def explain_timeout(outcome: Outcome, arguments: Namespace) -> None:
    if outcome.timed_out:
        name, seconds = arguments.files[0], arguments.timeout
        complain(
            Message(
                "{name}: the program was stopped by --timeout after {seconds:g} s", name=name, seconds=seconds
            )
        )
