"""Semantic tokens, of a document or a range.

A token is placed relative to the one before, so all but the first of an item are encoded once.
"""

from bisect import bisect_left
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from lsprotocol import types

from sysy_compiler.diagnostics.lines import LineIndex
from sysy_compiler.semantics.symbols import CheckedItem
from sysy_compiler.syntax.steps import Job, Steps
from sysy_lsp.ide.navigation.semantic_tokens import Token, TokenModifier, TokenType, tokens_in
from sysy_lsp.protocol.handlers.request import Request
from sysy_lsp.protocol.wire.messages import Encoded
from sysy_lsp.protocol.wire.positions import Columns

_INDICES = {token_type: index for index, token_type in enumerate(TokenType)}
_MODIFIERS = {
    TokenModifier.DECLARATION: "declaration",
    TokenModifier.CONSTANT: "readonly",
    TokenModifier.GLOBAL: "static",
    TokenModifier.WRITTEN: "modification",
    TokenModifier.RUNTIME: "defaultLibrary",
}
LEGEND = types.SemanticTokensLegend(
    [each.value for each in TokenType], [_MODIFIERS[modifier] for modifier in TokenModifier]
)


class _Run(NamedTuple):
    """Tokens of one item: the offsets of its first and last, and all their numbers but the first two."""

    first: int
    last: int
    numbers: bytes


@dataclass(frozen=True)
class _Encoder:
    columns: Columns
    token_types: tuple[TokenType, ...]
    modifiers: int

    def __call__(self, checked: CheckedItem) -> _Run | None:
        return self.run(checked, tokens_in(checked))

    def run(self, checked: CheckedItem, tokens: list[Token]) -> _Run | None:
        tokens = [token for token in tokens if token.token_type in self.token_types]
        if not tokens:
            return None
        lines = LineIndex(checked.parsed.text)
        numbers: list[int] = []
        previous = types.Position(0, 0)
        for start, length, token_type, modifiers in tokens:
            position = self.columns.position(lines, start)
            width = self.columns.width(lines.text[start : start + length])
            numbers += *_distance(previous, position), width, _INDICES[token_type], modifiers & self.modifiers
            previous = position
        return _Run(tokens[0].start, tokens[-1].start, ",".join(map(str, numbers[2:])).encode())


def _distance(previous: types.Position, position: types.Position) -> tuple[int, int]:
    down = position.line - previous.line
    return down, position.character - (0 if down else previous.character)


async def on_full(request: Request, _: types.SemanticTokensParams) -> Encoded:
    return await request.pacer.background(_tokens(request, 0, len(request.program.text)))


async def on_range(request: Request, params: types.SemanticTokensRangeParams) -> Encoded:
    return await request.pacer.background(_tokens(request, *request.span(params.range)))


def _tokens(request: Request, start: int, end: int) -> Steps[Encoded]:
    server, program, cache = request.server, request.program, request.cache
    known_types = server.declared("text_document.semantic_tokens.token_types") or ()
    known_modifiers = server.declared("text_document.semantic_tokens.token_modifiers") or ()
    encoder = _Encoder(
        server.columns,
        tuple(each for each in TokenType if each.value in known_types),
        sum(int(modifier) for modifier, name in _MODIFIERS.items() if name in known_modifiers),
    )
    parts, previous = [], types.Position(0, 0)
    for item in program.items:
        checked, low, high = item.checked, start - item.start, end - item.start
        length = len(checked.parsed.text)
        if high <= 0 or low >= length:
            continue
        if low <= 0 and high >= length:
            run = yield from cache.get(encoder, checked)
        else:
            tokens = yield from cache.get(tokens_in, checked)
            first = bisect_left(tokens, low + 1, key=lambda token: token.start + token.length)
            last = bisect_left(tokens, high, key=lambda token: token.start)
            run = yield from Job(partial(encoder.run, checked, tokens[first:last]), length).steps()
        if run is not None:
            position = server.columns.position(program.lines, item.start + run.first)
            parts.append(b"%d,%d,%s" % (*_distance(previous, position), run.numbers))
            previous = server.columns.position(program.lines, item.start + run.last)
    return Encoded([b'{"data":[', b",".join(parts), b"]}"])
