"""`--fmt`."""

import gc
import os
from argparse import Namespace
from pathlib import Path

from sysy_compiler.diagnostics.dialect import Dialect
from sysy_compiler.diagnostics.lines import LineIndex
from sysy_compiler.diagnostics.message import Message
from sysy_compiler.diagnostics.render import render
from sysy_compiler.diagnostics.source import Source
from sysy_compiler.driver.atomic import replace_file
from sysy_compiler.syntax.items import ItemParser
from sysy_compiler.syntax.steps import finish
from sysy_lsp.cli.arguments import chosen_dialect
from sysy_lsp.cli.console import complain, print_message, print_output
from sysy_lsp.cli.diff import unified_diff
from sysy_lsp.cli.exits import Exit, cannot_write, writing
from sysy_lsp.cli.faults import report_failure
from sysy_lsp.cli.inputs import read_program
from sysy_lsp.ide.formatting.edits import apply_edits
from sysy_lsp.ide.formatting.formatter import first_syntax_error, format_edits


def run(arguments: Namespace) -> Exit:
    """Format every file, whatever became of those before it, and end as the worst one does."""
    gc.set_threshold(200_000, 20, 20)
    worst = Exit.SUCCESS
    for name in arguments.files:
        try:
            worst = max(worst, _format(name, chosen_dialect(arguments, name), bool(arguments.diff)))
        except Exception as error:
            worst = max(worst, report_failure(error, name))
    return worst


def _format(name: str, dialect: Dialect, as_diff: bool) -> Exit:
    source = read_program(Path(name))
    text = source.text
    if error := first_syntax_error(finish(ItemParser(dialect).update(text))):
        print_message(render(error, name, LineIndex(text)) + "\n")
        complain(Message("{name} is not formatted, because it has a syntax error", name=name))
        return Exit.PROGRAM_ERRORS
    if as_diff and source.mark and source.encoding == "utf_8":
        text = "\ufeff" + text  # or `patch` would not know the first line
    if not (edits := format_edits(text)):
        return Exit.SUCCESS
    if as_diff:
        print_output(unified_diff(name, text, edits))
        return Exit.PROGRAM_ERRORS
    _rewrite(Path(name), source, apply_edits(text, edits))
    return Exit.SUCCESS


def _rewrite(path: Path, source: Source, text: str) -> None:
    if source.encode(source.text) != source.data:
        encoding = source.encoding.replace("_", "-").upper()
        raise cannot_write(
            path, Message("some of its bytes are not {encoding}, and would be lost", encoding=encoding)
        )
    with writing(path):
        if not path.is_file():
            raise cannot_write(path, Message("it is not an ordinary file; --diff shows the changes"))
        if not os.access(path, os.W_OK):
            raise cannot_write(path, Message("it is read-only"))
        if path.read_bytes() != source.data:
            raise cannot_write(path, Message("it changed while it was being formatted"))
        replace_file(path, source.encode(text))
