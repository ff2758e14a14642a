"""One version of a file, parsed and checked. It never changes."""

from bisect import bisect_right
from dataclasses import dataclass
from functools import cached_property

from sysy_compiler.diagnostics.diagnostic import Diagnostic, Severity
from sysy_compiler.diagnostics.dialect import Dialect
from sysy_compiler.diagnostics.lines import LineIndex
from sysy_compiler.semantics.symbols import CheckedItem
from sysy_compiler.syntax.positions import Position


@dataclass(slots=True, eq=False)
class Item:
    key: str
    """The first name that it declares, with `#2`, `#3`… on later items of that name."""
    start: int
    checked: CheckedItem
    """The same object from version to version, until its text or one of its lookups changes."""


@dataclass(eq=False)
class Program:
    text: str
    items: list[Item]
    diagnostics: list[Diagnostic]
    """All of the file's, at the file's offsets, in order."""
    dialect: Dialect = Dialect.SYSY

    @cached_property
    def lines(self) -> LineIndex:
        return LineIndex(self.text)

    @cached_property
    def by_key(self) -> dict[str, Item]:
        return {item.key: item for item in self.items}

    @cached_property
    def has_errors(self) -> bool:
        return any(diagnostic.rule.severity is Severity.ERROR for diagnostic in self.diagnostics)

    def item_at(self, offset: int) -> Item | None:
        index = bisect_right(self.items, offset, key=lambda item: item.start) - 1
        if index < 0 or offset > self.items[index].start + len(self.items[index].checked.parsed.text):
            return None
        return self.items[index]

    def span(self, position: Position) -> tuple[int, int]:
        item = self.by_key[position.item]
        node = item.checked.parsed.nodes[position.node]
        return item.start + node.start, item.start + node.end
