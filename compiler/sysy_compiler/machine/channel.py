"""What passes between the machine's process and its parent: pairs of a kind and a value."""

import os
import pickle
import threading
from contextlib import suppress
from enum import Enum, IntEnum, auto
from typing import IO, Any, NamedTuple, NoReturn, Protocol

from sysy_compiler.machine.frames import read_frame, write_frame
from sysy_compiler.target.machines import Target

CHUNK = 1 << 20
"""The most input or output in one message, and the size of each of the program's buffers."""


class Kind(IntEnum):
    # To the machine.
    PROGRAM = 0
    INPUT = 1
    STOP = 2
    # From it.
    STARTED = 3
    HUNGRY = 4
    OUTPUT = 5
    ERRORS = 6
    ENDED = 7
    BROKEN = 8
    REPORT = 9
    # To a machine under a debugger, and back.
    REQUEST = 10
    ANSWER = 11


class Watch(Enum):
    OFF = auto()
    USES = auto()
    """Stop where a value that broke the calling convention is used."""
    ABI = auto()
    """Also require the saved registers back, and `sp` aligned, at every call."""


class Program(NamedTuple):
    """What to run, and how."""

    assembly: str
    profile: bool
    target: Target
    watch: Watch
    stop_at: int | None = None
    """The call that prints this byte of the output, counted from zero, ends the run with a fault."""


class MachineError(Exception):
    """The machine failed, and not the program. Its one argument is a message for the user."""


class Sender(Protocol):
    """All that the runtime library needs of a channel."""

    def send(self, kind: Kind, value: Any = None) -> None: ...


class Channel:
    """Any thread may send, and one receives."""

    def __init__(self, incoming: IO[bytes], outgoing: IO[bytes]) -> None:
        self._incoming = incoming
        self._outgoing = outgoing
        self._lock = threading.Lock()

    def send(self, kind: Kind, value: Any = None) -> None:
        """That the other end has gone is for the receiver to notice."""
        data = pickle.dumps((kind, value))
        with self._lock, suppress(OSError, ValueError):
            write_frame(self._outgoing, data)

    def give_up(self, error: Exception) -> NoReturn:
        """Tell the parent why the machine has failed, and end its process."""
        reason = error.args[0] if isinstance(error, MachineError) else f"{type(error).__name__}: {error}"
        self.send(Kind.BROKEN, reason)
        os._exit(70)

    def receive(self) -> tuple[Kind, Any] | None:
        """None once the other end has gone."""
        with suppress(OSError, ValueError):
            if frame := read_frame(self._incoming):
                kind, value = pickle.loads(frame)
                return kind, value
        return None
