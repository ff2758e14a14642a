"""Find the name that a misspelt one was meant to be."""

from collections.abc import Iterable

MOST_SEARCHES = 10
"""In one item or file. Each search reads every name in scope, so their number must not grow with it."""
_SHORTEST = 3


def similar_name(name: str, candidates: Iterable[str]) -> str | None:
    """The first candidate that differs only by case and by one slip of the keyboard."""
    if len(name) < _SHORTEST:
        return None
    lengths, wanted = range(len(name) - 1, len(name) + 2), name.lower()
    similar = (each for each in candidates if len(each) in lengths and _one_slip(wanted, each.lower()))
    return next(similar, None)


def _one_slip(a: str, b: str) -> bool:
    """A letter added, dropped or changed, or two neighbours swapped."""
    at, shorter = 0, min(len(a), len(b))
    while at < shorter and a[at] == b[at]:
        at += 1
    a, b = a[at:], b[at:]
    return a[1:] in (b, b[1:]) or a == b[1:] or a == b[1::-1] + b[2:]
