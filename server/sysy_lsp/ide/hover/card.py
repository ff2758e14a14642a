"""What a hover says, and its two renderings. Users' text only ever stands inside a code span or fence."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import reduce

from sysy_compiler.diagnostics.message import Message

_BACKTICKS = re.compile("`+")


@dataclass(frozen=True, slots=True)
class Hover:
    start: int
    end: int
    markdown: str
    plain: str


Words = Message | str
"""A plain string is never English. It is source text, a number or a name."""


class Card:
    """A line of SysY, then labelled paragraphs. They are worded only by `at`."""

    def __init__(self, title: Words, language: str = "sysy") -> None:
        self._title = title
        self._language = language
        self._paragraphs: list[tuple[Message, tuple[Words, ...] | str]] = []

    def add(self, label: Message, *entries: Words) -> None:
        """Several entries make a list, and none makes no paragraph."""
        if entries:
            self._paragraphs.append((label, entries))

    def quote(self, label: Message, text: str) -> None:
        """Add lines of the user's own prose, if there are any."""
        if text:
            self._paragraphs.append((label, text))

    def at(self, start: int, end: int) -> Hover:
        markdown, plain = [_block(str(self._title), self._language)], [str(self._title)]
        for label, entries in self._paragraphs:
            if isinstance(entries, str):
                markdown.append(_block(entries, "text"))
                plain.append(f"{label}: {entries}")
                continue
            body = f" {entries[0]}" if len(entries) == 1 else "".join(f"\n- {entry}" for entry in entries)
            markdown.append(f"**{label}:**{body}")
            plain.append(f"{label}:{body}")
        return Hover(start, end, "\n\n".join(markdown), "\n".join(plain))


def code(text: str) -> str:
    """Make a code span of one line of text."""
    fence = _fence(text, 1)
    padding = " " if len(fence) > 1 else ""
    return f"{fence}{padding}{text}{padding}{fence}"


def sentence(words: Words) -> Message:
    return Message("{words}.", words=words)


def with_rest(shown: Sequence[Words], total: int) -> list[Words]:
    """Return the first entries of a list of `total`, and a count of the others."""
    others = total - len(shown)
    return [*shown, Message("and {count} more", count=others)] if others > 0 else [*shown]


def listed(entries: Sequence[Words], most: int = 20) -> Words:
    """Put commas between one or more entries. Those past `most` are only counted."""
    shown = with_rest(entries[:most], len(entries))
    return reduce(lambda first, last: Message("{first}, {last}", first=first, last=last), shown)


def either(first: Words, last: Words) -> Words:
    return Message("{first} or {last}", first=first, last=last)


def _block(text: str, language: str) -> str:
    fence = _fence(text, 3)
    return f"{fence}{language}\n{text}\n{fence}"


def _fence(text: str, shortest: int) -> str:
    return "`" * max([shortest, *[len(run) + 1 for run in _BACKTICKS.findall(text)]])
