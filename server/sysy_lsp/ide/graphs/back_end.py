"""The pictures of a compiled function: its live ranges, their interference, and its schedule."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, TypeVar

from sysy_compiler.backend.charts.allocation import AllocationChart, LiveRange
from sysy_compiler.backend.charts.bars_dot import draw_bars
from sysy_compiler.backend.charts.diagram import Diagram
from sysy_compiler.backend.charts.interference import draw_interference
from sysy_compiler.backend.charts.schedule import ScheduleChart
from sysy_compiler.backend.charts.schedule_dot import draw_schedule
from sysy_compiler.diagnostics.lines import LineIndex
from sysy_compiler.diagnostics.message import Message
from sysy_compiler.llvm.ir import Site
from sysy_compiler.semantics.program import Item
from sysy_compiler.syntax import tree
from sysy_compiler.syntax.walk import path_to
from sysy_lsp.ide.graphs.kinds import GraphKind
from sysy_lsp.ide.graphs.pictures import Picture
from sysy_lsp.ide.graphs.tuple_spans import condition_span
from sysy_lsp.ide.hover.quoting import shorten

Key = TypeVar("Key")

_MOST_TUPLES = 1000
_MOST_ROWS = 800
_MOST_RANGES_OF_A_FUNCTION = 30
"""With more, the graph shows only those of the cursor's block."""
_MOST_RANGES = 80


@dataclass(frozen=True, slots=True)
class Cursor:
    item: Item
    offset: int
    lines: LineIndex

    def span_of(self, site: Site) -> tuple[int, int] | None:
        """Code that came by inlining stands at its call."""
        position = next((position for position in site if position.item == self.item.key), None)
        if position is None:
            return None
        match node := self.item.checked.parsed.nodes[position.node]:
            case tree.If() | tree.While() | tree.For():
                start, end = condition_span(node)
            case tree.FunctionDefinition():
                start, end = node.start, node.body.start
            case tree.Block():
                start, end = node.end - 1, node.end
            case _:
                start, end = node.start, node.end
        return self.item.start + start, self.item.start + end

    def nearest(self, sites: Mapping[Key, Site]) -> Key | None:
        """The innermost site at the cursor, or else the closest on the closest line."""
        spans = {key: span for key, site in sites.items() if (span := self.span_of(site))}

        def remoteness(key: Key) -> tuple[int, int, int]:
            start, end = spans[key]
            closest = min(max(start, self.offset), end - 1)
            lines = abs(self.lines.line_of(closest) - self.lines.line_of(self.offset))
            return lines, abs(closest - self.offset), end - start

        return min(spans, key=remoteness, default=None)

    def variable(self) -> str | None:
        path = path_to(self.item.checked.parsed, self.offset - self.item.start)
        node = path[-1] if path else None
        return node.name if isinstance(node, tree.Access | tree.Declarator | tree.Parameter) else None


@dataclass(frozen=True, slots=True)
class CompiledKind:
    stage: str
    """The stage whose chart it draws, and which shows the same as text."""
    title: Callable[[str], Message]
    draw: Callable[["CompiledKind", Any, Cursor], Picture]

    def refusal(self, item: Item, why: Message) -> Picture:
        return Picture(self.title(shorten(item.key)), message=why)

    def too_large(self, item: Item, size: Message) -> Picture:
        why = Message(
            "This function is too large to draw: {size}. The stage '{stage}' shows it as text.",
            size=size,
            stage=self.stage,
        )
        return self.refusal(item, why)

    def refuse_early(self, item: Item, tuples: int) -> Picture | None:
        """Some functions are too large even before they are compiled."""
        size = Message("it has {count:,} tuples, and the limit is {most:,}", count=tuples, most=_MOST_TUPLES)
        return self.too_large(item, size) if tuples > _MOST_TUPLES else None


def _picture(title: Message, diagram: Diagram, cursor: Cursor, current: str | None) -> Picture:
    spans = {element: span for element, site in diagram.sites.items() if (span := cursor.span_of(site))}
    return Picture(title, diagram.text, None, spans, current)


def _table(kind: CompiledKind, rows: int, draw: Callable[[], Diagram], cursor: Cursor) -> Picture:
    if rows > _MOST_ROWS:
        size = Message("it has {count:,} rows, and the limit is {most:,}", count=rows, most=_MOST_ROWS)
        return kind.too_large(cursor.item, size)
    diagram = draw()
    return _picture(kind.title(shorten(cursor.item.key)), diagram, cursor, cursor.nearest(diagram.sites))


def _live_ranges(kind: CompiledKind, chart: AllocationChart, cursor: Cursor) -> Picture:
    return _table(kind, len(chart.rows) + len(chart.notes), lambda: draw_bars(chart), cursor)


def _schedule(kind: CompiledKind, chart: ScheduleChart, cursor: Cursor) -> Picture:
    rows = sum(1 + len(block.cycles) for block in chart.blocks)
    return _table(kind, rows, lambda: draw_schedule(chart), cursor)


def _interference(kind: CompiledKind, chart: AllocationChart, cursor: Cursor) -> Picture:
    row = cursor.nearest({number: each.site for number, each in enumerate(chart.rows)}) or 0
    title, ranges = kind.title(shorten(cursor.item.key)), chart.ranges
    if not ranges:
        return kind.refusal(cursor.item, Message("No value in this function needs a register."))
    if len(ranges) > _MOST_RANGES_OF_A_FUNCTION:
        block = chart.rows[row].block
        title = Message("{title}: the ranges live in {block}", title=title, block=block)
        ranges = [each for each in ranges if any(chart.rows[n // 2].block == block for n in each.points)]
    if len(ranges) > _MOST_RANGES:
        size = Message(
            "this block has {count:,} live ranges, and the limit is {most:,}",
            count=len(ranges),
            most=_MOST_RANGES,
        )
        return kind.too_large(cursor.item, size)
    chosen = _range_at(ranges, row, cursor.variable())
    current = None if chosen is None else f"range-{ranges.index(chosen)}"
    return _picture(title, draw_interference(chart, ranges, chosen), cursor, current)


def _range_at(ranges: list[LiveRange], row: int, variable: str | None) -> LiveRange | None:
    """The variable's range that is closest to the row, or else the range that the row begins."""
    if named := [each for each in ranges if variable in each.variables]:
        return min(named, key=lambda each: min(abs(point // 2 - row) for point in each.points))
    return next((each for each in ranges if 2 * row + 1 in each.points and 2 * row not in each.points), None)


COMPILED = {
    GraphKind.LIVE_RANGES: CompiledKind(
        "live-ranges", lambda name: Message("Live ranges of {function}", function=name), _live_ranges
    ),
    GraphKind.INTERFERENCE: CompiledKind(
        "live-ranges", lambda name: Message("Interference in {function}", function=name), _interference
    ),
    GraphKind.SCHEDULE: CompiledKind(
        "schedule", lambda name: Message("Schedule of {function}", function=name), _schedule
    ),
}
