"""The real worker, with a compiler that misbehaves as each function's name tells it to."""

import os
import sys
import time
from pathlib import Path

from sysy_compiler.driver import table
from sysy_compiler.driver.workers import worker
from sysy_compiler.driver.workers.tasks import Task

real_perform = Task.perform


def perform(task):
    name = task.unit.function.key
    with Path(sys.argv[1]).open("a") as log:
        print(name, os.getpid(), file=log)
    print("noise on standard output", flush=True)
    os.write(1, b"noise from C\n")
    if name == "dies":
        print("LLVM ERROR: out of luck", file=sys.stderr, flush=True)
        os._exit(3)
    if name == "aborts":
        table.emit_module = lambda *_: os._exit(134)
    if name == "fails":
        return task.failure("on purpose")
    if name == "slow":
        time.sleep(1.2)
    while name == "hangs":
        pass
    return real_perform(task)


Task.perform = perform
print("a start-up hook's greeting", end="", flush=True)
worker.main()
