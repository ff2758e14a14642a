"""Compiled functions, kept from version to version."""

from collections import OrderedDict
from collections.abc import Iterable

from sysy_compiler.driver.output import Output
from sysy_compiler.driver.workers.tasks import Result

SPARE_BYTES = 8_000_000
_BYTES_PER_LINE = 400
"""Beyond its characters: the string, its position, and its share of the report."""
_WITH_CHART = 3
"""A chart holds what its listing says once more, in many small objects."""


def _size(result: Result) -> int:
    """About how many bytes a result takes in memory."""
    lines = result.listing.lines if isinstance(result, Output) else [result.detail]
    size = _BYTES_PER_LINE * (1 + len(lines)) + sum(map(len, lines))
    return size * (_WITH_CHART if isinstance(result, Output) and result.chart else 1)


class ResultCache:
    """Results by `Unit.key`, for one stage and one set of options.

    It holds all that the newest version uses, however large, and a bounded store of older
    results, so that undoing an edit compiles nothing.
    """

    def __init__(self, spare_bytes: int = SPARE_BYTES) -> None:
        self.in_use: dict[bytes, Result | None] = {}
        self._spare: OrderedDict[bytes, Result] = OrderedDict()
        self._capacity = self._room = spare_bytes

    def use(self, keys: Iterable[bytes]) -> None:
        """Make `in_use` hold exactly these keys, with None for each that is not compiled yet."""
        before = self.in_use
        self.in_use = {key: before.pop(key, None) or self._take_spare(key) for key in keys}
        for key, result in before.items():
            if result is not None:
                self.store(key, result)

    def store(self, key: bytes, result: Result) -> None:
        if key in self.in_use:
            self.in_use[key] = result
        elif key not in self._spare and _size(result) <= self._capacity:
            self._spare[key] = result
            self._room -= _size(result)
            while self._room < 0:
                self._room += _size(self._spare.popitem(last=False)[1])

    def _take_spare(self, key: bytes) -> Result | None:
        result = self._spare.pop(key, None)
        if result is not None:
            self._room += _size(result)
        return result
