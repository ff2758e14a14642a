"""From a name to its declaration, and to its other occurrences."""

from bisect import bisect_right
from functools import cached_property
from typing import NamedTuple

from sysy_compiler.semantics.program import Item, Program
from sysy_compiler.syntax.steps import Steps
from sysy_compiler.syntax.tree import Declaration, FunctionDefinition
from sysy_compiler.syntax.walk import name_span
from sysy_lsp.ide.navigation.item_cache import ItemCache
from sysy_lsp.ide.navigation.occurrences import Occurrence, occurrences_in


class Reference(NamedTuple):
    """An occurrence, with the file's offsets."""

    start: int
    end: int
    occurrence: Occurrence
    declared_at: int | None
    """None for a runtime function, and for a name that nothing declares."""


class Names:
    """The names of one version of a file."""

    def __init__(self, program: Program, cache: ItemCache) -> None:
        self.program = program
        self._cache = cache

    @cached_property
    def top_level(self) -> dict[tuple[str, bool], int]:
        """Map each name, and whether it is a function's, to its first declaration."""
        first: dict[tuple[str, bool], int] = {}
        for item in self.program.items:
            tree = item.checked.parsed.tree
            if isinstance(tree, FunctionDefinition):
                first.setdefault((tree.name, True), item.start + tree.name_start)
            elif isinstance(tree, Declaration):
                for each in tree.declarators:
                    first.setdefault((each.name, False), item.start + name_span(each)[0])
        return first

    def at(self, offset: int) -> Steps[Reference | None]:
        """Find the name under the cursor, or just before it."""
        if (item := self.program.item_at(offset)) is None:
            return None
        found = yield from self._cache.get(occurrences_in, item.checked)
        index = bisect_right(found, offset - item.start, key=lambda each: each.start) - 1
        if index < 0 or item.start + found[index].end < offset:
            return None
        return self._placed(item, found[index])

    def spelled(self, name: str) -> Steps[list[Reference]]:
        """Find every occurrence of `name`, whatever it refers to."""
        references = []
        for item in self.program.items:
            if name in item.checked.parsed.text:
                found = yield from self._cache.get(occurrences_in, item.checked)
                references += [self._placed(item, each) for each in found if each.name == name]
        return references

    def _placed(self, item: Item, occurrence: Occurrence) -> Reference:
        if occurrence.declared_at is not None:
            declared_at: int | None = item.start + occurrence.declared_at
        else:  # a use that comes too early still leads to its declaration
            declared_at = self.top_level.get((occurrence.name, occurrence.is_function))
        return Reference(item.start + occurrence.start, item.start + occurrence.end, occurrence, declared_at)


def definition(names: Names, offset: int) -> Steps[tuple[int, int] | None]:
    here = yield from names.at(offset)
    if here is None or here.declared_at is None:
        return None
    return here.declared_at, here.declared_at + len(here.occurrence.name)


def references(names: Names, offset: int) -> Steps[list[Reference]]:
    """Return the references in order, with the declaration among them."""
    if (here := (yield from names.at(offset))) is None:
        return []
    meaning = here.declared_at, here.occurrence.is_function
    alike = yield from names.spelled(here.occurrence.name)
    return [each for each in alike if (each.declared_at, each.occurrence.is_function) == meaning]
