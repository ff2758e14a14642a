"""Judge programs on several threads, each of which mostly waits for processes."""

import threading
import time
from collections import deque
from collections.abc import Callable, Generator
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import TypeVar

_WAKE_SECONDS = 0.2  # on Windows, Ctrl-C does not interrupt a wait
_STACK_BYTES = 128 << 20  # the front end recurses as deeply as the program nests
_Result = TypeVar("_Result")


def judge_all(
    programs: list[Path],
    judge: Callable[[Path], _Result],
    jobs: int,
    stop: threading.Event,
    progress: Callable[[int, int], None],
    parting_seconds: float,
) -> Generator[_Result, None, None]:
    """The results in the programs' order. Closing it sets `stop`, and waits a while for the threads."""
    waiting = deque(enumerate(programs))
    arrived: SimpleQueue[tuple[int, _Result | Exception]] = SimpleQueue()

    def work() -> None:
        while not stop.is_set():
            try:
                index, program = waiting.popleft()
            except IndexError:
                return
            try:
                arrived.put((index, judge(program)))
            except Exception as error:
                arrived.put((index, error))

    threads = [threading.Thread(target=work, daemon=True) for _ in programs[:jobs]]
    early: dict[int, _Result] = {}
    usual_stack = threading.stack_size(_STACK_BYTES)
    try:
        for thread in threads:
            thread.start()
        threading.stack_size(usual_stack)
        for turn in range(len(programs)):
            while turn not in early:
                progress(turn + len(early), len(programs))
                try:
                    index, result = arrived.get(timeout=_WAKE_SECONDS)
                except Empty:
                    continue
                if isinstance(result, Exception):
                    raise result
                early[index] = result
            yield early.pop(turn)
    finally:
        stop.set()
        deadline = time.monotonic() + parting_seconds
        for thread in filter(threading.Thread.is_alive, threads):
            thread.join(max(deadline - time.monotonic(), 0))
