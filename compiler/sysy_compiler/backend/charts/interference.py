"""The interference graph: an edge joins two ranges of one register file that are live at the same point.

A web that was split is one node for each of its places, so no edge joins two nodes of one register.
"""

from math import cos, pi, sin

from sysy_compiler.backend.charts.allocation import AllocationChart, LiveRange
from sysy_compiler.backend.charts.diagram import Diagram, colour_of
from sysy_compiler.syntax.positions import Listing
from sysy_compiler.tuples.views import dot

_INCHES_PER_NODE = 0.9
_MANY_EDGES = 150
"""More are drawn faintly, so that the bold ones stand out."""


def find_interference(ranges: list[LiveRange]) -> list[tuple[int, int]]:
    """Pairs of indices. Where two ranges overlap, one of them begins a stretch while the other is live."""
    live: dict[tuple[int, bool], list[int]] = {}
    for index, each in enumerate(ranges):
        for point in each.points:
            live.setdefault((point, each.is_float), []).append(index)
    edges = set()
    for (point, is_float), present in live.items():
        for new in set(present).difference(live.get((point - 1, is_float), ())):
            edges.update({(min(new, other), max(new, other)) for other in present if other != new})
    return sorted(edges)


def draw_interference(
    chart: AllocationChart, ranges: list[LiveRange], chosen: LiveRange | None = None
) -> Diagram:
    """The nodes stand on a circle, since a dense graph has no better layout. `chosen` gets bold edges."""
    diagram = Diagram(chart.function)
    diagram.add("graph [layout=neato, outputorder=edgesfirst]")
    diagram.add('node [shape=ellipse, margin="0.04,0.02", width=0.6, fontsize=11]')
    radius = max(1.0, len(ranges) * _INCHES_PER_NODE / (2 * pi))
    for index, each in enumerate(ranges):
        angle, site = 2 * pi * index / len(ranges), chart.rows[each.first_use].site
        if each.register:
            look = f'class="range", style=filled, fillcolor="{colour_of(each.register)}"'
        else:
            look = f'class="spilled", style="filled,dashed", fillcolor="{dot.PAPER}"'
        diagram.add(
            f'r{index} [id="{diagram.link(f"range-{index}", site)}", {look}, '
            f'pos="{radius * sin(angle):.2f},{radius * cos(angle):.2f}!", '
            f"label=<<b>{dot.escape(each.name)}</b><br/>{each.place}>]",
            site,
        )
    edges, bold = find_interference(ranges), f' [class="chosen", color="{dot.BLUE}", penwidth=1.6]'
    width = 0.25 if len(edges) > _MANY_EDGES else 1
    diagram.add(f'edge [class="interference", color="{dot.LINE}", penwidth={width}]')
    for one, other in edges:
        is_bold = chosen in (ranges[one], ranges[other])
        diagram.add(f"r{one} -- r{other}" + (bold if is_bold else ""))
    diagram.close()
    return diagram


def show_interference(chart: AllocationChart) -> Listing:
    return draw_interference(chart, chart.ranges).listing
