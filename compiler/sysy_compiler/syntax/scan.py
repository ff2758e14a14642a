"""Find where a top-level item begins and ends, without parsing it.

Braces and semicolons settle it for valid text. In broken text, function headers and layout keep one
mistake from swallowing the items after it. None of those guesses can apply to a valid program.
"""

import re
from collections.abc import Iterator
from functools import cache
from itertools import islice
from typing import NamedTuple

from sysy_compiler.diagnostics.dialect import Dialect, Feature
from sysy_compiler.diagnostics.limits import NESTING
from sysy_compiler.diagnostics.source import CTRL_Z
from sysy_compiler.syntax.look_alikes import ODD_SPACES
from sysy_compiler.syntax.tokens import (
    CHARACTER,
    COMMENT,
    DIRECTIVE,
    GAP,
    OPEN_STRING,
    tokenise,
    without_block_comments,
)

_BLANK = rf"(?:[\s{ODD_SPACES}]|{COMMENT})"

_GAP = re.compile(GAP)
_ALONE = re.compile(rf"{DIRECTIVE}|[{ODD_SPACES}]+")
_FUNCTION = re.compile(rf"(?:\w++(?:{_BLANK}|\*)*+){{2,6}}[(（]|\w++\s*+\([^;{{}}()]*+\)\s*+\{{")
_MEMBERS = re.compile(r"[\w\s,)\[\]]{0,200}+\{")
_DEFINITION = re.compile(r"[^;{}()]*+\([^;{}()]*+\)\s*+\{")
_ENDINGS = ("header", "cut")
_MARKS_PAST_END = 500
"""How far past a function's end a surplus `}` is looked for."""
_MOST_BRACES = 3 * NESTING
"""No valid item has as many open at once, in blocks and lists together."""
_LONGEST_TRIMMED = 100_000
"""A longer broken item keeps the comments after it, since only tokenising it would find them."""


class _Patterns(NamedTuple):
    """The patterns that depend on which words begin a declaration."""

    type_words: re.Pattern[str]
    mark: re.Pattern[str]
    header_at_margin: re.Pattern[str]


@cache
def _patterns(dialect: Dialect) -> _Patterns:
    types = ["int", "float", "void"] + ["char"] * dialect.has(Feature.CHAR)
    qualifiers = ["const"] + ["static"] * dialect.has(Feature.STATIC)
    type_, qualifier, declares = (
        rf"(?:{'|'.join(words)})\b" for words in (types, qualifiers, qualifiers + types)
    )
    initials = "".join(word[0] for word in qualifiers + types)
    mark = rf"""(?=[;{{}}；｛｝/"'\#{initials}])(?:
        (?P<semicolon>[;；]) | (?P<open>[{{｛]) | (?P<close>[}}｝])
        | {COMMENT} | {OPEN_STRING}"? | {CHARACTER} | (?P<directive>{DIRECTIVE}) | (?P<unclosed>/\*|')
        | \b(?P<header>{type_})(?={_BLANK}++\w++{_BLANK}*+[(（]) | \b(?P<declaration>{declares})
    )"""
    return _Patterns(
        re.compile(rf"(?:{qualifier}{_BLANK}*+){{1,{len(qualifiers)}}}{type_}|{declares}|\w++[ \t*]++(?=\w)"),
        re.compile(mark, re.VERBOSE),
        re.compile(rf"[\r\n]{type_}[ \t]++\w++[ \t]*+\("),
    )


def before_ctrl_z(text: str) -> str:
    """A Ctrl-Z that only line ends follow marks the end of the file, and is no part of the program."""
    end = text.find(CTRL_Z, len(text.rstrip("\r\n" + CTRL_Z)))
    return text if end < 0 else text[:end]


class Extent(NamedTuple):
    start: int
    end: int
    lookahead: int
    """The scanner read no text from here on. The end of the text counts as a character."""


