"""The list of passes, from the compiler's own table."""

from sysy_compiler.driver.passes import EVERY_LEVEL, Pass
from sysy_compiler.driver.table import PASSES


def table() -> str:
    return "\n".join(["| Pass | Does |", "|---|---|", *map(_row, PASSES)])


def _row(row: Pass) -> str:
    name = f"**`{row.name}`**" if row.optional else f"`{row.name}`"
    star = "\\*" if row.needs_llvm or row.levels != EVERY_LEVEL else ""
    return f"| {name}{star} | {row.summary} |"
