"""The runs of lines that an editor can fold away."""

import re
from functools import partial
from typing import NamedTuple

from sysy_compiler.diagnostics.lines import LineIndex
from sysy_compiler.semantics.program import Program
from sysy_compiler.semantics.symbols import CheckedItem
from sysy_compiler.syntax.steps import Job, Steps
from sysy_compiler.syntax.tokens import CHARACTER, COMMENT, OPEN_STRING
from sysy_compiler.syntax.tree import Block, InitialiserList
from sysy_lsp.ide.navigation.item_cache import ItemCache

_COMMENTS = re.compile(rf'({COMMENT})|/\*(?s:.*)|{OPEN_STRING}"?|{CHARACTER}')


class Fold(NamedTuple):
    """Zero-based lines. The first stays in view."""

    first: int
    last: int
    is_comment: bool


def folds(program: Program, cache: ItemCache) -> Steps[list[Fold]]:
    """Return the folds in order. If several start on one line, only the longest is kept."""
    lines, found, position = program.lines, [], 0
    for item in program.items:
        found += _comments(lines, position, item.start)
        top = lines.line_of(item.start)
        for first, last, is_comment in (yield from cache.get(_folds_in, item.checked)):
            found.append(Fold(top + first, top + last, is_comment))
        position = item.start + len(item.checked.parsed.text)
    end = len(program.text)  # what a limit left unread may be long
    found += yield from Job(partial(_comments, lines, position, end), end - position).steps()
    return list({fold.first: fold for fold in sorted(found)}.values())


def _folds_in(checked: CheckedItem) -> list[Fold]:
    text = checked.parsed.text
    lines = LineIndex(text)
    found = _comments(lines, 0, len(text))
    for node in checked.parsed.nodes:
        if (type(node) is Block or type(node) is InitialiserList) and text.startswith("{", node.start):
            first, last = lines.line_of(node.start), lines.line_of(node.end - 1)
            if text.startswith("}", node.end - 1):
                last -= 1  # the line of the `}` stays in view, since an `else` may follow
            if last > first:
                found.append(Fold(first, last, False))
    return found


def _comments(lines: LineIndex, start: int, end: int) -> list[Fold]:
    """Fold block comments, and runs of lines that hold only a `//` comment."""
    text, found, in_run = lines.text, list[Fold](), False
    for match in _COMMENTS.finditer(text, start, end):
        if match[1] is None:
            continue
        first = lines.line_of(match.start())
        if match[1].startswith("/*"):
            found.append(Fold(first, lines.line_of(match.end() - 1), True))
            in_run = False
        elif not text[lines.starts[first] : match.start()].strip():
            top = found.pop().first if in_run and found[-1].last == first - 1 else first
            found.append(Fold(top, first, True))
            in_run = True
    return [fold for fold in found if fold.last > fold.first]
