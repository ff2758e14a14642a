"""Snapshots and replay: reach any earlier moment from the last snapshot before it.

The machine is deterministic, so a replay does just what the first run did. Snapshots are dense near the
present, where a step back needs them, and are thinned with age, so that their number and size are bounded.
"""

from bisect import bisect_right

from sysy_compiler.machine.debugging.journal import size_of
from sysy_compiler.machine.debugging.processor import Event, Processor
from sysy_compiler.machine.debugging.records import Goal

INTERVAL = 1 << 21
"""The fewest instructions between two snapshots."""
MOST_SNAPSHOTS = 48
MOST_BYTES = 256 << 20
"""The logs of the first snapshot and the newest may pass this. Neither is larger than the memory written."""
_INSTRUCTIONS_PER_PIECE = 1 << 16
"""A piece that is written in every interval is copied in every one. So each lengthens the interval."""


class History:
    def __init__(self, processor: Processor) -> None:
        self._processor = processor
        self._snapshots = [processor.snapshot()]
        self._sizes: list[int] = []
        """Of the logs of all the snapshots but the newest."""

    def advance(self, limit: int) -> Event | None:
        """Run toward the moment `limit`, as far as the next event, and for about one interval at most."""
        processor, newest = self._processor, self._snapshots[-1]
        event = processor.run(limit, INTERVAL)
        elapsed = processor.moment - newest.moment
        if event is None and elapsed >= INTERVAL:
            before = self._snapshots[-2].log if len(self._snapshots) > 1 else {}
            if elapsed >= len(newest.log.keys() & before.keys()) * _INSTRUCTIONS_PER_PIECE:
                self._take_snapshot()
        return event

    def go_back(self, moment: int) -> None:
        """The moment must be one that the program has reached before."""
        index = bisect_right(self._snapshots, moment, key=lambda snapshot: snapshot.moment) - 1
        self._processor.restore(self._snapshots[index], self._snapshots[index + 1 :])
        del self._snapshots[index + 1 :], self._sizes[index:]
        self._processor.aim(Goal())
        if moment - self._processor.moment > 2 * INTERVAL:  # More steps back are likely, so prepare for them.
            self._replay(moment - INTERVAL // 16)
            if self._snapshots[-1].moment < self._processor.moment:
                self._take_snapshot()
        self._replay(moment)

    def _replay(self, moment: int) -> None:
        while self._processor.moment < moment:
            event = self.advance(moment)
            assert event is None, "a replay does what the first run did"

    def _take_snapshot(self) -> None:
        self._sizes.append(size_of(self._snapshots[-1].log))
        self._snapshots.append(self._processor.snapshot())
        self._thin()

    def _thin(self) -> None:
        """Drop the snapshot that leaves the smallest gap for its age. The one before takes over its log."""
        snapshots, now = self._snapshots, self._processor.moment

        def gap_for_age(index: int) -> float:
            before, after = snapshots[index - 1].moment, snapshots[index + 1].moment
            return (after - before) / (now - before)

        while len(snapshots) > 2 and (len(snapshots) > MOST_SNAPSHOTS or sum(self._sizes) > MOST_BYTES):
            index = min(range(1, len(snapshots) - 1), key=gap_for_age)
            dropped, log = snapshots.pop(index), snapshots[index - 1].log
            log.update(dropped.log | log)
            self._sizes[index - 1 : index + 1] = [size_of(log)]
            self._processor.discard(dropped)
