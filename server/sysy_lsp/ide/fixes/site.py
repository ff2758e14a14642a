"""The place of one diagnostic, and edits there that keep comments, indentation and line ends."""

from bisect import bisect_left
from dataclasses import dataclass
from typing import NamedTuple
from weakref import WeakKeyDictionary

from sysy_compiler.diagnostics.diagnostic import change_to
from sysy_compiler.diagnostics.lines import LINE_END
from sysy_compiler.diagnostics.message import Message
from sysy_compiler.semantics.program import Item, Program
from sysy_compiler.syntax.tokens import COMMENTS, Tokens, tokenise
from sysy_compiler.syntax.tree import Node, ParsedItem
from sysy_compiler.syntax.walk import path_to
from sysy_lsp.ide.formatting.edits import Edit

_tokens: WeakKeyDictionary[ParsedItem, Tokens] = WeakKeyDictionary()


class Fix(NamedTuple):
    title: Message
    edits: list[Edit]
    """They do not overlap."""


@dataclass(slots=True)
class Site:
    """Offsets count from the item's start, as its tree's do. An edit may reach outside the item."""

    program: Program
    item: Item
    start: int
    end: int

    @property
    def text(self) -> str:
        return self.item.checked.parsed.text

    @property
    def marked(self) -> str:
        return self.text[self.start : self.end]

    @property
    def tokens(self) -> Tokens:
        """As they were typed: the parser sees mended ones."""
        parsed = self.item.checked.parsed
        if parsed not in _tokens:
            _tokens[parsed] = tokenise(parsed.text)
        return _tokens[parsed]

    @property
    def newline(self) -> str:
        text = self.program.text
        found = LINE_END.search(text, self.item.start + self.start) or LINE_END.search(text)
        return found[0] if found else "\n"

    def path(self, offset: int) -> list[Node]:
        return path_to(self.item.checked.parsed, offset)

    def token_from(self, offset: int) -> int:
        return bisect_left(self.tokens.starts, offset, hi=len(self.tokens))

    def line_before(self, offset: int) -> str:
        lines, offset = self.program.lines, self.item.start + offset
        return lines.text[lines.starts[lines.line_of(offset)] : offset]

    def line_after(self, offset: int) -> str:
        """With the line's ending."""
        text, offset = self.program.text, self.item.start + offset
        ending = LINE_END.search(text, offset)
        return text[offset : ending.end() if ending else len(text)]

    def indent(self, offset: int) -> str:
        return _blanks(self.line_before(offset))

    def begins_line(self, offset: int) -> bool:
        return not self.line_before(offset).strip(" \t")

    def separator(self, offset: int) -> str:
        """What parts new statements from the one at `offset`."""
        return self.newline + self.indent(offset) if self.begins_line(offset) else " "

    def code(self, start: int, end: int) -> str:
        """The tokens of a span on one line, without comments."""
        inside = range(self.token_from(start), self.token_from(end))
        tokens = self.tokens
        return "".join(tokens.texts[i] + " " * (not tokens.touches_next(i)) for i in inside).rstrip(" ")

    def comments(self, start: int, end: int) -> str:
        """Those of a span, ready to stand at its start with code after them."""
        tokens, found = self.tokens, []
        for index in range(max(1, self.token_from(start)), self.token_from(end) + 1):
            gap = self.text[max(start, tokens.ends[index - 1]) : min(end, tokens.starts[index])]
            found += COMMENTS.findall(gap)
        next_line = self.newline + self.indent(start)
        return "".join(each + (next_line if each.startswith("//") else " ") for each in found)

    def replace(self, start: int, end: int, text: str) -> Edit:
        return Edit(start, end, self.comments(start, end) + text)

    def change(self, start: int, end: int, text: str) -> Fix:
        return Fix(change_to(text).title, [self.replace(start, end, text)])

    def remove(self, start: int, end: int) -> Edit:
        """Take the blanks after it too, or the whole line if nothing else is on it."""
        before, after = self.line_before(start), self.line_after(end)
        comments = self.comments(start, end)
        if after.strip():
            return Edit(start, end + len(_blanks(after)), comments)
        if comments:
            return Edit(start, end, comments.rstrip())
        if before.strip():
            return Edit(start - len(before) + len(before.rstrip()), end, "")
        return Edit(start - len(before), end + len(after), "")


def _blanks(text: str) -> str:
    return text[: len(text) - len(text.lstrip(" \t"))]
