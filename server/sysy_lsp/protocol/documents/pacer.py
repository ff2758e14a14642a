"""Shares the server's main thread: first replies, then diagnostics, then compilation."""

import asyncio
import threading
from contextlib import suppress
from time import perf_counter
from typing import Any, TypeVar

from sysy_compiler.syntax.steps import Job, Steps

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
        # One long job at a time of each kind, so that superseded ones do not pile up.
        self._analyses, self._replies, self._builds = asyncio.Lock(), asyncio.Lock(), asyncio.Lock()
        self._running: dict[asyncio.Task[Any] | None, asyncio.Event] = {}
        """Each task that is running steps, and the event of their end."""

    async def let_finish(self, tasks: set[asyncio.Task[Any]]) -> None:
        """Wait while any of the tasks runs steps. One that waits for something else holds nobody up."""
        while running := [self._running[task] for task in tasks if task in self._running]:
            await running[0].wait()

    async def urgent(self, steps: Steps[T]) -> T:
        """Run the steps of an analysis, holding up all background work."""
        return await self._hurry(steps, self._analyses)

    async def reply(self, steps: Steps[T]) -> T:
        """Run the steps of a request. Its long jobs never hold up the next diagnostics."""
        return await self._hurry(steps, self._replies)

    async def _hurry(self, steps: Steps[T], lane: asyncio.Lock) -> T:
        self._urgent_count += 1
        self._calm.clear()
        try:
            return await self._run(steps, lane, in_background=False)
        finally:
            self._urgent_count -= 1
            if not self._urgent_count:
                self._calm.set()

    async def background(self, steps: Steps[T]) -> T:
        return await self._run(steps, self._builds, in_background=True)

    async def _run(self, steps: Steps[T], lane: asyncio.Lock, in_background: bool) -> T:
        seconds = _BACKGROUND_SLICE_SECONDS if in_background else _URGENT_SLICE_SECONDS
        # No variable here may hold the task: once cancelled, it holds this frame, and that makes a cycle.
        self._running[asyncio.current_task()] = asyncio.Event()
        try:
            if in_background:
                await self._give_way(in_background)
            while True:
                until = perf_counter() + seconds
                while perf_counter() < until:
                    if job := next(steps):
                        await self._set_aside(job, lane)
                        break
                await self._give_way(in_background)
        except StopIteration as stop:
            result: T = stop.value
            return result
        finally:
            self._running.pop(asyncio.current_task()).set()
            steps.close()

    async def _set_aside(self, job: Job[Any], lane: asyncio.Lock) -> None:
        """Do the job in a thread, which is a daemon so that it never delays the server's exit."""
        loop, done = asyncio.get_running_loop(), asyncio.Event()

        def work() -> None:
            with suppress(Exception):  # the steps meet it again when they ask for the result
                job.result()
            with suppress(RuntimeError):  # the loop has closed
                loop.call_soon_threadsafe(lane.release)
                loop.call_soon_threadsafe(done.set)

        await lane.acquire()
        threading.Thread(target=work, daemon=True).start()
        await done.wait()

    async def _give_way(self, in_background: bool) -> None:
        for _ in range(_TURNS_FOR_A_REPLY):
            await asyncio.sleep(0)
        if in_background and self._urgent_count:
            await self._calm.wait()
