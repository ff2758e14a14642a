"""Work that pauses between items, so that a server can answer requests in between."""

from collections.abc import Callable, Generator
from threading import Lock
from typing import Any, Generic, TypeVar

T = TypeVar("T")

LONG_ITEM = 20_000
"""In an item of this many characters, one stage takes too long to run without a pause."""


class Job(Generic[T]):
    """Work that cannot pause. It is done once, by the first thread that wants its result."""

    def __init__(self, work: Callable[[], T], characters: int) -> None:
        self._work = work
        self._is_long = characters >= LONG_ITEM
        self._results: list[T] = []
        self._lock = Lock()

    def result(self) -> T:
        with self._lock:
            if not self._results:
                self._results.append(self._work())
        return self._results[0]

    def steps(self) -> "Steps[T]":
        """A long job is yielded first, so that whoever runs the steps may do it in another thread."""
        yield self if self._is_long and not self._results else None
        return self.result()


Steps = Generator[Any, None, T]
"""Yields None or a long `Job`. Only `Any` lets mypy accept a bare `yield` too."""


def finish(steps: Steps[T]) -> T:
    """Run without pausing."""
    while True:
        try:
            next(steps)
        except StopIteration as stop:
            result: T = stop.value
            return result
