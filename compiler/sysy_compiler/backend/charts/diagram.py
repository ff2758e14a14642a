"""Graphviz text whose elements lead to the sites of Uops, and the colour of each register."""

from colorsys import hls_to_rgb
from itertools import count
from textwrap import wrap

from sysy_compiler.diagnostics.message import Message
from sysy_compiler.llvm.ir import Site
from sysy_compiler.syntax.positions import Listing
from sysy_compiler.target.registers import FLOAT_ORDER, INT_ORDER
from sysy_compiler.tuples.views import dot

_CAPTION_WIDTH = 64
_GOLDEN_RATIO = 0.618
"""Steps of this part of the colour wheel keep each hue far from the few before it."""


def colour_of(register: int) -> str:
    """It is light, so that dark text can be read on it in any theme."""
    index = (*INT_ORDER, *FLOAT_ORDER).index(register)
    channels = hls_to_rgb(index * _GOLDEN_RATIO % 1, (0.80, 0.70, 0.87)[index // 5 % 3], 0.7)
    return "#" + "".join(f"{round(255 * channel):02x}" for channel in channels)


class Diagram:
    """One undirected graph, from its opening line on."""

    def __init__(self, name: str) -> None:
        self.listing = Listing()
        self.sites: dict[str, Site] = {}
        """By the id of the element."""
        self._cells = count()
        self.listing.add(f'graph "{dot.escape(name)}" {{')
        self.add('graph [fontname="Helvetica", pad=0.2]')
        self.add(f'node [fontname="Courier", fontsize=12, fontcolor="{dot.INK}", color="{dot.LINE}"]')

    @property
    def text(self) -> str:
        return "\n".join(self.listing.lines) + "\n"

    def add(self, line: str, site: Site = ()) -> None:
        self.listing.add(f"    {line}", *site)

    def link(self, element: str, site: Site) -> str:
        if site:
            self.sites[element] = site
        return element

    def add_table(self, rows: list[str]) -> None:
        self.add('chart [id="chart-0", class="chart", shape=plain, label=<')
        self.add('<table border="0" cellborder="0" cellspacing="1" cellpadding="0">')
        for row in rows:
            self.add(f"<tr>{row}</tr>")
        self.add("</table>>]")

    def heading(self, text: Message | str, attributes: str = "") -> str:
        """A shaded cell of a table."""
        markup = dot.font(f"<b>{dot.escape(str(text))} </b>", dot.INK, 10, "Helvetica")
        return self.cell("heading", markup, f'bgcolor="{dot.SHADE}" cellpadding="3" {attributes}')

    def caption(self, words: Message | str, attributes: str = "", site: Site = ()) -> str:
        """A cell of a table with one or more sentences."""
        text = str(words)
        width = _CAPTION_WIDTH if text.isascii() else _CAPTION_WIDTH // 2  # Chinese is twice as wide.
        lines = "<br/>".join(map(dot.escape, wrap(text, width)))
        markup = dot.font(lines, dot.MUTED, 10, "Helvetica")
        return self.cell("caption", markup, f'align="left" balign="left" cellpadding="3" {attributes}', site)

    def cell(self, role: str, markup: str, attributes: str, site: Site = (), tooltip: str = " ") -> str:
        """An editor themes a cell by its role."""
        return dot.cell(self.link(f"{role}-{next(self._cells)}", site), tooltip, markup, attributes)

    def close(self) -> None:
        self.listing.add("}")
