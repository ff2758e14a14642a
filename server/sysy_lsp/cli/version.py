"""`--version`."""

from argparse import Namespace
from importlib.metadata import version

from sysy_lsp.cli.console import print_output
from sysy_lsp.cli.exits import Exit


def run(_: Namespace) -> Exit:
    print_output(f"sysy-lsp {version('sysy-lsp')}\n")
    return Exit.SUCCESS
