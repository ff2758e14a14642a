"""Decide where each token of a well-formed file belongs: beside the one before it, or on a new line."""

from collections.abc import Generator, Iterator
from enum import Enum, auto
from typing import NamedTuple

from sysy_compiler.syntax.tokens import Kind, Tokens


class Gap(Enum):
    TIGHT = auto()
    """Nothing, unless the author broke the line here."""
    SPACE = auto()
    """One space, unless the author broke the line here."""
    JOIN_TIGHT = auto()
    JOIN_SPACE = auto()
    """These two are like the two above, but only a comment keeps the line broken."""
    LINE = auto()
    BLANK_LINE = auto()


class Place(NamedTuple):
    gap: Gap
    level: int
    """The token's indentation, if it begins a line."""
    closes: bool = False
    """It closes a bracket, so the comments above it stand one level deeper."""


class _Open(NamedTuple):
    """A block, or a statement whose body has not ended."""

    kind: int
    level: int
    is_braced: bool = False


_OPENERS = frozenset((Kind.OPEN_PAREN, Kind.OPEN_BRACKET, Kind.OPEN_BRACE))
_CLOSERS = frozenset((Kind.CLOSE_PAREN, Kind.CLOSE_BRACKET, Kind.CLOSE_BRACE))
_SIGNS = frozenset((Kind.PLUS, Kind.MINUS, Kind.NOT))
_OPERAND_ENDS = _CLOSERS | {Kind.NAME, Kind.INT_LITERAL, Kind.FLOAT_LITERAL, Kind.STRING, Kind.CHARACTER}
_NO_SPACE_BEFORE = _CLOSERS | {Kind.COMMA, Kind.OPEN_BRACKET}


def places(tokens: Tokens) -> Iterator[Place]:
    """Yield a place for each token. It keeps its own stack, since statements nest without limit."""
    kinds, count = tokens.kinds, len(tokens)
    stack: list[_Open] = []
    index, place = 0, Place(Gap.LINE, 0)
    while index < count:
        yield place
        kind, level = kinds[index], place.level
        if kind == Kind.OPEN_BRACE:
            stack.append(_Open(kind, level))
            index += 1
            if kinds[index] == Kind.CLOSE_BRACE:
                place = Place(Gap.TIGHT, level, closes=True)
            else:
                place = Place(Gap.LINE, level + 1)
        elif kind == Kind.DIRECTIVE:
            index += 1
            place = Place(Gap.LINE, level)
        elif not stack and kinds[index + 2] == Kind.OPEN_PAREN:
            yield Place(Gap.JOIN_SPACE, 0)
            yield Place(Gap.JOIN_TIGHT, 0)
            index = yield from _phrase(tokens, index + 2, 0, is_header=True)
            place = Place(Gap.JOIN_SPACE, 0)
        elif _has_header(tokens, index) or kind == Kind.ELSE:
            index += 1
            if kind != Kind.ELSE:
                yield Place(Gap.JOIN_SPACE, level + 1)
                index = yield from _phrase(tokens, index, level, is_header=True)
            stack.append(_Open(kind, level, kinds[index] == Kind.OPEN_BRACE))
            place = _body(tokens, kind, index, level)
        else:
            if kind == Kind.CLOSE_BRACE:
                stack.pop()
                index += 1
            else:
                if place.gap is Gap.SPACE and not tokens.begins_line(index):
                    level -= 1
                index = yield from _phrase(tokens, index, level, is_header=False)
            place = _after_statement(stack, kind, kinds[index])


def _has_header(tokens: Tokens, index: int) -> bool:
    """Outside its dialect, `for` is an ordinary name. Only the loop has a `;` inside its parentheses."""
    if tokens.texts[index] != "for":
        return tokens.kinds[index] in (Kind.IF, Kind.WHILE)
    head = tokens.kinds[index : tokens.kinds.index(Kind.SEMICOLON, index)]
    return head.count(Kind.OPEN_PAREN) > head.count(Kind.CLOSE_PAREN)


def _body(tokens: Tokens, keyword: int, index: int, level: int) -> Place:
    first = tokens.kinds[index]
    if first == Kind.OPEN_BRACE or (keyword == Kind.ELSE and first == Kind.IF):
        return Place(Gap.JOIN_SPACE, level)
    if _has_header(tokens, index):
        return Place(Gap.LINE, level + 1)
    return Place(Gap.TIGHT if first == Kind.SEMICOLON else Gap.SPACE, level + 1)


def _after_statement(stack: list[_Open], ended: int, following: int) -> Place:
    """Close the statements that end with this one, and place the token that follows."""
    while stack and stack[-1].kind != Kind.OPEN_BRACE:
        kind, level, is_braced = stack.pop()
        if kind == Kind.IF and following == Kind.ELSE:
            return Place(Gap.JOIN_SPACE if is_braced else Gap.LINE, level)
    if not stack:
        return Place(Gap.BLANK_LINE if ended == Kind.CLOSE_BRACE else Gap.LINE, 0)
    if following == Kind.CLOSE_BRACE:
        return Place(Gap.LINE, stack[-1].level, closes=True)
    return Place(Gap.LINE, stack[-1].level + 1)


def _phrase(tokens: Tokens, index: int, level: int, is_header: bool) -> Generator[Place, None, int]:
    """Place what follows token `index`, through its `;` or a header's `)`. Returns the index after that."""
    kinds = tokens.kinds
    opened: list[int] = []  # the level of the line on which each bracket opened
    line_level, before = level, Kind.SEMICOLON
    while (previous := kinds[index]) != Kind.SEMICOLON or opened:
        is_unary = previous in _SIGNS and before not in _OPERAND_ENDS
        if previous in _OPENERS:
            opened.append(line_level)
        elif is_header and not opened:
            break
        index += 1
        kind, before = kinds[index], previous
        if kind == Kind.SEMICOLON:
            gap = Gap.JOIN_TIGHT
        elif is_unary:
            gap = Gap.SPACE if kind == previous != Kind.NOT else Gap.TIGHT  # `--` would read as C's
        elif previous in _OPENERS or kind in _NO_SPACE_BEFORE:
            gap = Gap.TIGHT
        else:
            gap = Gap.TIGHT if kind == Kind.OPEN_PAREN and previous == Kind.NAME else Gap.SPACE
        if kind in _CLOSERS:
            place = Place(gap, opened.pop(), closes=True)
        else:
            # A header's further lines stand deeper than its body.
            place = Place(gap, max(opened[-1] if opened else level, level + is_header) + 1)
        if tokens.begins_line(index):
            line_level = place.level
        yield place
    return index + 1
