"""Draw a schedule as a table: a row for each cycle or stall, and a column for each pipe."""

from sysy_compiler.backend.charts.diagram import Diagram
from sysy_compiler.backend.charts.schedule import Cycles, Issued, ScheduleChart
from sysy_compiler.backend.charts.schedule_text import (
    LEFT_OUT,
    PIPES,
    summarise_block,
    summarise_loop,
    with_variables,
)
from sysy_compiler.diagnostics.message import Message
from sysy_compiler.tuples.views import dot

_WIDE = 'colspan="4"'
_LEFT = 'align="left" cellpadding="2"'


def draw_schedule(chart: ScheduleChart) -> Diagram:
    diagram = Diagram(chart.function)
    legend = Message(
        "Left is {left}. Right is {right}. The critical path is bold and orange. {caveat}",
        left=PIPES[0],
        right=PIPES[1],
        caveat=LEFT_OUT,
    )
    table = [diagram.caption(legend, _WIDE)]
    for block in chart.blocks:
        table.append(diagram.heading(summarise_block(block), f'{_WIDE} align="left"'))
        table += [diagram.caption(summarise_loop(loop), _WIDE) for loop in block.loops]
        table += [_row(diagram, cycles) for cycles in block.cycles]
    diagram.add_table(table)
    diagram.close()
    return diagram


def _row(diagram: Diagram, cycles: Cycles) -> str:
    number = diagram.caption(cycles.span)
    if not any(cycles.pipes):
        markup = dot.font(dot.escape(str(cycles.remark)), dot.PURPLE, 10, "Helvetica")
        return number + diagram.cell("stall", markup, f'colspan="3" {_LEFT}')
    pipes = "".join(_instruction(diagram, issued) for issued in cycles.pipes)
    return number + pipes + (diagram.caption(cycles.remark) if cycles.remark else "<td></td>")


def _instruction(diagram: Diagram, issued: Issued | None) -> str:
    if issued is None:
        return diagram.caption("-")
    text = dot.escape(with_variables(issued)) + " "
    if issued.is_critical:
        role, markup = "critical", dot.font(f"<b>{text}</b>", dot.ORANGE, 11)
    else:
        role, markup = "uop", dot.font(text, dot.INK, 11)
    return diagram.cell(role, markup, f'{_LEFT} bgcolor="{dot.PAPER}"', issued.printed.site)
