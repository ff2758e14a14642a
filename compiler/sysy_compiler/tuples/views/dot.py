"""Graphviz text: the look that the graphs share, and labels in which any text stays text.

An id is a role and a number, such as `tuple-3`. Table cells can have no class, so an editor
themes them by that role.
"""

from textwrap import wrap

from sysy_compiler.syntax.positions import Listing
from sysy_compiler.tuples.ir import Quad

INK, MUTED, LINE = "#1f2328", "#59636e", "#818b98"
PAPER, SHADE, TINT = "#ffffff", "#f0f2f5", "#ddf4ff"
BLUE, GREEN, ORANGE, PURPLE = "#0969da", "#1a7f37", "#bc4c00", "#8250df"

_LONGEST_TEXT = 64
_WRAP_AT = 44
# Graphviz expands `\N` and the like even in a table, and a listing expands `@LINE@`.
_ESCAPES = str.maketrans(
    {"&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;", "\\": "\\\\", "@": "&#64;", "]": "&#93;"}
)


def escape(text: str) -> str:
    """Short, and safe between a label's tags."""
    if len(text) > _LONGEST_TEXT:
        text = text[: _LONGEST_TEXT - 1] + "…"
    if not text.isprintable():
        text = "".join(character if character.isprintable() else "\ufffd" for character in text)
    return text.translate(_ESCAPES)


def wrapped(text: str) -> str:
    return "<br/>".join(map(escape, wrap(text, _WRAP_AT, break_long_words=False)))


def font(markup: str, colour: str, size: int, face: str = "Courier") -> str:
    return f'<font face="{face}" point-size="{size}" color="{colour}">{markup}</font>'


def cell(element: str, tooltip: str, markup: str, attributes: str = "") -> str:
    """Graphviz keeps the id of a cell only if it has a tooltip."""
    return f'<td id="{element}" tooltip="{tooltip}" {attributes}'.rstrip() + f">{markup}</td>"


class Drawing:
    """One `digraph`, from its opening line on."""

    def __init__(self, key: str, name: str, note: str = "") -> None:
        self.listing = Listing()
        self.sources: dict[str, Quad] = {}
        """The tuple to which each element leads, by id."""
        self.elements: dict[Quad, str] = {}
        """The id of the element that shows each tuple."""
        self._key = key
        self.listing.add(f'digraph "{escape(name)}" {{')
        self.add('graph [fontname="Helvetica", nodesep=0.35, ranksep=0.36, pad=0.2]')
        self.add(f'node [fontname="Courier", fontsize=12, fontcolor="{INK}", color="{LINE}"]')
        self.add(f'edge [fontname="Helvetica", fontsize=10, fontcolor="{MUTED}", color="{LINE}"]')
        self.add("edge [arrowsize=0.7]")
        if note:
            look = f'shape=box, style="rounded,filled", fillcolor="{SHADE}", fontname="Helvetica"'
            self.add(f'note [id="note-0", class="leaf", {look}, label=<{wrapped(note)}>]')
            self.add("{rank=source; note}")

    @property
    def text(self) -> str:
        return "\n".join(self.listing.lines) + "\n"

    def add(self, line: str, quad: Quad | None = None) -> None:
        self.listing.add(f"    {line}", None if quad is None else quad.position(self._key))

    def close(self) -> None:
        self.listing.add("}")
