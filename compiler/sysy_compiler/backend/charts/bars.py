"""Lay live ranges out as bars beside the code: a column for each register, and some for the stack.

                 a1  a0
entry.0:         #   #
  mv    a, a0    #   a
  mv    b, a1    b   |
  addw  c, a, b  '   c
"""

from dataclasses import dataclass
from textwrap import wrap

from sysy_compiler.analysis.bit_set import BitSet
from sysy_compiler.backend.charts.allocation import AllocationChart, LiveRange
from sysy_compiler.backend.charts.explanations import NO_DECISIONS, WEIGHTS
from sysy_compiler.diagnostics.message import Message
from sysy_compiler.syntax.positions import Listing
from sysy_compiler.target.registers import FLOAT_ORDER, INT_ORDER, NAMES

_MOST_STACK_COLUMNS = 16
_LEGEND = (
    "A name begins a bar, | goes on with it, and ' is its last read. # is a call, an argument or a result."
)
_WIDTH = 100


@dataclass(slots=True)
class Bar:
    """Consecutive points of one block."""

    first: int
    last: int
    holder: LiveRange | None
    """None where the calling convention takes the register."""


@dataclass(frozen=True, slots=True)
class Column:
    title: str
    bars: list[Bar]
    """From top to bottom."""


def lay_out(chart: AllocationChart) -> tuple[list[Column], Message | None]:
    """The columns, and a sentence on the spilled ranges that found none, if there are any."""
    held: dict[int, list[LiveRange]] = {register: [] for register in chart.reserved}
    on_stack: list[list[LiveRange]] = [[] for _ in range(_MOST_STACK_COLUMNS)]
    taken, left_out = [BitSet() for _ in on_stack], 0
    for each in chart.ranges:
        if each.register:
            held[each.register].append(each)
        elif not each.is_constant:
            free = next((n for n, points in enumerate(taken) if each.points.isdisjoint(points)), None)
            if free is None:
                left_out += 1
            else:
                on_stack[free].append(each)
                taken[free] |= each.points
    columns = [
        _column(chart, NAMES[register], held[register], chart.reserved[register])
        for register in sorted(held, key=(*INT_ORDER, *FLOAT_ORDER).index)
    ]
    columns += [_column(chart, "stack", ranges, BitSet()) for ranges in on_stack if ranges]
    omitted = Message("Spilled ranges that have no column here: {count}.", count=left_out)
    return columns, omitted if left_out else None


def _column(chart: AllocationChart, title: str, ranges: list[LiveRange], reserved: BitSet) -> Column:
    holders: dict[int, LiveRange | None] = dict.fromkeys(reserved)
    holders.update({point: each for each in ranges for point in each.points})
    bars: list[Bar] = []
    for point in sorted(holders):
        starts_block = point % 2 == 0 and chart.rows[point // 2].starts_block
        if bars and bars[-1].last == point - 1 and bars[-1].holder is holders[point] and not starts_block:
            bars[-1].last = point
        else:
            bars.append(Bar(point, point, holders[point]))
    return Column(title, bars)


def show_live_ranges(chart: AllocationChart) -> Listing:
    columns, omitted = lay_out(chart)
    code = ["", *[("  " if row.starts_block else "    ") + row.text for row in chart.rows]]
    table = [
        _padded(code),
        *[_padded([column.title, *_marks(column, len(chart.rows))]) for column in columns],
    ]
    titles, *lines = ["  ".join(cells).rstrip() for cells in zip(*table, strict=True)]
    listing = Listing()
    listing.add(f"{chart.function}:", *chart.site[:1])
    listing.add(f"  ; {_LEGEND}")
    listing.add(titles)
    for line, row in zip(lines, chart.rows, strict=True):
        listing.add(line, *row.site)
    if omitted:
        listing.add(f"  ; {omitted.in_english()}")
    listing.add(f"  ; {(WEIGHTS if chart.notes else NO_DECISIONS).in_english()}")
    for note in chart.notes:
        for line in wrap(note.message.in_english(), _WIDTH, initial_indent="  ", subsequent_indent="      "):
            listing.add(line, *note.site)
    return listing


def _marks(column: Column, rows: int) -> list[str]:
    """`a>b` says that one Uop reads `a`, which was just reloaded, and writes `b` to the same register."""
    marks, begun = [""] * rows, dict[int, list[str]]()
    for bar in column.bars:
        for point in range(bar.first, bar.last + 1):
            marks[point // 2] = "#" if bar.holder is None else "|" if point % 2 else "'"
        if bar.holder:
            begun.setdefault(bar.first // 2, []).append(bar.holder.name)
    return [">".join(begun[row]) if row in begun else mark for row, mark in enumerate(marks)]


def _padded(cells: list[str]) -> list[str]:
    width = max(map(len, cells))
    return [cell.ljust(width) for cell in cells]
