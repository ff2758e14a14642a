"""`--test --list`: the programs that have an expected output. Nothing is run."""

import json
from argparse import Namespace

from sysy_lsp.cli.console import print_output
from sysy_lsp.cli.exits import Exit
from sysy_lsp.cli.suite.excerpts import printable
from sysy_lsp.cli.suite.files import find_programs, has_beside


def run(arguments: Namespace) -> Exit:
    names = [str(program) for program in find_programs(arguments.files) if has_beside(program, ".out")]
    if arguments.output_format == "json":
        report = {"tests": [{"file": name} for name in names]}
        print_output(json.dumps(report, indent=2, ensure_ascii=False) + "\n")
    else:
        print_output("".join(f"{printable(name)}\n" for name in names))
    return Exit.SUCCESS
