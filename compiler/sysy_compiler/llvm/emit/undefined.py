"""Tell, in one pass over the blocks in source order, which reads may come before any write."""

import sys
from heapq import heappop, heappush


class WrittenSlots:
    """A write comes before every later read, up to the first block that a jump over the write lands on.

    This holds because no jump enters a loop but at its head.
    """

    def __init__(self) -> None:
        self._block = 0
        self._landings = [sys.maxsize]
        self._written_until: dict[str, int] = {}

    def enter(self, block: int) -> None:
        self._block = block
        while self._landings[0] <= block:
            heappop(self._landings)

    def jump(self, target: int) -> None:
        heappush(self._landings, target)

    def write(self, slot: str) -> None:
        self._written_until[slot] = max(self._landings[0], self._written_until.get(slot, 0))

    def write_on_entry(self, slot: str) -> None:
        self._written_until[slot] = sys.maxsize

    def is_written(self, slot: str) -> bool:
        return self._block < self._written_until.get(slot, 0)
