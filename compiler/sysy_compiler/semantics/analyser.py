"""Check a file as it is edited, redoing only the items whose text or lookups have changed."""

from functools import partial

from sysy_compiler.semantics.checker import check_item
from sysy_compiler.semantics.program import Item, Program
from sysy_compiler.semantics.symbols import CheckedItem, TopLevelSymbol
from sysy_compiler.semantics.top_level import TopLevel
from sysy_compiler.syntax.items import ItemParser
from sysy_compiler.syntax.steps import Job, Steps, finish
from sysy_compiler.syntax.tree import ParsedItem

_RESULTS_PER_TEXT = 3
"""One text can stand in a file twice with different lookups, and an undo brings old lookups back."""
_SPARE_CHARACTERS = 20_000
"""How much text that is no longer in the file may keep its results, beyond the file's own length."""


class _Result:
    """A checked item, with its lookups in the form that is quickest to test."""

    __slots__ = ("checked", "found", "missing", "name")

    def __init__(self, checked: CheckedItem) -> None:
        self.checked = checked
        self.found = {name: symbol for name, symbol in checked.lookups.items() if symbol}.items()
        self.missing = [name for name, symbol in checked.lookups.items() if symbol is None]
        self.name = (checked.exports[0].name if checked.exports else "") or "?"


class Analyser:
    def __init__(self) -> None:
        self.parser = ItemParser()
        self.checked_count = 0
        self._results: dict[ParsedItem, list[_Result]] = {}
        self._characters = 0
        """The length of all the text in `_results`."""
        self._exported: dict[str, TopLevelSymbol] = {}
        """Each name's latest symbol. An equal one reuses it, so that lookups compare by identity."""

    def update(self, text: str) -> Steps[Program]:
        """Caches hold only pure results, so the generator may be dropped at any pause."""
        parsed_items = yield from self.parser.update(text)
        if self._characters > 2 * len(text) + _SPARE_CHARACTERS:
            self._keep_only([parsed for _, parsed in parsed_items])
        top_level = TopLevel(text)
        visible = top_level.visible
        entries, names = visible.items(), visible.keys()
        ordinals: dict[str, int] = {}
        items = []
        for start, parsed in parsed_items:
            for result in self._results.get(parsed, ()):
                if result.found <= entries and names.isdisjoint(result.missing):
                    break
            else:
                result = yield from self._check(parsed, visible)
            name = result.name
            ordinal = ordinals[name] = ordinals.get(name, 0) + 1
            item = Item(name if ordinal == 1 else f"{name}#{ordinal}", start, result.checked)
            items.append(item)
            top_level.add(item)
        return Program(text, items, top_level.diagnostics(items))

    def _check(self, parsed: ParsedItem, visible: dict[str, TopLevelSymbol]) -> Steps[_Result]:
        checked = yield from Job(partial(check_item, parsed, visible), len(parsed.text)).steps()
        self.checked_count += 1
        for index, symbol in enumerate(checked.exports):
            if self._exported.get(symbol.name) != symbol:
                self._exported[symbol.name] = symbol
            checked.exports[index] = self._exported[symbol.name]
        result = _Result(checked)
        older = self._results.get(parsed, [])
        if not older:
            self._characters += len(parsed.text)
        self._results[parsed] = [result, *older[: _RESULTS_PER_TEXT - 1]]
        return result

    def _keep_only(self, current: list[ParsedItem]) -> None:
        self._results = {parsed: self._results[parsed] for parsed in current if parsed in self._results}
        self._characters = sum(len(parsed.text) for parsed in self._results)
        newest = (results[0].checked for results in self._results.values())
        self._exported = {symbol.name: symbol for checked in newest for symbol in checked.exports}


def analyse(text: str) -> Program:
    return finish(Analyser().update(text))
