"""The grammar's tokens, found by one regular expression. A test holds it equal to ANTLR's lexer."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import accumulate, compress

from sysy_compiler.diagnostics.dialect import Dialect, Feature
from sysy_compiler.syntax.generated.SysYParser import SysYParser

Kind = SysYParser
"""Holds the number of each kind of token, and of each rule."""

END = 0
"""The kind of the empty tokens that follow the last real one."""
_DROPPED = 255
LOOKAHEAD = 4
"""How many `END` tokens there are, so that looking ahead needs no bounds check."""

SPELLINGS: dict[int, str] = {
    kind: name[1:-1] for kind, name in enumerate(Kind.literalNames) if name.startswith("'")
}
KEYWORDS = frozenset(kind for kind, text in SPELLINGS.items() if text.isidentifier())
_FEATURE_OF = {Kind.FOR: Feature.FOR, Kind.STATIC: Feature.STATIC, Kind.CHAR: Feature.CHAR}
"""In a dialect without its feature, each of these keywords is an ordinary name."""


def spellings_in(dialect: Dialect) -> dict[int, str]:
    absent = {kind for kind, feature in _FEATURE_OF.items() if not dialect.has(feature)}
    return {kind: text for kind, text in SPELLINGS.items() if kind not in absent}


def first_set(rule: int) -> frozenset[int]:
    """FIRST(rule): the kinds of token that the grammar lets the rule begin with."""
    return frozenset(Kind.atn.nextTokens(Kind.atn.ruleToStartState[rule]))


DECLARATION_STARTS = first_set(Kind.RULE_declaration)
OPERAND_STARTS = first_set(Kind.RULE_operand)

_LINE_COMMENT = r"//[^\r\n]*+"
COMMENT = rf"{_LINE_COMMENT}|/\*(?s:.*?)\*/"
COMMENTS = re.compile(COMMENT)
GAP = rf"[ \t\r\n\f\v]*+(?:(?:{COMMENT})[ \t\r\n\f\v]*+)*+"
OPEN_STRING = r'"(?:[^"\\\r\n]|\\(?:\r\n|[\s\S]))*+'
CHARACTER = r"'(?:[^'\\\r\n]|\\[^\r\n]){0,200}+'"
"""The length is bounded, or each `'` in a line of `\\'` would search to the end of that line."""
DIRECTIVE = r"\#(?:\\(?:\r\n?|\n)|[^\r\n])*+"
INTEGER = r"0[xX][0-9a-fA-F]+|[1-9][0-9]*|0[0-7]*"
FLOAT = (
    r"0[xX](?:[0-9a-fA-F]+(?:\.[0-9a-fA-F]*)?|\.[0-9a-fA-F]+)[pP][+-]?[0-9]+"
    r"|(?:[0-9]+\.[0-9]*|\.[0-9]+)(?:[eE][+-]?[0-9]+)?|[0-9]+[eE][+-]?[0-9]+"
)
_LONG_SIGNS = [re.escape(text) for kind, text in SPELLINGS.items() if kind not in KEYWORDS and len(text) > 1]

_TOKEN = re.compile(
    rf"""({GAP})(
        [a-zA-Z_]\w*+ | [;,()\[\]{{}}] | [0-9]++(?![\w.]) | (?:{FLOAT}|[0-9])[\w.]*+
        | {"|".join(sorted(_LONG_SIGNS, reverse=True))} | -> | (?:<<|>>|[-+*/%&|^<>=!])=?
        | {OPEN_STRING}"? | {CHARACTER} | {DIRECTIVE} | [\s\S] | \Z
    )""",
    re.VERBOSE | re.ASCII,
)
_CLASSES = (
    (Kind.NAME, r"[a-zA-Z_]\w*"),
    (Kind.INT_LITERAL, INTEGER),
    (Kind.FLOAT_LITERAL, FLOAT),
    (Kind.BAD_NUMBER, r"\.?[0-9].*"),
    (Kind.STRING, OPEN_STRING + '"'),
    (Kind.UNCLOSED_STRING, '".*'),
    (Kind.CHARACTER, "'.+"),
    (Kind.DIRECTIVE, "#.*"),
    (Kind.BIT_OPERATOR, "(?:[&|^]|<<|>>)=?|~"),
    (Kind.COMPOUND_ASSIGN, "[-+*/%]="),
    (Kind.MEMBER, r"\.|->"),
    (Kind.STRAY, "."),
)
_CLASS = re.compile("|".join(f"({pattern})" for _, pattern in _CLASSES), re.ASCII | re.DOTALL)

_FIXED = {
    dialect: {spelling: kind for kind, spelling in spellings_in(dialect).items()} | {"": END}
    for dialect in Dialect
}


class _KindsByText(dict[str, int]):
    def __missing__(self, text: str) -> int:
        kind = self[text] = _class_of(text)
        return kind


def kind_of(text: str, dialect: Dialect = Dialect.SYSY) -> int:
    """The kind of one whole token."""
    return _FIXED[dialect][text] if text in _FIXED[dialect] else _class_of(text)


def _class_of(text: str) -> int:
    match = _CLASS.fullmatch(text)
    assert match is not None and match.lastindex is not None
    kind: int = _CLASSES[match.lastindex - 1][0]
    return kind


def kind_pattern(pattern: str) -> re.Pattern[bytes]:
    """A regular expression over `Tokens.kinds`, written with the kinds' names. Spaces are ignored."""
    numbers = {name: kind for kind, name in enumerate(Kind.symbolicNames)} | {"END": END}
    escaped = re.sub("[A-Z_]+", lambda name: f"\\x{numbers[name[0]]:02x}", pattern)
    return re.compile(escaped.replace(" ", "").encode(), re.DOTALL)


