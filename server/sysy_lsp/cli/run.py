"""`--run`."""

from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from sysy_compiler.diagnostics.render import visible
from sysy_compiler.driver.workers.distributor import Distributor
from sysy_compiler.machine.launch import Machine, MachineError, Outcome
from sysy_lsp.cli.compile import Compiled, compile_program
from sysy_lsp.cli.console import complain, print_message
from sysy_lsp.cli.exits import CallError, Exit
from sysy_lsp.cli.inputs import as_utf8, read_data, read_program, with_line_feeds


def run(arguments: Namespace) -> int:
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
    with Distributor(arguments.jobs) as distributor, running():
        distributor.prepare(len(text))
        outcome, report = run_checked(snapshot, name, stdin, False, arguments.timeout, distributor)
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
        raise CallError(f"cannot write to standard output: {error.strerror}") from None
    except MachineError as error:
        raise CallError(f"cannot run the program: {error}") from None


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


def explain_ending(outcome: Outcome, arguments: Namespace, compiled: Compiled | None) -> None:
    name = arguments.files[0]
    if outcome.timed_out:
        complain(f"{name}: the program was stopped by --timeout after {arguments.timeout:g} s")
    if fault := outcome.fault:
        line = None
        if compiled and fault.line is not None:
            line = places_of(compiled)[fault.line][1]
        if compiled and line is not None:
            from sysy_compiler.driver.incremental.joiner import one_line

            quoted = one_line(compiled.program.lines.line_text(line).strip())
            print_message(f"{visible(name)}:{line + 1}: error: {fault.message}\n{line + 1:>4} | {quoted}\n")
        else:
            print_message(f"{visible(name)}: error: {fault.message}\n")
        if compiled and fault.message.startswith("bad address"):
            print_message("note: --run --checked finds the first subscript that is out of range\n")
