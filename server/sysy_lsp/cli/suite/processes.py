"""Run another program within limits of time and output, and leave none of its processes behind."""

import os
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Sequence
from contextlib import suppress
from enum import Enum, auto
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO, NamedTuple

import psutil

from sysy_compiler.diagnostics.message import Message
from sysy_lsp.cli.suite.excerpts import excerpt
from sysy_lsp.cli.suite.verdicts import Stopped

MOST_OUTPUT_MIB = 64
_MOST_OUTPUT = MOST_OUTPUT_MIB << 20
_MOST_PRODUCT = 1 << 30
_KEPT_AT_EACH_END = 8192
_POLL_SECONDS = 0.02


class Overrun(Enum):
    TIME = auto()
    OUTPUT = auto()


class Finished(NamedTuple):
    code: int
    """Negative for a signal."""
    stdout: bytes
    said: str
    """An excerpt of standard error."""
    overrun: Overrun | None

    @property
    def was_killed(self) -> bool:
        return not 0 <= self.code <= 255  # Windows gives the exception's number

    def describe(self, who: object) -> Message:
        if self.code >= 0:
            return Message("{who} ended with exit code {code}", who=who, code=self.code)
        with suppress(ValueError):
            return Message("{who} died of {signal}", who=who, signal=signal.Signals(-self.code).name)
        return Message("{who} died of signal {number}", who=who, number=-self.code)


def run_process(
    command: Sequence[str],
    seconds: float,
    stop: threading.Event,
    scratch: Path,
    stdin: bytes | None = None,
    product: Path | None = None,
    working_folder: Path | None = None,
) -> Finished:
    """With no `stdin` it is a tool: all it prints counts as said. `product` is the file that it writes."""
    # Files, not pipes: nobody blocks, even if a grandchild keeps them open.
    with TemporaryFile() as given, TemporaryFile() as output, TemporaryFile() as errors:
        given.write(stdin or b"")
        given.seek(0)
        child = subprocess.Popen(
            command,
            stdin=given,
            stdout=errors if stdin is None else output,
            stderr=errors,
            cwd=working_folder,
            start_new_session=True,
            # A tool that is killed cannot clear up.
            env=os.environ | dict.fromkeys(("TMPDIR", "TMP", "TEMP"), str(scratch)),
        )
        deadline, overrun = time.monotonic() + seconds, None
        try:
            while overrun is None:
                with suppress(subprocess.TimeoutExpired):
                    child.wait(_POLL_SECONDS)
                if stop.is_set():
                    raise Stopped
                if max(_size(output), _size(errors)) > _MOST_OUTPUT or _is_too_large(product):
                    overrun = Overrun.OUTPUT
                elif child.returncode is not None:
                    break
                elif time.monotonic() > deadline:
                    overrun = Overrun.TIME
        finally:
            _end_tree(child)
        output.seek(0)
        stdout = b"" if overrun else output.read(_MOST_OUTPUT)
        return Finished(child.returncode, stdout, excerpt(_both_ends(errors)), overrun)


def _size(file: IO[bytes]) -> int:
    return os.fstat(file.fileno()).st_size


def _is_too_large(product: Path | None) -> bool:
    with suppress(OSError):
        return product is not None and product.stat().st_size > _MOST_PRODUCT
    return False


def _both_ends(file: IO[bytes]) -> str:
    file.seek(0)
    start = file.read(_KEPT_AT_EACH_END)
    file.seek(max(len(start), _size(file) - _KEPT_AT_EACH_END))
    return (start + file.read(_KEPT_AT_EACH_END)).decode(errors="replace")


def _end_tree(child: "subprocess.Popen[bytes]") -> None:
    with suppress(psutil.Error):
        # Some descendants, such as `timeout`, lead a group of their own.
        for descendant in psutil.Process(child.pid).children(True) if child.returncode is None else ():
            with suppress(psutil.Error):
                descendant.kill()
    if sys.platform != "win32":  # Its group also holds the descendants that lost their parent.
        with suppress(OSError):
            os.killpg(child.pid, signal.SIGKILL)
    child.kill()
    child.wait()
