"""Standard output and error: always UTF-8, and never buffered, so that a failure shows at once."""

import os
import time
from contextlib import AbstractContextManager, suppress

from sysy_compiler.diagnostics.message import Message
from sysy_compiler.diagnostics.render import as_utf8_name, visible, width_of
from sysy_compiler.machine.descriptors import write_all
from sysy_lsp.cli.exits import CallError

_REDRAW_SECONDS = 0.1


def _write(descriptor: int, text: str) -> None:
    if text:
        write_all(descriptor, as_utf8_name(text).encode(errors="backslashreplace"))


def print_output(text: str) -> None:
    try:
        _write(1, text)
    except BrokenPipeError:
        raise
    except OSError as error:
        raise CallError("cannot write to standard output: {reason}", reason=error.strerror) from None


def print_message(text: str) -> None:
    with suppress(OSError):
        _write(2, text)


def complain(message: Message | CallError | str) -> None:
    print_message("".join(visible(line) + "\n" for line in f"sysy-lsp: {message}".split("\n")))


class ProgressLine(AbstractContextManager["ProgressLine"]):
    """A count on a terminal, such as `testing: 3 of 9 programs`. It is wiped at the end."""

    def __init__(self, words: Message, quiet_seconds: float = 0) -> None:
        self._words = words
        self._enabled = os.isatty(2)
        self._due = time.monotonic() + quiet_seconds
        self._line = ""

    def __exit__(self, *_: object) -> None:
        self.wipe()

    def show(self, done: int, total: int) -> None:
        if self._enabled and time.monotonic() >= self._due:
            self._due = time.monotonic() + _REDRAW_SECONDS
            if (line := str(Message(self._words.template, done=done, total=total))) != self._line:
                self._line = line
                print_message(f"\r{line}")

    def wipe(self) -> None:
        if self._line:
            print_message(f"\r{' ' * width_of(self._line)}\r")
            self._line = ""
