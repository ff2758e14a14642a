"""`--compile`, and the compiling that other modes begin with."""

import gc
import os
from argparse import Namespace
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from sysy_compiler.diagnostics.message import Message
from sysy_compiler.driver.options import Options
from sysy_compiler.driver.workers.distributor import Distributor
from sysy_compiler.driver.workers.tasks import needs_workers
from sysy_lsp.cli.arguments import chosen_checks, chosen_dialect, chosen_level
from sysy_lsp.cli.console import ProgressLine, complain, print_message
from sysy_lsp.cli.destination import choose_destination, write_destination
from sysy_lsp.cli.exits import CallError, Exit
from sysy_lsp.cli.inputs import read_program

if TYPE_CHECKING:
    from sysy_compiler.driver.incremental.joiner import View
    from sysy_compiler.semantics.program import Program

_USUAL_CHARACTERS = 2000
"""The length of an ordinary program, by which workers are started before any file is read."""


class Compiled(NamedTuple):
    program: "Program"
    view: "View"


def run(arguments: Namespace) -> Exit:
    name, stage = arguments.files[0], arguments.emit or "asm"
    if len(arguments.files) > 1 or os.path.isdir(name):  # noqa: PTH112 (a Path would read "" as ".")
        if stage != "asm":
            raise CallError("--emit {stage} takes one file, not several or a folder", stage=stage)
        return _compile_batch(arguments)
    text = read_program(Path(name)).text
    destination = choose_destination(Path(name), arguments.output, stage)
    compiled = compile_program(text, arguments, stage)
    if isinstance(compiled, Exit):
        return compiled
    write_destination(destination, compiled.view.text)
    return Exit.SUCCESS


def _compile_batch(arguments: Namespace) -> Exit:
    from sysy_lsp.cli.batch_plan import plan_batch

    plan = plan_batch(arguments.files, arguments.output)
    gc.set_threshold(200_000, 20, 20)
    with Distributor(arguments.jobs) as distributor:
        distributor.prepare(len(plan) * _USUAL_CHARACTERS)
        from sysy_lsp.cli.batch import BatchCompiler  # It loads the parser while the workers load LLVM.

        return BatchCompiler(arguments, _chosen_options(arguments, "asm"), distributor).compile(plan)


def _chosen_options(arguments: Namespace, stage: str) -> Options:
    return Options(chosen_level(arguments), frozenset(arguments.disable or ()), reports=stage != "asm")


def compile_program(text: str, arguments: Namespace, stage: str = "asm") -> Compiled | Exit:
    """Print the diagnostics. If there are errors, give the code to end with."""
    name, options = arguments.files[0], _chosen_options(arguments, stage)
    gc.set_threshold(200_000, 50, 100)  # nearly all that one compilation makes stays in use
    with Distributor(arguments.jobs) as distributor:
        if needs_workers(stage):
            distributor.prepare(len(text))
        # Imported only now, so that the workers load LLVM while this process loads the parser.
        from sysy_compiler.driver.incremental.build import Builder, compile_snapshot
        from sysy_compiler.driver.incremental.snapshot import snapshot_of
        from sysy_lsp.cli.reports import as_brief_text, has_errors

        snapshot, checks = snapshot_of(text, chosen_dialect(arguments, name)), chosen_checks(arguments)

        def report() -> None:
            print_message(as_brief_text(name, snapshot.program.lines, snapshot.diagnostics(checks)))

        if snapshot.program.has_errors or (checks.strict and has_errors(snapshot.diagnostics(checks))):
            report()
            return Exit.PROGRAM_ERRORS
        with ProgressLine(Message("compiling: {done} of {total} functions"), quiet_seconds=0.5) as progress:
            view = compile_snapshot(snapshot, Builder(stage, options), distributor, progress.show, report)
    if view.shortfall:
        complain(view.shortfall)
    gc.freeze()  # spares the interpreter a last collection
    return Compiled(snapshot.program, view)
