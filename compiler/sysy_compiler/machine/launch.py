"""Start the machine's process, give it a program, and carry its standard streams."""

import io
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from contextlib import AbstractContextManager, suppress
from typing import IO, NamedTuple, cast

from sysy_compiler.diagnostics.message import Message
from sysy_compiler.machine.channel import CHUNK, Channel, Kind, Program
from sysy_compiler.machine.channel import MachineError as MachineError
from sysy_compiler.machine.channel import Watch as Watch
from sysy_compiler.machine.children import start_child
from sysy_compiler.machine.descriptors import read_input, write_all
from sysy_compiler.machine.findings import Fault, Finding, Rejection, Violation
from sysy_compiler.target.machines import Target

TIMED_OUT = 124
FAULTED = 139
MOST_CAPTURED = 256 << 20

_COMMAND = (sys.executable, "-P", "-m", "sysy_compiler.machine.emulator.process")
_WAKE_SECONDS = 0.05  # on Windows, Ctrl-C does not interrupt a wait
_GRACE_SECONDS = 5.0


class Outcome(NamedTuple):
    code: int
    """The low byte of what `main` returned, or `TIMED_OUT`, or `FAULTED`."""
    stdout: bytes
    stderr: bytes
    timed_out: bool
    fault: Fault | None
    counts: dict[int, int]
    """In a profile, how often each line of the assembly ran, if it did."""
    rejection: Rejection | None = None
    violation: Violation | None = None

    @property
    def finding(self) -> Finding | None:
        """What was wrong with the program. There is at most one thing, and the code is then `FAULTED`."""
        return self.rejection or self.violation or self.fault


def run(
    assembly: str,
    stdin: bytes | None = None,
    capture: bool = False,
    timeout: float | None = None,
    profile: bool = False,
    target: Target = Target.RV64,
    watch: Watch = Watch.OFF,
) -> Outcome:
    """`stdin=None` attaches our own standard input."""
    with Machine() as machine:
        return machine.run(assembly, stdin, capture, timeout, profile, target, watch)


def _outcome(
    code: int | None, finding: Finding | None, output: bytes, errors: bytes, counts: dict[int, int]
) -> Outcome:
    failed = Outcome(FAULTED, output, errors, False, None, counts)
    match finding:
        case Rejection():
            return failed._replace(rejection=finding)
        case Violation():
            return failed._replace(violation=finding)
        case Fault():
            return failed._replace(fault=finding)
    return failed._replace(code=TIMED_OUT, timed_out=True) if code is None else failed._replace(code=code)


class Machine(AbstractContextManager["Machine"]):
    """A process for one run. Make it early: it loads the emulator while the program is compiled."""

    def __init__(self, cancel: threading.Event | None = None) -> None:
        """Another thread may set `cancel`, which ends the run as a timeout does."""
        self._cancel = cancel or threading.Event()
        # In a session of its own, Ctrl-C is ours to handle.
        self._child = start_child(_COMMAND, subprocess.DEVNULL, new_session=True)
        self._pipes = cast(IO[bytes], self._child.stdout), cast(IO[bytes], self._child.stdin)
        self._channel = Channel(*self._pipes)
        self.report: tuple[int, ...] = ()
        """What the program passed to the library's `REPORT`."""
        self.input_given: list[bytes] = []
        self.counts: dict[int, int] = {}
        """The outcome's counts. They are here too for a run that Ctrl-C ends, which has no outcome."""
        self.functions: dict[int, str] = {}
        """In a profile, the function that holds each line of the assembly."""
        self._started: float | None = None
        self._ended = threading.Event()
        self._ending: Outcome | Exception

    def __exit__(self, *_: object) -> None:
        self._child.kill()
        self._child.wait()
        for pipe in self._pipes:
            with suppress(OSError):
                pipe.close()

    def run(
        self,
        assembly: str,
        stdin: bytes | None = None,
        capture: bool = False,
        timeout: float | None = None,
        profile: bool = False,
        target: Target = Target.RV64,
        watch: Watch = Watch.OFF,
        stop_at: int | None = None,
    ) -> Outcome:
        """The time counts from the program's first instruction. However it ends, its output is delivered."""
        self._channel.send(Kind.PROGRAM, Program(assembly, profile, target, watch, stop_at))
        threading.Thread(target=self._relay, args=(stdin, capture), daemon=True).start()
        try:
            while not self._ended.wait(_WAKE_SECONDS):
                late = timeout is not None and self._started and time.monotonic() - self._started >= timeout
                if late or self._cancel.is_set():
                    if not self._stop():
                        return Outcome(TIMED_OUT, b"", b"", True, None, {})
                    break
        except KeyboardInterrupt:
            if self._started:
                self._stop()
            raise
        if isinstance(self._ending, Exception):
            raise self._ending
        return self._ending

    def _stop(self) -> bool:
        """False if the last output could not be delivered, because nobody reads it."""
        self._channel.send(Kind.STOP)
        return self._ended.wait(_GRACE_SECONDS)

    def _relay(self, stdin: bytes | None, capture: bool) -> None:
        try:
            self._ending = self._converse(read_input if stdin is None else io.BytesIO(stdin).read, capture)
        except Exception as error:
            self._ending = error
        finally:
            self._ended.set()

    def _converse(self, read: Callable[[int], bytes], capture: bool) -> Outcome:
        output, errors = bytearray(), bytearray()
        while message := self._channel.receive():
            match message:
                case Kind.STARTED, functions:
                    self.functions = functions
                    self._started = time.monotonic()
                case Kind.HUNGRY, _:
                    threading.Thread(target=self._feed, args=(read,), daemon=True).start()
                case (Kind.OUTPUT | Kind.ERRORS) as kind, data if capture:
                    (output if kind == Kind.OUTPUT else errors).extend(data)
                    if len(output) + len(errors) > MOST_CAPTURED:
                        flood = Fault(
                            Message("the program printed more than {size} MB", size=MOST_CAPTURED >> 20)
                        )
                        return Outcome(FAULTED, bytes(output), bytes(errors), False, flood, {})
                case Kind.OUTPUT, data:
                    write_all(1, data)
                case Kind.ERRORS, data:
                    with suppress(OSError):
                        write_all(2, data)
                case Kind.ENDED, (code, finding, counts):
                    self.counts = counts
                    return _outcome(code, finding, bytes(output), bytes(errors), counts)
                case Kind.REPORT, words:
                    self.report = words
                case Kind.BROKEN, reason:
                    raise MachineError(reason)
        raise MachineError(
            Message("the emulator's process died with status {status}", status=self._child.wait())
        )

    def _feed(self, read: Callable[[int], bytes]) -> None:
        self.input_given.append(data := read(CHUNK))
        self._channel.send(Kind.INPUT, data)
