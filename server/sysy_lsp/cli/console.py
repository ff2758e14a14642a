"""Standard output and error: always UTF-8, and never buffered, so that a failure shows at once."""

import os
import sys
import time
from contextlib import suppress
from typing import TextIO

from sysy_lsp.cli.exits import CallError

_QUIET_SECONDS = 0.5
_REDRAW_SECONDS = 0.1


def _write(stream: TextIO | None, text: str) -> None:
    if stream is None:
        raise BrokenPipeError
    data = memoryview(text.encode(errors="backslashreplace"))
    # The raw stream knows a Windows console, and leaves nothing to fail again at exit.
    raw = getattr(stream.buffer, "raw", stream.buffer)
    while data:
        written = raw.write(data)
        if written is None:  # a full pipe that another program made non-blocking
            time.sleep(0.01)
        else:
            data = data[written:]


def print_output(text: str) -> None:
    try:
        _write(sys.stdout, text)
    except BrokenPipeError:
        raise
    except OSError as error:
        raise CallError(f"cannot write to standard output: {error.strerror}") from None


def print_message(text: str) -> None:
    with suppress(OSError):
        _write(sys.stderr, text)


def complain(message: str) -> None:
    print_message(f"sysy-lsp: {message}\n")


class ProgressLine:
    """A count that appears on a terminal once the work has taken a while, and is wiped at the end."""

    def __init__(self) -> None:
        self._enabled = os.isatty(2)
        self._due = time.monotonic() + _QUIET_SECONDS
        self._width = 0

    def __enter__(self) -> "ProgressLine":
        return self

    def __exit__(self, *_: object) -> None:
        if self._width:
            print_message(f"\r{' ' * self._width}\r")

    def show(self, done: int, total: int) -> None:
        if self._enabled and time.monotonic() >= self._due:
            self._due = time.monotonic() + _REDRAW_SECONDS
            line = f"compiling: {done} of {total} functions"
            self._width = len(line)
            print_message(f"\r{line}")
