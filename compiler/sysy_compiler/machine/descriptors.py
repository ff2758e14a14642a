"""Bytes to and from this process's standard streams. No buffer is left to fail again at exit."""

import errno
import os
import sys
import time

_RETRY_SECONDS = 0.01  # another program may have made the stream non-blocking


def read_input(size: int) -> bytes:
    while True:
        try:
            return os.read(0, size)
        except BlockingIOError:
            time.sleep(_RETRY_SECONDS)
        except OSError:
            return b""


def write_all(descriptor: int, data: bytes) -> None:
    """Raises `BrokenPipeError` if the reader has left."""
    rest = memoryview(data)
    try:
        # Unlike `os.write`, this shows UTF-8 on a Windows console, whatever its code page.
        with open(descriptor, "wb", buffering=0, closefd=False) as stream:
            while rest:
                if written := stream.write(rest):
                    rest = rest[written:]
                else:
                    time.sleep(_RETRY_SECONDS)
    except OSError as error:
        if sys.platform == "win32" and error.errno == errno.EINVAL:
            raise BrokenPipeError from None
        raise
