"""Shares the server's one thread: first replies, then diagnostics, then compilation."""

import asyncio
from time import perf_counter
from typing import TypeVar

from sysy_compiler.syntax.steps import Steps

T = TypeVar("T")

_URGENT_SLICE_SECONDS = 0.004
_BACKGROUND_SLICE_SECONDS = 0.0004
_TURNS_FOR_A_REPLY = 5
"""The turns of the event loop that take a request from the pipe to its reply."""


class Pacer:
    def __init__(self) -> None:
        self._urgent_count = 0
        self._calm = asyncio.Event()
        self._calm.set()

    async def urgent(self, steps: Steps[T]) -> T:
        """Run the steps, holding up all background work."""
        self._urgent_count += 1
        self._calm.clear()
        try:
            return await self._run(steps, in_background=False)
        finally:
            self._urgent_count -= 1
            if not self._urgent_count:
                self._calm.set()

    async def background(self, steps: Steps[T]) -> T:
        await self._give_way(in_background=True)
        return await self._run(steps, in_background=True)

    async def _run(self, steps: Steps[T], in_background: bool) -> T:
        seconds = _BACKGROUND_SLICE_SECONDS if in_background else _URGENT_SLICE_SECONDS
        try:
            while True:
                until = perf_counter() + seconds
                while perf_counter() < until:
                    next(steps)
                await self._give_way(in_background)
        except StopIteration as stop:
            result: T = stop.value
            return result
        finally:
            steps.close()

    async def _give_way(self, in_background: bool) -> None:
        for _ in range(_TURNS_FOR_A_REPLY):
            await asyncio.sleep(0)
        if in_background and self._urgent_count:
            await self._calm.wait()
