"""Start worker processes. The first may get a head start, and load while its parent does.

A head start is only worth as much as it is early, so this module imports next to nothing.
"""

import subprocess
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress

from sysy_compiler.machine.children import start_child

WORKER_COMMAND = (sys.executable, "-P", "-m", "sysy_compiler.driver.workers.worker")
"""`-P` keeps the working directory, where a `random.py` may lie, off the module path."""

_unclaimed: list["subprocess.Popen[bytes]"] = []


@contextmanager
def head_start() -> Iterator[None]:
    """Start a worker now, for the first `start_worker` to claim. If none does, it is ended with the block."""
    with suppress(OSError):  # The supervisor tries again, and reports it.
        _unclaimed.append(start_child(WORKER_COMMAND, subprocess.PIPE))
    try:
        yield
    finally:
        if _unclaimed:
            with _unclaimed.pop() as child:
                child.kill()


def start_worker(command: Sequence[str], low_priority: bool) -> "subprocess.Popen[bytes]":
    """Its three standard streams are pipes."""
    if _unclaimed and command == WORKER_COMMAND and not low_priority:
        return _unclaimed.pop()
    return start_child(command, subprocess.PIPE, low_priority)
