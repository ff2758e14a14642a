"""`--emit runtime`."""

from argparse import Namespace
from importlib.resources import files
from pathlib import Path

from sysy_lsp.cli.destination import choose_destination, write_destination
from sysy_lsp.cli.exits import Exit


def runtime_source() -> str:
    """The runtime library in C, for a toolchain to link with a program's assembly."""
    return files("sysy_compiler.target").joinpath("runtime.c").read_text(encoding="utf-8")


def run(arguments: Namespace) -> Exit:
    source = Path(arguments.files[0]) if arguments.files else None
    write_destination(choose_destination(source, arguments.output, "runtime"), runtime_source())
    return Exit.SUCCESS
