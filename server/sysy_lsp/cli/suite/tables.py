"""The verdicts of several compilers side by side: for the terminal, or as CSV."""

import csv
import io
from collections.abc import Sequence

from sysy_compiler.diagnostics.message import Message
from sysy_lsp.cli.suite.columns import in_columns
from sysy_lsp.cli.suite.excerpts import printable
from sysy_lsp.cli.suite.verdicts import Result

Grid = Sequence[Sequence[Result]]
"""A row for each program, with a result for each compiler."""


def as_table(compilers: Sequence[str], grid: Grid) -> str:
    """A command is too wide for a column, so each has a number."""
    numbers = [str(number) for number in range(1, len(compilers) + 1)]
    rows = [[str(Message("test")), *numbers]]
    rows += [[printable(row[0].file), *(str(result.verdict.words) for result in row)] for row in grid]
    passes = [sum(not result.verdict.is_failure for result in column) for column in zip(*grid, strict=True)]
    rows.append([str(Message("passed")), *(f"{count}/{len(grid)}" for count in passes)])
    key = "".join(f"{n}: {printable(command)}\n" for n, command in zip(numbers, compilers, strict=True))
    return f"{key}\n{in_columns(rows, len(rows[0]))}"


def as_csv(compilers: Sequence[str], grid: Grid) -> str:
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(["test", *map(_as_text_cell, compilers)])
    writer.writerows([_as_text_cell(row[0].file), *(result.verdict.value for result in row)] for row in grid)
    return text.getvalue()


def _as_text_cell(name: str) -> str:
    """A spreadsheet takes a cell that starts with one of these signs for a formula."""
    name = printable(name)
    return f"'{name}" if name.lstrip().startswith(("=", "+", "-", "@")) else name
