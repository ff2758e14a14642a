"""The names in force at one place in an item. Every lookup outside the item is recorded."""

from collections.abc import Mapping

from sysy_compiler.semantics.spelling import MOST_SEARCHES, similar_name
from sysy_compiler.semantics.symbols import (
    CheckedItem,
    FunctionSymbol,
    GlobalSymbol,
    LocalSymbol,
    TopLevelSymbol,
    Unresolved,
    VariableSymbol,
)
from sysy_compiler.syntax.tree import Access, Call


class Scopes:
    def __init__(self, item: CheckedItem, earlier: Mapping[str, TopLevelSymbol]) -> None:
        self._item = item
        self._earlier = earlier
        self._locals: dict[str, LocalSymbol] = {}
        self._blocks: list[dict[str, LocalSymbol | None]] = []
        """For each open block: its names, and the local that each one hides."""
        self.own: dict[str, TopLevelSymbol] = {}
        """The top-level names that this item has declared so far."""
        self.doubtful = set(item.parsed.uncertain_names)
        """Names that may have been meant as something else, so a misuse of one is not reported."""

    def enter(self) -> None:
        self._blocks.append({})

    def leave(self) -> None:
        for name, hidden in self._blocks.pop().items():
            if hidden is None:
                del self._locals[name]
            else:
                self._locals[name] = hidden

    def declare(self, symbol: LocalSymbol) -> LocalSymbol | None:
        """Fill in what `symbol` hides. Returns the earlier local of its name in the same block, if any."""
        name, block = symbol.name, self._blocks[-1]
        hidden = self._locals.get(name)
        self._locals[name] = symbol
        if hidden is not None:
            symbol.hides = hidden
        elif isinstance(outer := self._top_level(name), GlobalSymbol):
            symbol.hides = outer
        if name in block:
            self.doubtful.add(name)
            return hidden
        block[name] = hidden
        return None

    def variable(self, use: Access) -> VariableSymbol | None:
        found = self._locals.get(use.name) or self._top_level(use.name)
        if found is None or isinstance(found, FunctionSymbol):
            unresolved = self._item.unresolved
            similar = similar_name(use.name, self._locals) if len(unresolved) < MOST_SEARCHES else None
            unresolved.append(Unresolved(use, found is not None, similar))
            return None
        self._item.symbols[use.id] = found
        return found

    def function(self, use: Call) -> FunctionSymbol | None:
        found = self._top_level(use.name)
        if not isinstance(found, FunctionSymbol):
            self._item.unresolved.append(Unresolved(use, found is not None or use.name in self._locals))
            return None
        self._item.symbols[use.id] = found
        return found

    def _top_level(self, name: str) -> TopLevelSymbol | None:
        if name in self.own:
            return self.own[name]
        found = self._item.lookups[name] = self._earlier.get(name)
        return found
