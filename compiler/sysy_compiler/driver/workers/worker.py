"""The worker process: reads tasks, writes results, and keeps no state.

The main thread only reads, so it sees its input close in the middle of a task too. The input closes
when the parent ends, however it ends.
"""

import gc
import os
import pickle
import signal
import sys
import threading
from importlib import import_module
from queue import SimpleQueue
from typing import BinaryIO

from sysy_compiler.driver.enumerations import speed_up_enumerations
from sysy_compiler.driver.streams import claim_standard_streams
from sysy_compiler.driver.workers.tasks import GREETING, Task
from sysy_compiler.llvm.loading import why_no_llvm
from sysy_compiler.machine.frames import read_frame, write_frame

_STACK_BYTES = 128 << 20  # LLVM recurses over long chains of instructions


def _preload() -> None:
    """Load the compiler while the parent still parses."""
    import_module("sysy_compiler.driver.runner")
    why_no_llvm()
    gc.freeze()


def _work(inbox: SimpleQueue[bytes], results: BinaryIO) -> None:
    try:
        _preload()
        while True:
            task: Task = pickle.loads(inbox.get())
            write_frame(results, pickle.dumps(task.perform(), pickle.HIGHEST_PROTOCOL))
            gc.collect()  # now, while nobody waits, so that the next task seldom has to
    except BaseException as error:
        print(f"{type(error).__name__}: {error}", file=sys.stderr, flush=True)
    finally:
        os._exit(70)


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to handle
    tasks, results = claim_standard_streams()
    results.write(b"\n" + GREETING)
    sys.setrecursionlimit(1_000_000)
    gc.set_threshold(200_000, 20, 20)
    speed_up_enumerations()
    threading.stack_size(_STACK_BYTES)
    inbox: SimpleQueue[bytes] = SimpleQueue()
    threading.Thread(target=_work, args=(inbox, results), daemon=True).start()
    try:
        while (frame := read_frame(tasks)) is not None:
            inbox.put(frame)
    finally:
        os._exit(0)


if __name__ == "__main__":
    main()
