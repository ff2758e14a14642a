"""Keeps the cycle collector's long pauses away from the user's typing."""

import asyncio
import gc

_IDLE_SECONDS = 3.0


class IdleCollector:
    """Young objects are collected as usual. A full collection, which walks every cache, waits for a lull."""

    def __init__(self) -> None:
        self._timer: asyncio.TimerHandle | None = None
        gc.freeze()
        gc.set_threshold(10_000, 4, 500)
        gc.enable()

    def postpone(self) -> None:
        if self._timer is not None:
            self._timer.cancel()
        self._timer = asyncio.get_running_loop().call_later(_IDLE_SECONDS, self._collect)

    def _collect(self) -> None:
        if gc.get_count()[2]:  # something has grown old since the last one
            gc.collect()
