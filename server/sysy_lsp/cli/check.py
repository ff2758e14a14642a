"""`--check`."""

import gc
import json
import os
from argparse import Namespace
from pathlib import Path

from sysy_compiler.driver.incremental.snapshot import snapshot_of
from sysy_lsp.cli.arguments import chosen_checks, chosen_dialect
from sysy_lsp.cli.console import print_output
from sysy_lsp.cli.exits import CallError, Exit
from sysy_lsp.cli.faults import report_failure
from sysy_lsp.cli.inputs import read_program
from sysy_lsp.cli.reports import as_records, as_text, has_errors


def run(arguments: Namespace) -> Exit:
    """Check every file, whatever became of those before it, and end as the worst one does."""
    gc.set_threshold(200_000, 20, 20)
    worst = Exit.SUCCESS
    names, records = [], []
    for given in arguments.files:
        try:
            names += _programs_named(given)
        except Exception as error:
            worst = max(worst, report_failure(error, given))
    for name in names:
        try:
            snapshot = snapshot_of(read_program(Path(name)).text, chosen_dialect(arguments, name))
            lines, found = snapshot.program.lines, snapshot.diagnostics(chosen_checks(arguments))
        except Exception as error:
            worst = max(worst, report_failure(error, name))
            continue
        if has_errors(found):
            worst = max(worst, Exit.PROGRAM_ERRORS)
        if arguments.output_format == "json":
            records += as_records(name, lines, found)
        else:
            print_output(as_text(name, lines, found))
    if arguments.output_format == "json":
        print_output(json.dumps(records, indent=2, ensure_ascii=False) + "\n")
    return worst


def _programs_named(name: str) -> list[str]:
    """A folder stands for the programs in it."""
    if not os.path.isdir(name):  # noqa: PTH112 (a Path would read "" as ".")
        return [name]
    from sysy_lsp.cli.suite.search import find_programs

    if programs := find_programs([name]):
        return [str(program) for program in programs]
    raise CallError("there is no program to check in {folder}", folder=name)
