"""The list of passes, from the compiler's own table."""

from sysy_compiler.driver.options import Level
from sysy_compiler.driver.passes import Pass
from sysy_compiler.driver.table import PASSES


def table() -> str:
    return "\n".join(["| Pass | Levels | Does |", "|---|---|---|", *map(_row, PASSES)])


def _row(row: Pass) -> str:
    name = f"**`{row.name}`**" if row.optional else f"`{row.name}`"
    levels = [Level.O2] if row.needs_llvm else [level for level in Level if level in row.levels]
    return f"| {name} | {' '.join(level.value for level in levels)} | {row.summary} |"
