"""`--test --list`: the programs for which a result is expected. Nothing is run."""

import json
from argparse import Namespace

from sysy_lsp.cli.console import print_output
from sysy_lsp.cli.exits import Exit
from sysy_lsp.cli.suite.excerpts import printable
from sysy_lsp.cli.suite.layouts import CaseReader
from sysy_lsp.cli.suite.search import find_programs


def run(arguments: Namespace) -> Exit:
    names = [str(program) for program in filter(CaseReader().is_test, find_programs(arguments.files))]
    if arguments.output_format == "json":
        report = {"tests": [{"file": name} for name in names]}
        print_output(json.dumps(report, indent=2, ensure_ascii=False) + "\n")
    else:
        print_output("".join(f"{printable(name)}\n" for name in names))
    return Exit.SUCCESS
