"""A unified diff, made from the edits themselves: searching for it, as difflib does, is quadratic."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from itertools import accumulate
from typing import NamedTuple

from sysy_lsp.ide.formatting.edits import Edit, apply_edits

_CONTEXT = 3
_LINE = re.compile(r"[^\n]*\n|[^\n]+")


class _Change(NamedTuple):
    """The old lines from `first` up to `stop` become `lines`."""

    first: int
    stop: int
    lines: list[str]


def unified_diff(name: str, text: str, edits: list[Edit]) -> str:
    old = _LINE.findall(text)
    hunks: list[list[_Change]] = []
    for change in _changes(text, old, edits):
        if not hunks or change.first - hunks[-1][-1].stop > 2 * _CONTEXT:
            hunks.append([change])
        elif change.first == hunks[-1][-1].stop:
            first, _, lines = hunks[-1][-1]
            lines += change.lines
            hunks[-1][-1] = _Change(first, change.stop, lines)
        else:
            hunks[-1].append(change)
    parts, growth = [f"--- {name}\t(original)\n+++ {name}\t(formatted)\n"], 0
    for hunk in hunks:
        start, stop = max(hunk[0].first - _CONTEXT, 0), min(hunk[-1].stop + _CONTEXT, len(old))
        added = sum(len(change.lines) - (change.stop - change.first) for change in hunk)
        before, after = _extent(start, stop - start), _extent(start + growth, stop - start + added)
        parts.append(f"@@ -{before} +{after} @@\n")
        growth += added
        for change in hunk:
            parts += _marked(" ", old[start : change.first]) + _marked("-", old[change.first : change.stop])
            parts += _marked("+", change.lines)
            start = change.stop
        parts += _marked(" ", old[start:stop])
    return "".join(parts)


def _changes(text: str, old: list[str], edits: list[Edit]) -> Iterator[_Change]:
    starts = list(accumulate(map(len, old), initial=0))
    groups: list[tuple[int, list[Edit]]] = []
    stops: list[int] = []
    for edit in edits:
        first, last = (bisect_right(starts, offset, hi=len(old)) - 1 for offset in edit[:2])
        if not stops or first >= stops[-1]:
            groups.append((first, []))
            stops.append(0)
        groups[-1][1].append(edit)
        stops[-1] = last + 1
    for (first, group), stop in zip(groups, stops, strict=True):
        lines = _LINE.findall(apply_edits(text, group, starts[first], starts[stop]))
        while lines and first < stop and lines[-1] == old[stop - 1]:
            lines.pop()
            stop -= 1
        if lines and first < stop and lines[0] == old[first]:
            first, lines = first + 1, lines[1:]
        yield _Change(first, stop, lines)


def _extent(start: int, count: int) -> str:
    return f"{start + 1 if count else start},{count}"


def _marked(mark: str, lines: list[str]) -> list[str]:
    return [
        mark + line + ("" if line.endswith("\n") else "\n\\ No newline at end of file\n") for line in lines
    ]
