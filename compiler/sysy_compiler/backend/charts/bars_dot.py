"""Draw live ranges as coloured bars beside the code.

The table has a row for each point, so a bar begins halfway down the Uop that writes it, and ends halfway down
the last that reads it.
"""

from itertools import groupby
from textwrap import wrap

from sysy_compiler.backend.charts.allocation import AllocationChart, Row
from sysy_compiler.backend.charts.bars import Bar, Column, lay_out
from sysy_compiler.backend.charts.diagram import Diagram, colour_of
from sysy_compiler.backend.charts.explanations import NO_DECISIONS, WEIGHTS
from sysy_compiler.diagnostics.message import Message
from sysy_compiler.tuples.views import dot

_GREY = Message("Grey is a call, an argument or a result.")
_CODE_WIDTH = 28
_HALF_ROW = '<td height="9"></td>'


def draw_bars(chart: AllocationChart) -> Diagram:
    diagram, (columns, omitted) = Diagram(chart.function), lay_out(chart)
    starts = [{bar.first: bar for bar in column.bars} for column in columns]
    table = []
    for _, members in groupby(range(len(chart.rows)), lambda row: chart.rows[row].block):
        rows = list(members)
        points = range(2 * rows[0], 2 * rows[-1] + 2)
        table.append(_titles(diagram, chart.rows[rows[0]], columns))
        cells = [_cells(diagram, bars, points) for bars in starts]
        for point in points:
            code = "" if point % 2 else _code(diagram, chart.rows[point // 2])
            table.append(_HALF_ROW + code + "".join(column.get(point, "") for column in cells))
    wide = f'colspan="{len(columns) + 2}"'
    summary = WEIGHTS if chart.notes else NO_DECISIONS
    table.append(diagram.caption(f"{_GREY} {omitted or ''} {summary}", wide))
    table += [diagram.caption(note.message, wide, note.site) for note in chart.notes]
    diagram.add_table(table)
    diagram.close()
    return diagram


def _titles(diagram: Diagram, start: Row, columns: list[Column]) -> str:
    """Each block repeats them, since the picture may be far taller than the screen."""
    label = diagram.heading(start.block, 'colspan="2" align="left"')
    return label + "".join(diagram.heading(column.title) for column in columns)


def _code(diagram: Diagram, row: Row) -> str:
    if row.starts_block:
        return '<td rowspan="2"></td>'
    lines = wrap(row.text, _CODE_WIDTH, subsequent_indent=" " * 7, break_long_words=False)
    markup = dot.font(" <br/>".join(map(dot.escape, lines)) + " ", dot.INK, 11)
    return diagram.cell(
        "uop", markup, f'rowspan="2" align="left" balign="left" bgcolor="{dot.PAPER}"', row.site
    )


def _cells(diagram: Diagram, starts: dict[int, Bar], points: range) -> dict[int, str]:
    """One column's bars in one block, and the gaps around them, each by its first point."""
    cells, done = {}, points.start
    for bar in [starts[point] for point in points if point in starts]:
        if done < bar.first:
            cells[done] = f'<td rowspan="{bar.first - done}"></td>'
        cells[bar.first], done = _bar(diagram, bar), bar.last + 1
    if done < points.stop:
        cells[done] = f'<td rowspan="{points.stop - done}"></td>'
    return cells


def _bar(diagram: Diagram, bar: Bar) -> str:
    shape, holder = f'rowspan="{bar.last - bar.first + 1}" valign="top"', bar.holder
    if holder is None:
        return diagram.cell("reserved", "", f'{shape} bgcolor="{dot.SHADE}"')
    name = dot.escape(holder.name)
    role, colour = ("bar", colour_of(holder.register)) if holder.register else ("spilled", dot.TINT)
    markup = dot.font(f"{name} ", dot.INK, 9)
    return diagram.cell(role, markup, f'{shape} bgcolor="{colour}"', tooltip=f"{name}: {holder.place}")
