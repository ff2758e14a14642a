"""Start a Python process that ends for certain when it is killed."""

import os
import subprocess
import sys
from collections.abc import Sequence
from contextlib import suppress

_NICENESS = 10


def start_child(
    command: Sequence[str], stderr: int, low_priority: bool = False, new_session: bool = False
) -> "subprocess.Popen[bytes]":
    """Its standard input and output are pipes."""
    flags, environment = 0, None
    if sys.platform == "win32":
        flags = subprocess.CREATE_NO_WINDOW | subprocess.BELOW_NORMAL_PRIORITY_CLASS * low_priority
        # A venv's python.exe only launches the real one, which a kill at that moment would leave holding
        # our pipes. `multiprocessing` goes round it in the same way.
        if command[0] == sys.executable and sys.prefix != sys.base_prefix:
            command = [getattr(sys, "_base_executable", sys.executable), *command[1:]]
            environment = os.environ | {"__PYVENV_LAUNCHER__": sys.executable}
    child = subprocess.Popen(
        command,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=stderr,
        env=environment,
        creationflags=flags,
        start_new_session=new_session,
    )
    if sys.platform != "win32" and low_priority:
        with suppress(OSError):
            os.setpriority(os.PRIO_PROCESS, child.pid, os.nice(0) + _NICENESS)
    return child
