"""Where the reduced program goes. With its `.in` and `.out` files, it is a test like any other."""

import os
from pathlib import Path

from sysy_compiler.diagnostics.dialect import Dialect, dialect_of
from sysy_compiler.driver.atomic import replace_file
from sysy_lsp.cli.destination import choose_destination, write_destination
from sysy_lsp.cli.exits import CallError, writing
from sysy_lsp.cli.suite.comparison import as_out_file
from sysy_lsp.cli.suite.layouts import SUFFIXES
from sysy_lsp.cli.suite.verdicts import Ending


def choose_result(original: Path, output: str | None) -> Path | None:
    """None is standard output."""
    if output is None:
        output = str(_beside(original))
    if _is_test(path := Path(output)):
        for each in path, path.with_suffix(".in"), path.with_suffix(".out"):
            if os.path.lexists(each):
                raise CallError("{path} exists; remove it, or name another file with -o", path=each)
    return choose_destination(original, output, "source")


def _beside(original: Path) -> Path:
    """Sun Yat-sen's name keeps its dialect. Beihang's cannot, since it has room only for a number."""
    if dialect_of(original) is Dialect.SYSU:
        return original.with_name(original.name.removesuffix(".sysu.c") + ".reduced.sysu.c")
    return original.with_suffix(
        ".reduced" + (".sy" if dialect_of(original) is Dialect.BUAA else original.suffix)
    )


def _is_test(path: Path) -> bool:
    return path.suffix.lower() in SUFFIXES


def write_result(path: Path | None, text: str, saved: bytes, stdin: bytes, expected: Ending) -> None:
    """`saved` is the text in the original's encoding, as the compiler was given it."""
    if path is None or not _is_test(path):
        write_destination(path, text)
        return
    files = {path: saved, path.with_suffix(".out"): as_out_file(expected), path.with_suffix(".in"): stdin}
    for each, data in files.items():
        if data:
            with writing(each):
                replace_file(each, data)
