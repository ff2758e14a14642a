"""LSP's framing over standard input and output."""

from collections.abc import Callable, Iterator
from typing import BinaryIO

_LONGEST_MESSAGE = 1 << 30


def read_messages(incoming: BinaryIO) -> Iterator[bytes]:
    """Each message's body, until the input ends. What is no header is skipped."""
    length = None
    for line in incoming:
        _, found, value = line.lower().rpartition(b"content-length:")
        if found and value.strip().isdigit() and len(value) < 20 and int(value) <= _LONGEST_MESSAGE:
            length = int(value)
        elif length is not None and not line.strip():
            body = incoming.read(length)
            if len(body) < length:
                return
            yield body
            length = None


class Writer:
    """Calls `on_lost` in place of raising, once the client has gone."""

    def __init__(self, outgoing: BinaryIO, on_lost: Callable[[], None]) -> None:
        self._outgoing = outgoing
        self._on_lost = on_lost

    def write(self, data: bytes) -> None:
        try:
            self._outgoing.write(data)
            self._outgoing.flush()
        except OSError:
            self._on_lost()

    def write_message(self, parts: list[bytes]) -> None:
        self.write(b"".join([b"Content-Length: %d\r\n\r\n" % sum(map(len, parts)), *parts]))

    def close(self) -> None:
        """The stream closes with the process."""
