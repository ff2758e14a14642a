"""The host's side of the program's input and output buffers."""

import re
import struct
import sys
import threading
from array import array
from mmap import mmap
from queue import SimpleQueue

from sysy_compiler.diagnostics.message import Message
from sysy_compiler.machine.channel import CHUNK, Kind, Sender
from sysy_compiler.machine.emulator.memory import Trap
from sysy_compiler.machine.findings import Fault
from sysy_compiler.machine.runtime.c_numbers import scan_float
from sysy_compiler.machine.runtime.library import FILLED, INPUT, OUTPUT, READ, WRITTEN

# A number that a double holds exactly, or a decimal one, and the blank that shows it to be whole.
_PLAIN_FLOAT = re.compile(
    rb"\s*+(?:(-?0x[0-9a-f](?:\.[0-9a-f]{1,13})?p[-+]?\d\d?)|(-?\d{1,20}(?:\.\d{0,30})?))(?=\s)"
)
_DOUBLE = struct.Struct("<d")


class Input:
    def __init__(self, shared: mmap, channel: Sender, output: "Output") -> None:
        self.arrivals: SimpleQueue[bytes] = SimpleQueue()
        self._shared = shared
        self._words = memoryview(shared).cast("Q")
        self._channel = channel
        self._output = output
        self._data = b""
        self._at_end = False

    def refill(self) -> None:
        if not self._at_end:
            self._output.flush()
            self._channel.send(Kind.HUNGRY)
            self._data = self.arrivals.get()
            self._at_end = not self._data
            self._shared[INPUT : INPUT + len(self._data)] = self._data
        self._words[READ], self._words[FILLED] = 0, len(self._data)

    def rewind(self, data: bytes | None) -> None:
        """Put back the piece of input that was being read at an earlier time. None is the time before any."""
        self._data, self._at_end = data or b"", data == b""
        self._shared[INPUT : INPUT + len(self._data)] = self._data

    def _peek(self) -> int:
        if self._words[READ] >= len(self._data):
            self.refill()
        return self._data[self._words[READ]] if self._data else -1

    def _advance(self) -> None:
        self._words[READ] += 1

    def read_floats(self, count: int) -> bytes:
        """What is not a number reads as zero."""
        values, words, match = array("f"), self._words, _PLAIN_FLOAT.match
        for _ in range(count):
            if plain := match(self._data, min(words[READ], CHUNK)):
                exact, decimal = plain.groups()
                value = float.fromhex(exact.decode()) if exact else float(decimal)
                # Rounding twice goes wrong only from a double that is halfway between two floats.
                if exact or _DOUBLE.pack(value)[:3] != b"\0\0\0" or _DOUBLE.pack(value)[3] & 31 != 16:
                    values.append(value)
                    words[READ] = plain.end()
                    continue
            values.frombytes((scan_float(self._peek, self._advance) or 0).to_bytes(4, "little"))
        return values.tobytes()


class Output:
    def __init__(self, shared: mmap, channel: Sender) -> None:
        self.lock = threading.RLock()
        self._shared = shared
        self._words = memoryview(shared).cast("Q")
        self._channel = channel
        self._sent = 0
        self._allowed = sys.maxsize
        """How many more bytes may be sent."""

    def stop_at(self, offset: int) -> None:
        """Have the program fault in the call that prints this byte, counted from zero."""
        self._allowed = offset
        self.flush()

    def deliver(self) -> None:
        """Send what is new. The program only appends, so it may be running."""
        with self.lock:
            if data := self._shared[OUTPUT + self._sent : OUTPUT + self._words[WRITTEN]]:
                self._sent += len(data)
                self._send(data)

    def rewind(self) -> None:
        """The shared words have gone back to an earlier time, at which all output had been delivered."""
        self._sent = self._words[WRITTEN]

    def flush(self) -> None:
        """Empty the buffer. The program must be in a trap."""
        with self.lock:
            self.deliver()
            if self._allowed < 0:
                raise Trap(Fault(Message("the program printed the byte to stop at"), cause="output-reached"))
            # Leave so little room that the byte to stop at fills the buffer, which brings us back here.
            self._sent = self._words[WRITTEN] = max(0, CHUNK - 1 - self._allowed)

    def write(self, data: bytes) -> None:
        start = self._words[WRITTEN]
        if start + len(data) < CHUNK:
            self._shared[OUTPUT + start : OUTPUT + start + len(data)] = data
            self._words[WRITTEN] = start + len(data)
        else:
            with self.lock:
                self.deliver()
                self._send(data)
                self.flush()

    def _send(self, data: bytes) -> None:
        self._allowed -= len(data)
        self._channel.send(Kind.OUTPUT, data)