@dataclass(slots=True)
class Tokens:
    """These are parallel sequences, since an object for each token would cost more than the parse."""

    source: str
    kinds: bytearray
    texts: list[str]
    starts: list[int]
    ends: list[int]
    dialect: Dialect
    braces_lost: bool = False
    """An unclosed string or comment may have swallowed some braces, so their count proves nothing."""

    def __len__(self) -> int:
        return len(self.kinds) - LOOKAHEAD

    def begins_line(self, index: int) -> bool:
        gap = self.source[self.ends[index - 1] : self.starts[index]] if index else "\n"
        return "\n" in gap or "\r" in gap

    def spelled(self, first: int, last: int) -> str:
        return self.source[self.starts[first] : self.ends[last]]

    def touches_next(self, index: int) -> bool:
        return index + 1 < len(self) and self.ends[index] == self.starts[index + 1]

    def last_before(self, offset: int) -> int:
        return bisect_left(self.starts, offset, hi=len(self)) - 1

    def drop(self, first: int, last: int) -> None:
        """Indices stay as they are until `compact`."""
        self.kinds[first : last + 1] = [_DROPPED] * (last + 1 - first)

    def replace(self, first: int, last: int, kind: int, text: str) -> None:
        self.drop(first, last)
        self.kinds[first], self.texts[first], self.ends[first] = kind, text, self.ends[last]

    def spoil(self, first: int, last: int) -> None:
        """Leave one operand, a string without text, from which a `Broken` node is built."""
        self.replace(first, last, Kind.STRING, "")

    def insert(self, additions: list[tuple[int, int]]) -> None:
        """Put empty tokens before the given indices, which are in order."""
        for index, kind in reversed(additions):
            self.kinds.insert(index, kind)
            self.texts.insert(index, SPELLINGS[kind])
            self.starts.insert(index, self.ends[index - 1])
            self.ends.insert(index, self.ends[index - 1])

    def compact(self) -> None:
        if _DROPPED in self.kinds:
            keep = [kind != _DROPPED for kind in self.kinds]
            self.kinds = bytearray(compress(self.kinds, keep))
            self.texts = list(compress(self.texts, keep))
            self.starts = list(compress(self.starts, keep))
            self.ends = list(compress(self.ends, keep))


@cache
def without_block_comments(pattern: re.Pattern[str]) -> re.Pattern[str]:
    """For the text after an unclosed `/*`, where each later one would search to the end in vain."""
    return re.compile(pattern.pattern.replace(COMMENT, _LINE_COMMENT), pattern.flags)


def _matches(source: str) -> Iterator[re.Match[str]]:
    for match in _TOKEN.finditer(source):
        yield match
        if match[2] == "/*":
            yield from without_block_comments(_TOKEN).finditer(source, match.end())
            return


def whole_tokens(source: str, characters: int) -> str:
    """The shortest start of `source` that has that many characters and cuts no token or comment."""
    return source[: next(match.end() for match in _matches(source) if match.end() >= characters)]


def _split(source: str) -> list[str]:
    """Three pieces for each token, as `re.split` gives them: an empty string, the gap and the token."""
    if source.count("/*", source.rfind("*/") + 1) < 2:
        return _TOKEN.split(source)
    return [piece for match in _matches(source) for piece in ("", match[1], match[2])]


def tokenise(source: str, dialect: Dialect = Dialect.SYSY) -> Tokens:
    pieces = _split(source)
    offsets = list(accumulate(map(len, pieces)))
    texts = pieces[2::3]
    while texts and not texts[-1]:
        texts.pop()
    stop = 3 * len(texts)
    padding = [len(source)] * LOOKAHEAD
    texts += [""] * LOOKAHEAD
    kinds = bytearray(map(_KindsByText(_FIXED[dialect]).__getitem__, texts))
    return Tokens(source, kinds, texts, offsets[1:stop:3] + padding, offsets[2:stop:3] + padding, dialect)
