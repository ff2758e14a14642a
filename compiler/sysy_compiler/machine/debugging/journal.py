"""Copy on write: keep what a piece of memory held before its first change since the last snapshot.

All pieces start read-only. The first store to one faults, and the piece is copied to the undo log and made
writable. So a snapshot costs what the program has written since the one before, not what it could write.
"""

from sysy_compiler.machine.emulator.memory import CONSTANT, DATA, Memory

PIECE = 1 << 16
_ZEROS = bytes(PIECE)

UndoLog = dict[int, bytes]
"""The earlier contents of pieces, by their addresses."""


def size_of(log: UndoLog) -> int:
    """All pieces of zeros share one object, so a deep stack or a new array costs next to nothing."""
    return sum(len(contents) for contents in log.values() if contents is not _ZEROS)


class Journal:
    def __init__(self, memory: Memory, unlogged: tuple[int, ...]) -> None:
        """It covers the writable regions, except those that start at the `unlogged` addresses."""
        self._memory = memory
        self._regions = [
            range(start, start + len(block))
            for start, block, flags in memory.regions
            if flags == DATA and start not in unlogged
        ]
        self._writable: dict[int, int] = {region.start: region.stop for region in self._regions}
        self.log: UndoLog = {}

    def begin(self, log: UndoLog) -> None:
        """Write to this log from now on. The caller must then flush the TLB."""
        for start, stop in self._writable.items():
            self._memory.protect(start, stop, CONSTANT)
        self._writable, self.log = {}, log

    def allow(self, address: int, size: int) -> bool:
        """Make ready for a write. False if the journal was not in its way."""
        before = len(self._writable)
        for region in self._regions:
            first = max(address - (address - region.start) % PIECE, region.start)
            for start in range(first, min(address + size, region.stop), PIECE):
                if start not in self._writable:
                    stop = self._writable[start] = min(start + PIECE, region.stop)
                    contents = bytes(self._memory.view(start, 1)[: stop - start])
                    self.log.setdefault(start, _ZEROS if contents == _ZEROS else contents)
                    self._memory.protect(start, stop, DATA)
        return len(self._writable) > before

    def undo(self, log: UndoLog) -> None:
        for start, contents in log.items():
            self._memory.view(start, 1)[: len(contents)] = contents
