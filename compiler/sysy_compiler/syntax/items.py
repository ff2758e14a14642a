"""Keep a file's top-level items up to date, scanning and parsing only near each edit."""

import re
from bisect import bisect_left
from functools import partial
from typing import NamedTuple

from sysy_compiler.diagnostics import limits
from sysy_compiler.diagnostics import syntax_rules as rules
from sysy_compiler.diagnostics.bugs import blaming
from sysy_compiler.diagnostics.diagnostic import Diagnostic, Rule
from sysy_compiler.diagnostics.dialect import Dialect
from sysy_compiler.diagnostics.message import Message
from sysy_compiler.syntax.parser import PhraseCache, parse_item
from sysy_compiler.syntax.scan import Scanner, before_ctrl_z
from sysy_compiler.syntax.steps import Job, Steps
from sysy_compiler.syntax.tree import ParsedItem

SPARE_BYTES = 2_000_000
"""The room for items that have left the file, which an undo or a cut and paste may bring back."""


def footprint(item: ParsedItem) -> int:
    """About how many bytes an item takes in memory. A tree of dense code takes 80 for each character."""
    return 1000 + 80 * len(item.text)


def _refusal(rule: Rule, message: Message) -> ParsedItem:
    return ParsedItem("", None, [], [Diagnostic(rule, 0, 0, message)])


_TOO_LARGE = _refusal(
    rules.FILE_TOO_LARGE,
    Message(
        "this file is longer than the limit of {limit:,} characters, so none of it is read",
        limit=limits.FILE_CHARACTERS,
    ),
)
_TOO_BROKEN = _refusal(
    rules.TOO_MANY_ERRORS,
    Message(
        "this file has more than {limit:,} syntax errors, so the rest is not read; is it SysY?",
        limit=limits.SYNTAX_ERRORS,
    ),
)

_HEADER = re.compile(r"(?:int|float|char|void)\s+(\w+)\s*\(")


class _Entry(NamedTuple):
    """An item, with distances from where its scan began: the end of the item before it."""

    gap: int
    length: int
    lookahead: int
    item: ParsedItem


class ItemParser:
    def __init__(self, dialect: Dialect = Dialect.SYSY) -> None:
        self._dialect = dialect
        self.parsed_count = 0
        self._text = ""
        self._found: list[_Entry] = []
        self._positions = [0]
        self._mistakes = 0
        self._by_text: dict[str, ParsedItem] = {}
        """The file's items and the spare ones. The most recently used comes last."""
        self._phrases: PhraseCache = {}

    def update(self, text: str) -> Steps[list[tuple[int, ParsedItem]]]:
        """Each item of `text`, with its offset. Abandoning the steps midway does no harm.

        If a limit leaves some of the text unread, an item without text comes first, and says so.
        """
        if len(text) > limits.FILE_CHARACTERS:
            return [(0, _TOO_LARGE)]
        text = before_ctrl_z(text)
        old_text, old, old_positions = self._text, self._found, self._positions
        growth = len(text) - len(old_text)
        edit_start, edit_end = _changed_range(old_text, text)
        found: list[_Entry] = []
        positions = [0]
        position = index = mistakes = 0
        scanner = Scanner(text, self._dialect)
        may_resume = self._mistakes <= limits.SYNTAX_ERRORS
        parsed_now: dict[str, ParsedItem] = {}
        while mistakes <= limits.SYNTAX_ERRORS:
            # Past the edit, once an item ends where an old one did, all the later items are the old ones.
            if position > edit_end and may_resume:
                index = bisect_left(old_positions, position - growth)
                if index < len(old) and old_positions[index] == position - growth:
                    ahead = self._mistakes and sum([each.item.mistakes for each in old[index:]])
                    if may_resume := mistakes + ahead <= limits.SYNTAX_ERRORS:
                        mistakes += ahead
                        found += old[index:]
                        positions += [later + growth for later in old_positions[index + 1 :]]
                        break
            # Before the edit, an old item stands if its scan looked at nothing that has changed.
            has_old = index < len(old) and old_positions[index] == position
            if has_old and position + old[index].lookahead <= edit_start:
                entry = old[index]
                index += 1
            elif extent := scanner.item(position):
                start, end, lookahead = extent
                source = text[start:end]
                item = parsed_now.get(source) or self._by_text.pop(source, None)
                if item is None:
                    header = _HEADER.match(source)
                    parse = blaming("parser", header[1] if header else "")(parse_item)
                    work = partial(parse, source, self._phrases, self._dialect)
                    item = yield from Job(work, len(source)).steps()
                    self.parsed_count += 1
                parsed_now[item.text] = self._by_text[item.text] = item
                entry = _Entry(start - position, end - position, lookahead - position, item)
                index = bisect_left(old_positions, end)
            else:
                break
            found.append(entry)
            mistakes += entry.item.mistakes
            position += entry.length
            positions.append(position)
        self._text, self._found, self._positions, self._mistakes = text, found, positions, mistakes
        self._trim()
        items = [(at + entry.gap, entry.item) for at, entry in zip(positions, found, strict=False)]
        return items if mistakes <= limits.SYNTAX_ERRORS else [(0, _TOO_BROKEN), *items]

    def forget(self, item: ParsedItem) -> None:
        """The next update scans the whole file, and finds the other items by their text."""
        self._text, self._found, self._positions, self._mistakes = "", [], [0], 0
        self._by_text.pop(item.text, None)

    def _trim(self) -> None:
        """Of the items that have left the file, keep the newest that fit in the room."""
        live = {entry.item for entry in self._found}
        room = SPARE_BYTES
        for item in [item for item in reversed(self._by_text.values()) if item not in live]:
            if (size := footprint(item)) <= room:
                room -= size
            else:
                del self._by_text[item.text]


def _changed_range(old: str, new: str) -> tuple[int, int]:
    """The part of `new` that lies between the longest prefix and suffix that it shares with `old`."""
    lengths = range(1, min(len(old), len(new)) + 1)
    prefix = bisect_left(lengths, True, key=lambda length: not new.startswith(old[:length]))
    rest = lengths[: len(lengths) - prefix]
    suffix = bisect_left(rest, True, key=lambda length: not new.endswith(old[-length:]))
    return prefix, len(new) - suffix
