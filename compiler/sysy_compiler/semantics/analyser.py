"""Check a file as it is edited, redoing only the items whose text or lookups have changed."""

from functools import partial

from sysy_compiler.diagnostics.bugs import blaming
from sysy_compiler.diagnostics.dialect import Dialect
from sysy_compiler.semantics.checker import check_item
from sysy_compiler.semantics.program import Item, Program
from sysy_compiler.semantics.symbols import CheckedItem, TopLevelSymbol
from sysy_compiler.semantics.top_level import TopLevel
from sysy_compiler.syntax.items import SPARE_BYTES, ItemParser, footprint
from sysy_compiler.syntax.steps import Job, Steps, finish
from sysy_compiler.syntax.tree import ParsedItem

_RESULTS_PER_TEXT = 3
"""One text can stand in a file twice with different lookups, and an undo brings old lookups back."""


class _Result:
    """A checked item, with its lookups in the form that is quickest to test."""

    __slots__ = ("checked", "found", "missing", "name", "size")

    def __init__(self, checked: CheckedItem) -> None:
        self.checked = checked
        self.found = {name: symbol for name, symbol in checked.lookups.items() if symbol}.items()
        self.missing = [name for name, symbol in checked.lookups.items() if symbol is None]
        self.name = (checked.exports[0].name if checked.exports else "") or "?"
        self.size = footprint(checked.parsed)
        """The checker's tables have a row for each node, so they grow as the tree does."""


class Analyser:
    def __init__(self, dialect: Dialect = Dialect.SYSY) -> None:
        self.dialect = dialect
        self.parser = ItemParser(dialect)
        self.checked_count = 0
        self._results: dict[ParsedItem, list[_Result]] = {}
        self._bytes = 0
        """The size of all that was put in `_results` since it was last cleared out, and of what stayed."""
        self._exported: dict[str, TopLevelSymbol] = {}
        """Each name's latest symbol. An equal one reuses it, so that lookups compare by identity."""

    def update(self, text: str) -> Steps[Program]:
        """Caches hold only pure results, so the generator may be dropped at any pause."""
        parsed_items = yield from self.parser.update(text)
        top_level = TopLevel(text, self.dialect)
        visible = top_level.visible
        entries, names = visible.items(), visible.keys()
        ordinals: dict[str, int] = {}
        items, used = [], []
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
            used.append(result)
            top_level.add(item)
        if self._bytes > sum([result.size for result in set(used)]) + SPARE_BYTES:
            self._keep_only(used)
        return Program(text, items, top_level.diagnostics(items), self.dialect)

    def forget(self, parsed: ParsedItem) -> None:
        self.parser.forget(parsed)
        self._results.pop(parsed, None)

    def _check(self, parsed: ParsedItem, visible: dict[str, TopLevelSymbol]) -> Steps[_Result]:
        check = blaming("checker", getattr(parsed.tree, "name", ""))(check_item)
        checked = yield from Job(partial(check, parsed, visible), len(parsed.text)).steps()
        self.checked_count += 1
        for index, symbol in enumerate(checked.exports):
            if self._exported.get(symbol.name) != symbol:
                self._exported[symbol.name] = symbol
            checked.exports[index] = self._exported[symbol.name]
        result = _Result(checked)
        older = self._results.get(parsed, [])
        self._bytes += result.size
        self._results[parsed] = [result, *older[: _RESULTS_PER_TEXT - 1]]
        return result

    def _keep_only(self, used: list[_Result]) -> None:
        self._results, self._bytes = {}, 0
        for result in dict.fromkeys(used):
            self._results.setdefault(result.checked.parsed, []).append(result)
            self._bytes += result.size
        self._exported = {symbol.name: symbol for result in used for symbol in result.checked.exports}


def analyse(text: str, dialect: Dialect = Dialect.SYSY) -> Program:
    return finish(Analyser(dialect).update(text))
