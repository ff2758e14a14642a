"""Hands tasks to worker processes, newest batch first.

Each worker has a thread here that blocks on its pipes, which works alike on every system. A worker
holds one task at a time, so a new batch never queues behind an old one.
"""

import os
import sys
import threading
from collections import OrderedDict
from collections.abc import Callable, Iterable
from contextlib import AbstractContextManager

from sysy_compiler.driver.workers.supervisor import Policy, Supervisor
from sysy_compiler.driver.workers.tasks import Result, Task, TaskKey

Deliver = Callable[[Task, Result], None]

_MOST_WORKERS = 8
_CHARACTERS_PER_WORKER = 5000


def usable_cores() -> int:
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


class Batch:
    """Tasks that were submitted together and are not yet delivered."""

    def __init__(self, tasks: Iterable[Task], deliver: Deliver) -> None:
        self.pending = OrderedDict((task.key, task) for task in tasks)
        self.deliver = deliver


class Distributor(AbstractContextManager["Distributor"]):
    """`jobs` is the number of workers: None goes by the amount of work, and 0 compiles in this process."""

    def __init__(self, jobs: int | None = None, policy: Policy | None = None) -> None:
        self.compiled_count = 0
        self._jobs = jobs
        self._policy = policy or Policy()
        self._changed = threading.Condition()
        self._batches: list[Batch] = []
        self._running: dict[TaskKey, Supervisor] = {}
        self._workers: dict[Supervisor, threading.Thread] = {}
        self._closed = False

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def worker_count(self) -> int:
        return len(self._workers)

    def prepare(self, characters: int) -> None:
        """Start the workers that a source of this length is likely to need."""
        self._staff(1 + characters // _CHARACTERS_PER_WORKER, most=_MOST_WORKERS)

    def submit(self, tasks: Iterable[Task], deliver: Deliver) -> Batch:
        """Start on the tasks in order. `deliver` gets each result, in any thread, and must not block."""
        batch = Batch(tasks, deliver)
        if self._jobs == 0:
            for task in batch.pending.values():
                self.compiled_count += 1
                deliver(task, task.perform())
        elif batch.pending:
            weight = sum(task.weight for task in batch.pending.values())
            self._staff(1 + weight // self._policy.tuples_per_worker, most=len(batch.pending))
            with self._changed:
                self._batches.append(batch)
                self._changed.notify_all()
                for key in self._running:
                    if not self._is_wanted(key):
                        alarm = threading.Timer(self._policy.grace_seconds, self._stop_unwanted, [key])
                        alarm.daemon = True
                        alarm.start()
        return batch

    def cancel(self, batch: Batch) -> None:
        """Drop what has not begun. What has is still delivered, unless it holds up newer work."""
        with self._changed:
            if batch in self._batches:
                self._batches.remove(batch)

    def close(self) -> None:
        with self._changed:
            self._closed = True
            self._changed.notify_all()
            for supervisor in self._workers:
                supervisor.interrupt()
            threads = list(self._workers.values())
        for thread in threads:
            thread.join()

    def _staff(self, worthwhile: int, most: int) -> None:
        wanted = min(worthwhile, usable_cores(), _MOST_WORKERS) if self._jobs is None else self._jobs
        with self._changed:
            while len(self._workers) < min(wanted, most):
                supervisor = Supervisor(self._policy)
                thread = threading.Thread(target=self._serve, args=(supervisor,), daemon=True)
                thread.start()
                self._workers[supervisor] = thread

    def _is_wanted(self, key: TaskKey) -> bool:
        return any(key in batch.pending for batch in self._batches)

    def _stop_unwanted(self, key: TaskKey) -> None:
        with self._changed:
            if key in self._running and not self._is_wanted(key):
                self._running[key].interrupt()

    def _serve(self, supervisor: Supervisor) -> None:
        while taken := self._take(supervisor):
            task, origin = taken
            try:
                result = supervisor.run(task)
            except Exception as error:  # someone waits for this task, so it must get an answer
                result = task.failure(f"{type(error).__name__}: {error}")
            self._settle(task, origin, result)
            if not self._closed:
                supervisor.renew()
        supervisor.release()

    def _take(self, supervisor: Supervisor) -> tuple[Task, Batch] | None:
        with self._changed:
            while not self._closed:
                for batch in reversed(self._batches):
                    for key, task in batch.pending.items():
                        if key not in self._running:
                            self._running[key] = supervisor
                            supervisor.interrupted = False
                            return task, batch
                timed_out = not self._changed.wait(self._policy.idle_seconds)
                if timed_out and self._jobs is None and len(self._workers) > 1 and not self._batches:
                    del self._workers[supervisor]
                    break
            return None

    def _settle(self, task: Task, origin: Batch, result: Result | None) -> None:
        key = task.key
        with self._changed:
            del self._running[key]
            if result is None or self._closed:
                self._changed.notify_all()
                return
            self.compiled_count += 1
            for batch in (origin, *self._batches):
                if batch.pending.pop(key, None):
                    batch.deliver(task, result)
            self._batches = [batch for batch in self._batches if batch.pending]
