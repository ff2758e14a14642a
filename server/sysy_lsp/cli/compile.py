"""`--compile`."""

import gc
from argparse import Namespace
from pathlib import Path

from sysy_compiler.diagnostics.source import SourceError, read_source
from sysy_compiler.driver.distributor import Distributor
from sysy_compiler.driver.options import Options
from sysy_compiler.driver.output import CompilerBug
from sysy_compiler.driver.tasks import needs_workers
from sysy_lsp.cli.arguments import chosen_checks
from sysy_lsp.cli.console import ProgressLine, complain, print_message
from sysy_lsp.cli.destination import choose_destination, write_destination
from sysy_lsp.cli.exits import CallError, Exit


def run(arguments: Namespace) -> Exit:
    name, stage = arguments.files[0], arguments.emit or "asm"
    options = Options(optimise=arguments.level != "0", disabled=frozenset(arguments.disable or ()))
    try:
        text = read_source(Path(name)).text
    except SourceError as error:
        raise CallError(str(error)) from None
    destination = choose_destination(Path(name), arguments.output, stage)
    gc.set_threshold(200_000, 50, 100)  # nearly all that one compilation makes stays in use
    with Distributor(arguments.jobs) as distributor:
        if needs_workers(stage):
            distributor.prepare(len(text))
        # Imported only now, so that the workers load LLVM while this process loads the parser.
        from sysy_compiler.driver.build import Builder, compile_snapshot, describe
        from sysy_compiler.driver.snapshot import snapshot_of
        from sysy_lsp.cli.reports import as_text, has_errors

        snapshot, checks = snapshot_of(text), chosen_checks(arguments)

        def report() -> None:
            print_message(as_text(name, snapshot.program.lines, snapshot.diagnostics(checks)))

        if snapshot.program.has_errors or (checks.strict and has_errors(snapshot.diagnostics(checks))):
            report()
            return Exit.PROGRAM_ERRORS
        try:
            with ProgressLine() as progress:
                view = compile_snapshot(snapshot, Builder(stage, options), distributor, progress.show, report)
        except CompilerBug as bug:
            complain(f"{name}: {describe(bug)}")
            return Exit.COMPILER_BUG
    write_destination(destination, view.text)
    gc.freeze()  # spares the interpreter a last collection
    return Exit.SUCCESS
