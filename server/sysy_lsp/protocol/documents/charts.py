"""The charts of single functions, compiled on request. The last few are kept, since the cursor asks often."""

import asyncio
from collections import OrderedDict

from sysy_compiler.driver.workers.distributor import Distributor
from sysy_compiler.driver.workers.tasks import Result, Task, TaskKey

_KEPT = 6


class Charts:
    def __init__(self, distributor: Distributor) -> None:
        self._distributor = distributor
        self._results: OrderedDict[TaskKey, asyncio.Task[Result]] = OrderedDict()

    async def result(self, task: Task) -> Result | None:
        """None if newer requests pushed it out. A caller that gives up leaves the work to go on."""
        if task.key not in self._results:
            self._results[task.key] = asyncio.create_task(self._compile(task))
        self._results.move_to_end(task.key)
        if len(self._results) > _KEPT:
            self._results.popitem(last=False)[1].cancel()
        work = self._results[task.key]
        await asyncio.wait([work])
        return None if work.cancelled() else work.result()

    async def _compile(self, task: Task) -> Result:
        loop, arrived = asyncio.get_running_loop(), asyncio.Queue[Result]()

        def deliver(_: Task, result: Result) -> None:
            loop.call_soon_threadsafe(arrived.put_nowait, result)

        batch = self._distributor.submit([task], deliver)
        try:
            return await arrived.get()
        finally:
            self._distributor.cancel(batch)
