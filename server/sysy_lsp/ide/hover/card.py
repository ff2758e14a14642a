"""What a hover says, and its two renderings. Users' text only ever stands inside a code span or fence."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from sysy_compiler.diagnostics.message import Message

_BACKTICKS = re.compile("`+")


@dataclass(frozen=True, slots=True)
class Hover:
    start: int
    end: int
    markdown: str
    plain: str


class Card:
    """A line of SysY, then labelled paragraphs."""

    def __init__(self, title: str, language: str = "sysy") -> None:
        self._title = title
        self._language = language
        self._paragraphs: list[tuple[str, Sequence[str] | str]] = []

    def add(self, label: str, *entries: Message | str) -> None:
        """Several entries make a list, and none makes no paragraph."""
        if entries:
            self._paragraphs.append((label, [str(entry) for entry in entries]))

    def quote(self, label: str, text: str) -> None:
        """Lines of the user's own prose, if there are any."""
        if text:
            self._paragraphs.append((label, text))

    def at(self, start: int, end: int) -> Hover:
        fence = _fence(self._title, 3)
        markdown = [f"{fence}{self._language}\n{self._title}\n{fence}"]
        plain = [self._title]
        for label, entries in self._paragraphs:
            if isinstance(entries, str):
                fence = _fence(entries, 3)
                markdown.append(f"{fence}text\n{entries}\n{fence}")
                plain.append(f"{label}: {entries}")
                continue
            body = f" {entries[0]}" if len(entries) == 1 else "".join(f"\n- {entry}" for entry in entries)
            markdown.append(f"**{label}:**{body}")
            plain.append(f"{label}:{body}")
        return Hover(start, end, "\n\n".join(markdown), "\n".join(plain))


def code(text: str) -> str:
    """One line of text as a code span."""
    fence = _fence(text, 1)
    padding = " " if len(fence) > 1 else ""
    return f"{fence}{padding}{text}{padding}{fence}"


def with_rest(shown: list[str], total: int) -> list[str]:
    """The first entries of a list of `total`, and a count of the others."""
    return shown if total <= len(shown) else [*shown, f"and {total - len(shown)} more"]


def _fence(text: str, shortest: int) -> str:
    return "`" * max([shortest, *[len(run) + 1 for run in _BACKTICKS.findall(text)]])
