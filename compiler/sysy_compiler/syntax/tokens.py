"""The grammar's tokens, found by one regular expression. A test holds it equal to ANTLR's lexer."""

import re
from dataclasses import dataclass
from itertools import accumulate

from sysy_compiler.syntax.generated.SysYParser import SysYParser as Kind

__all__ = ["Kind", "Tokens", "kind_of", "tokenise"]

END = 0
"""The kind of the empty tokens that follow the last real one."""
LOOKAHEAD = 4
"""How many of those there are, so that looking ahead needs no bounds check."""

COMMENT = r"//[^\r\n]*+|/\*(?s:.*?)\*/"
GAP = rf"[ \t\r\n\f\v]*+(?:(?:{COMMENT})[ \t\r\n\f\v]*+)*+"
OPEN_STRING = r'"(?:[^"\\\r\n]|\\(?:\r\n|[\s\S]))*+'
CHARACTER = r"'(?:[^'\\\r\n]|\\[^\r\n])*+'"
DIRECTIVE = r"\#(?:\\(?:\r\n?|\n)|[^\r\n])*+"
INTEGER = r"0[xX][0-9a-fA-F]+|[1-9][0-9]*|0[0-7]*"
FLOAT = (
    r"0[xX](?:[0-9a-fA-F]+(?:\.[0-9a-fA-F]*)?|\.[0-9a-fA-F]+)[pP][+-]?[0-9]+"
    r"|(?:[0-9]+\.[0-9]*|\.[0-9]+)(?:[eE][+-]?[0-9]+)?|[0-9]+[eE][+-]?[0-9]+"
)

_TOKEN = re.compile(
    rf"""({GAP})(
        [a-zA-Z_]\w*+ | [;,()\[\]{{}}] | [0-9]++(?![\w.]) | (?:{FLOAT}|[0-9])[\w.]*+
        | && | \|\| | -> | /\* | (?:<<|>>|[-+*/%&|^<>=!])=?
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
    (Kind.BIT_OPERATOR, "[&|^~]|<<|>>"),
    (Kind.COMPOUND_ASSIGN, ".+="),
    (Kind.MEMBER, r"\.|->"),
    (Kind.STRAY, "."),
)
_CLASS = re.compile("|".join(f"({pattern})" for _, pattern in _CLASSES), re.ASCII | re.DOTALL)

SPELLINGS: dict[int, str] = {
    kind: name[1:-1] for kind, name in enumerate(Kind.literalNames) if name.startswith("'")
}
_FIXED = {spelling: kind for kind, spelling in SPELLINGS.items()} | {"": END}


class _KindsByText(dict[str, int]):
    def __missing__(self, text: str) -> int:
        kind = self[text] = kind_of(text)
        return kind


def kind_of(text: str) -> int:
    """The kind of one whole token."""
    if text in _FIXED:
        return _FIXED[text]
    match = _CLASS.fullmatch(text)
    assert match is not None and match.lastindex is not None
    kind: int = _CLASSES[match.lastindex - 1][0]
    return kind


@dataclass(slots=True)
class Tokens:
    """Parallel sequences: an object for each token would cost more than the parse."""

    source: str
    kinds: bytearray
    texts: list[str]
    starts: list[int]
    ends: list[int]

    def __len__(self) -> int:
        return len(self.kinds) - LOOKAHEAD

    def begins_line(self, index: int) -> bool:
        gap = self.source[self.ends[index - 1] : self.starts[index]] if index else "\n"
        return "\n" in gap or "\r" in gap

    def spelled(self, first: int, last: int) -> str:
        return self.source[self.starts[first] : self.ends[last]]


def tokenise(source: str) -> Tokens:
    pieces = _TOKEN.split(source)  # nothing, gap, token; nothing, gap, token; …
    offsets = list(accumulate(map(len, pieces)))
    texts = pieces[2::3]
    while texts and not texts[-1]:
        texts.pop()
    stop = 3 * len(texts)
    padding = [len(source)] * LOOKAHEAD
    texts += [""] * LOOKAHEAD
    kinds = bytearray(map(_KindsByText(_FIXED).__getitem__, texts))
    return Tokens(source, kinds, texts, offsets[1:stop:3] + padding, offsets[2:stop:3] + padding)
