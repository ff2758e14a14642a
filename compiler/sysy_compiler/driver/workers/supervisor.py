"""Keeps one worker process alive: replaces it when it dies, runs too long or has grown."""

import pickle
import threading
from collections.abc import Sequence
from contextlib import suppress
from typing import IO, NamedTuple, cast

from sysy_compiler.driver.workers.launch import WORKER_COMMAND, start_worker
from sysy_compiler.driver.workers.tasks import ANNOUNCEMENT, GREETING, Result, Task
from sysy_compiler.machine.frames import read_frame, write_frame

_TUPLES_PER_TASK_OF_WEAR = 500


class Policy(NamedTuple):
    command: Sequence[str] = WORKER_COMMAND
    low_priority: bool = False
    tuples_per_worker: int = 600
    """Another worker is worth starting for as much work as its start costs."""
    seconds: float = 120.0
    seconds_per_tuple: float = 0.005
    """With `seconds`, how long a task may take. It is there to end a hang, so it is generous."""
    tasks_per_process: int = 600
    """LLVM leaks on every run. A large task counts as several."""
    grace_seconds: float = 0.5
    """How long unwanted work may go on, about the cost of a new process."""
    idle_seconds: float = 60.0
    """After so long without work, all workers but one give their memory back."""


class _Process:
    def __init__(self, policy: Policy) -> None:
        self.child = start_worker(policy.command, policy.low_priority)
        self.wear = 0.0
        self.overran = False
        self.last_pass = ""
        self._input = cast(IO[bytes], self.child.stdin)
        self._output = cast(IO[bytes], self.child.stdout)
        self._greeted = False
        self._last_words = b""
        self._listener = threading.Thread(target=self._listen, daemon=True)
        self._listener.start()

    def _listen(self) -> None:
        with cast(IO[bytes], self.child.stderr) as errors:
            for line in errors:
                if line.startswith(ANNOUNCEMENT):
                    self.last_pass = line[len(ANNOUNCEMENT) :].strip().decode(errors="replace")
                else:
                    self._last_words = line.strip() or self._last_words

    def _overrun(self) -> None:
        self.overran = True
        self.child.kill()

    def exchange(self, request: bytes, seconds: float) -> bytes | None:
        """None if the process ended without an answer."""
        alarm = threading.Timer(seconds, self._overrun)
        alarm.daemon = True
        alarm.start()
        try:
            write_frame(self._input, request)
            self._greeted = self._greeted or GREETING in iter(self._output.readline, b"")
            return read_frame(self._output)
        except OSError:
            return None
        finally:
            alarm.cancel()

    def end(self) -> str:
        """Release the process, and tell how it ended."""
        self.child.kill()
        for pipe in self._input, self._output:
            with suppress(OSError):
                pipe.close()
        code = self.child.wait()
        self._listener.join(5)
        cause = f"signal {-code}" if code < 0 else f"exit code {code}"
        said = self._last_words.decode(errors="replace")[:300]
        return f"{cause}: {said}" if said else cause


class Supervisor:
    """One thread calls `run`, `renew` and `release`; any may call `interrupt`."""

    def __init__(self, policy: Policy) -> None:
        self._policy = policy
        self._process: _Process | None = None
        self.interrupted = False
        self.renew()

    def renew(self) -> None:
        """Have a fit process ready, so that it loads LLVM before there is work for it."""
        process = self._process
        if process and (process.wear >= self._policy.tasks_per_process or process.child.poll() is not None):
            self.release()
        with suppress(OSError):  # `run` tries again, and reports it
            self._process = self._process or _Process(self._policy)

    def run(self, task: Task) -> Result | None:
        """None if it was interrupted."""
        seconds = self._policy.seconds + self._policy.seconds_per_tuple * task.weight
        for attempt in task, task._replace(announces=True):  # the first death may be no fault of this task's
            request = pickle.dumps(attempt, pickle.HIGHEST_PROTOCOL)
            process = self._process = self._process or _Process(self._policy)
            reply = None if self.interrupted else process.exchange(request, seconds)
            if reply is not None:
                process.wear += 1 + task.weight / _TUPLES_PER_TASK_OF_WEAR
                result: Result = pickle.loads(reply)
                return result
            ending = self.release()
            if self.interrupted:
                return None
            if process.overran:
                return task.failure(f"it was stopped after {seconds:.0f} seconds")
        return task.failure(f"its worker process died ({ending})", process.last_pass)

    def interrupt(self) -> None:
        self.interrupted = True
        if process := self._process:
            process.child.kill()

    def release(self) -> str:
        process, self._process = self._process, None
        return process.end() if process else ""
