"""Where an item's braces do not pair up, let its indentation say which is missing.

Left to the parser, the outermost would take the blame, and the code between would land in the wrong scope.
"""

from bisect import bisect_right
from typing import NamedTuple

from sysy_compiler.diagnostics import syntax_rules as rules
from sysy_compiler.diagnostics.diagnostic import Rule
from sysy_compiler.diagnostics.lines import LineIndex
from sysy_compiler.diagnostics.message import Message
from sysy_compiler.syntax.reports import Reports, expected_after
from sysy_compiler.syntax.tokens import DECLARATION_STARTS, END, Kind, Tokens

_BODY_STARTS = DECLARATION_STARTS | {Kind.NAME, Kind.IF, Kind.WHILE, Kind.FOR, Kind.RETURN}
UNCLOSED = Message("this `{{` is never closed; add `}}`")
_SURPLUS = Message("this `}}` closes nothing; remove it")


class _Open(NamedTuple):
    token: int
    indent: int
    is_list: bool


def balance_braces(tokens: Tokens, reports: Reports) -> None:
    kinds = tokens.kinds
    excess = kinds.count(Kind.OPEN_BRACE) - kinds.count(Kind.CLOSE_BRACE)
    if excess == 0 or Kind.OPEN_PAREN not in kinds[:3]:
        return
    indents = _indents(tokens)
    inserted: list[tuple[int, int]] = []
    opened: list[_Open] = []
    heads: dict[int, int] = {}  # By indent, the end of the latest line, if a `{` could follow it.
    indent = 0
    body = kinds.find(Kind.CLOSE_PAREN) + 1
    if excess < 0 and body and kinds.count(Kind.OPEN_PAREN, 0, body) == 1 and kinds[body] in _BODY_STARTS:
        _report(reports, rules.MISSING_TOKEN, body - 1, expected_after("`{`", tokens, body - 1))
        inserted.append((body, Kind.OPEN_BRACE))
        opened.append(_Open(body - 1, 0, is_list=False))
        excess += 1
    for index in range(len(tokens)):
        kind = kinds[index]
        if index in indents:
            if kinds[index - 1] in (Kind.CLOSE_PAREN, Kind.ELSE) and kind != Kind.OPEN_BRACE:
                heads[indent] = index
            indent = indents[index]
            head = heads.pop(indent, None)
            while excess > 0 and len(opened) > 1 and _has_ended(opened[-1], indent, kind, kinds[index - 1]):
                _report(reports, rules.UNCLOSED_DELIMITER, opened.pop().token, UNCLOSED)
                inserted.append((index, Kind.CLOSE_BRACE))
                excess -= 1
            if excess < 0 and kind == Kind.CLOSE_BRACE and (not opened or indent > opened[-1].indent):
                excess += 1
                if head is None or (opened and head < opened[-1].token):
                    _report(reports, rules.UNMATCHED_DELIMITER, index, _SURPLUS)
                    tokens.drop(index, index)
                else:
                    _report(reports, rules.MISSING_TOKEN, head - 1, expected_after("`{`", tokens, head - 1))
                    inserted.append((head, Kind.OPEN_BRACE))
                continue
        if kind == Kind.OPEN_BRACE:
            is_list = kinds[index - 1] == Kind.ASSIGN or bool(opened and opened[-1].is_list)
            opened.append(_Open(index, indent, is_list))
        elif kind == Kind.SEMICOLON:
            while opened and opened[-1].is_list:  # The parser reports these.
                opened.pop()
                excess -= 1
        elif kind == Kind.CLOSE_BRACE:
            ends_early = len(opened) == 1 and kinds[index + 1] not in (Kind.CLOSE_BRACE, END)
            if excess < 0 and (ends_early or not opened):
                _report(reports, rules.UNMATCHED_DELIMITER, index, _SURPLUS)
                tokens.drop(index, index)
                excess += 1
            elif opened:
                opened.pop()
    tokens.insert(sorted(inserted))
    tokens.compact()


def _indents(tokens: Tokens) -> dict[int, int]:
    """For the first token of each line, how far it is indented."""
    indents = {}
    for start in LineIndex(tokens.source).starts:
        index = bisect_right(tokens.starts, start - 1)
        indents[index] = len(tokens.source[start : tokens.starts[index]][:200].expandtabs(4))
    return indents


def _has_ended(block: _Open, indent: int, kind: int, before: int) -> bool:
    # A declaration begins afresh even after a half-typed statement.
    is_fresh = before in (Kind.SEMICOLON, Kind.OPEN_BRACE, Kind.CLOSE_BRACE) or kind in DECLARATION_STARTS
    if block.is_list or block.indent == 0 or not is_fresh:
        return False
    return indent < block.indent if kind == Kind.CLOSE_BRACE else indent <= block.indent


def _report(reports: Reports, rule: Rule, index: int, message: Message) -> None:
    if not reports.tokens.braces_lost:
        reports.at(rule, index, index, message)
