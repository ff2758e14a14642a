"""Whether another process is still there."""

import os
import sys

if sys.platform == "win32":  # where `os.kill` has no signal that merely asks
    import _winapi

    def is_running(pid: int) -> bool:
        try:
            handle = _winapi.OpenProcess(_winapi.SYNCHRONIZE, False, pid)
        except (OSError, OverflowError) as error:
            return isinstance(error, PermissionError)
        try:
            return _winapi.WaitForSingleObject(handle, 0) == _winapi.WAIT_TIMEOUT
        finally:
            _winapi.CloseHandle(handle)

else:

    def is_running(pid: int) -> bool:
        if pid <= 0:  # these name groups
            return False
        try:
            os.kill(pid, 0)
        except (OSError, OverflowError) as error:
            return isinstance(error, PermissionError)
        return True
