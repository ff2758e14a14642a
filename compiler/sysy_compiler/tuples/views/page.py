"""The lines of a text view, each linked to the source of a tuple."""

from collections.abc import Iterable

from sysy_compiler.syntax.positions import Listing
from sysy_compiler.tuples.ir import Block, Function, Quad
from sysy_compiler.tuples.views.printer import Printer

_WIDEST_COLUMN = 60


class Page:
    def __init__(self, function: Function) -> None:
        self.listing = Listing()
        self.printer = Printer(function)
        self._key = function.key

    def add(self, line: str, quad: Quad | None = None) -> None:
        self.listing.add(line, None if quad is None else quad.position(self._key))

    def add_quads(self, quads: Iterable[Quad], indent: str) -> None:
        for quad in quads:
            self.add(indent + self.printer.quad(quad), quad)

    def add_columns(self, rows: list[tuple[str, str, Quad | None]]) -> None:
        width = min(max(len(left) for left, _, _ in rows), _WIDEST_COLUMN)
        for left, right, quad in rows:
            self.add(f"    {left:{width}}   {right}".rstrip(), quad)

    def add_heading(self, block: Block) -> None:
        role = " (entrance)" if block.number == 0 else ""
        targets = "exit" if block.is_exit else ", ".join(f"B{number}" for number in block.successors)
        self.add(f"B{block.number}{role} -> {targets}", block.quads[0] if block.quads else None)
