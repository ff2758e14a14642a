"""The program's streams, recorded so that a replay neither asks for input again nor prints again."""

from collections.abc import Callable
from typing import Any, NamedTuple

from sysy_compiler.machine.channel import CHUNK, Kind
from sysy_compiler.machine.emulator.memory import PAGE, Memory
from sysy_compiler.machine.runtime.services import Services


class Starved(Exception):
    """The program wants input that has not been given yet."""


class Position(NamedTuple):
    pieces_read: int
    bytes_printed: int
    shared_words: bytes


class Tape:
    """It stands between the runtime library and the channel."""

    def __init__(self, memory: Memory, deliver: Callable[[bytes], None]) -> None:
        self.services = Services(memory, self)
        self.report: tuple[int, ...] = ()
        self._shared_words = memory.view(memory.layout.library, PAGE)[:PAGE]
        self._deliver = deliver
        self._pieces: list[bytes] = []
        """An empty one is the end of the input."""
        self._read = self._printed = self._delivered = 0

    def give_input(self, data: bytes, is_last: bool) -> None:
        self._pieces += (data[start : start + CHUNK] for start in range(0, len(data), CHUNK))
        if is_last:
            self._pieces.append(b"")

    def send(self, kind: Kind, value: Any = None) -> None:
        match kind:
            case Kind.HUNGRY if self._read == len(self._pieces):
                raise Starved
            case Kind.HUNGRY:
                self.services.input.arrivals.put(self._pieces[self._read])
                self._read += 1
            case Kind.OUTPUT:
                if new := value[self._delivered - self._printed :]:
                    self._deliver(new)
                self._printed += len(value)
                self._delivered += len(new)
            case Kind.REPORT:
                self.report = value

    def position(self) -> Position:
        self.services.output.deliver()
        return Position(self._read, self._printed, bytes(self._shared_words))

    def rewind(self, position: Position) -> None:
        self._read, self._printed, self._shared_words[:] = position
        self.report = ()
        self.services.input.rewind(self._pieces[self._read - 1] if self._read else None)
        self.services.output.rewind()