class Scanner:
    def __init__(self, text: str, dialect: Dialect = Dialect.SYSY) -> None:
        self.text = text
        self.patterns = _patterns(dialect)
        self.seen = 0
        """How far the scan of the current item has read."""
        self.unclosed = len(text)
        """Where a `/*` has no end. No later `/*` can have one, so the search is not made again."""

    def item(self, position: int) -> Extent | None:
        """The first item at or after `position`. It depends on one character before that, too."""
        text = self.text
        self.seen = 0
        gap = self.match(_GAP, 1 if position == 0 and text.startswith("\ufeff") else position)
        assert gap is not None
        start = gap.end()
        if start == len(text):
            return None
        if match := _ALONE.match(text, start):
            return Extent(start, match.end(), match.end() + 1)
        if match := self.match(_FUNCTION, start):
            end = self.function(start, match.end() - 1)
        elif match := self.match(self.patterns.type_words, start):
            end = self.declaration(start, match.end())
        else:
            end = self.unreadable(start)
        # No pattern looks past the next brace or semicolon. If that is far off, assume the worst.
        following = islice(self.marks(max(end, self.seen)), 20)
        if not any(kind in ("semicolon", "open", "close") for kind, _ in following):
            self.seen = len(text)
        return Extent(start, end, self.seen + 1)

    def match(self, pattern: re.Pattern[str], position: int) -> re.Match[str] | None:
        if position >= self.unclosed:
            pattern = without_block_comments(pattern)
        return pattern.match(self.text, position)

    def marks(self, position: int) -> Iterator[tuple[str, int]]:
        """The kind and offset of all that can bound an item, outside comments and strings.

        After too many braces, a last mark, "cut", ends the item before the next function.
        """
        mark = self.patterns.mark
        pattern = mark if position < self.unclosed else without_block_comments(mark)
        depth = 0
        for match in pattern.finditer(self.text, position):
            kind = match.lastgroup
            if kind == "unclosed":
                self.seen = len(self.text)
                if pattern is mark and match[0] == "/*":
                    self.unclosed = min(self.unclosed, match.start())
                    yield from self.marks(match.end())
                    return
            elif kind is not None:
                if match.end() > self.seen:
                    self.seen = match.end()
                yield kind, match.start()
                if kind in ("open", "close"):
                    depth += 1 if kind == "open" else -1
                    if abs(depth) > _MOST_BRACES:
                        self.seen = len(self.text)
                        header = self.patterns.header_at_margin.search(self.text, match.end())
                        yield "cut", header.start() if header else len(self.text)
                        return
        self.seen = len(self.text)

    def at_margin(self, offset: int) -> bool:
        return self.text[offset - 1] in "\r\n"

    def begins_line(self, offset: int) -> bool:
        while offset and self.text[offset - 1] in " \t":
            offset -= 1
        return self.at_margin(offset)

    def is_header(self, offset: int) -> bool:
        """Tell a function from a half-typed `int` on the line before a call."""
        return self.at_margin(offset) or _DEFINITION.match(self.text, offset) is not None

    def end_before(self, start: int, stop: int) -> int:
        """The end of the last token between these offsets."""
        if stop - start > _LONGEST_TRIMMED:
            return start + 1 + len(self.text[start + 1 : stop].rstrip())
        tokens = tokenise(self.text[start:stop])
        return start + tokens.ends[len(tokens) - 1]

    def function(self, start: int, position: int) -> int:
        """Where a function ends: at the `}` that closes its body, or else before the next item."""
        depth = 0
        has_body = False
        end = None  # Where it ends, unless a surplus `}` shows that it goes on.
        tail = None  # The start of a run of declarations at the margin: globals, if it never closes.
        in_declaration, declared = False, start
        stop = len(self.text)
        marks_left = _MARKS_PAST_END
        for kind, offset in self.marks(position):
            if end is not None and (marks_left := marks_left - 1) < 0:
                break
            if kind == "semicolon":
                if not has_body and end is None:
                    if tail is not None:
                        break
                    end = offset + 1
                if not in_declaration:
                    tail = None
                in_declaration = False
            elif kind == "open":
                depth += 1
                if not has_body:
                    has_body, end, tail, in_declaration = True, None, None, False
                elif not in_declaration or self.text.find("=", declared, offset) < 0:  # no initialiser
                    tail, in_declaration = None, False
            elif kind == "close":
                depth -= 1
                if depth < 0 or (depth == 0 and end is None):
                    depth, end, has_body = 0, offset + 1, True
                if not in_declaration:
                    tail = None
            elif kind == "cut":
                return self.end_before(start, offset)
            elif kind == "header" and ((depth == 0 and end is not None) or self.is_header(offset)):
                stop = offset
                break
            elif self.at_margin(offset):
                if depth == 0 and end is not None:
                    break
                tail = offset if tail is None else tail
                in_declaration, declared = kind != "directive", offset
        return end if end is not None else self.end_before(start, stop if tail is None else tail)

    def declaration(self, start: int, position: int) -> int:
        # Braces hide semicolons in a `struct`, but not in an initialiser, which may be unclosed.
        has_members = _MEMBERS.match(self.text, start) is not None
        depth = 0
        for kind, offset in self.marks(position):
            if kind == "semicolon":
                if depth <= 0:
                    return offset + 1
            elif kind == "open":
                depth += has_members
            elif kind == "close":
                depth -= 1
            elif kind in _ENDINGS or (self.begins_line(offset) if depth <= 0 else self.at_margin(offset)):
                return self.end_before(start, offset)
        return self.end_before(start, len(self.text))

    def unreadable(self, start: int) -> int:
        """Where text that begins no item ends: before the next thing that looks like one."""
        depth = 0
        for kind, offset in self.marks(start):
            if kind in ("open", "close"):
                depth = depth + 1 if kind == "open" else max(depth - 1, 0)
            elif kind == "semicolon" or offset == start:
                continue
            elif kind in _ENDINGS or depth == 0 or self.at_margin(offset):
                return self.end_before(start, offset)
        return self.end_before(start, len(self.text))
