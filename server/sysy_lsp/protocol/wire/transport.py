"""LSP's framing over standard input and output."""

import json
import re
from collections.abc import Callable, Iterator
from itertools import accumulate
from typing import BinaryIO, NamedTuple

_LONGEST_MESSAGE = 1 << 30
_DEEPEST_MESSAGE = 200
"""The JSON library recurses on the C stack, and the compiler's recursion limit is too high to guard that."""
_STRING_OR_BRACKET = re.compile(rb'"(?:[^"\\]++|\\.)*+"?|([][{}])', re.DOTALL)
_DEPTH_CHANGES = {b"[": 1, b"{": 1, b"]": -1, b"}": -1, b"": 0}


class Unreadable(NamedTuple):
    reason: str


def read_messages(incoming: BinaryIO) -> Iterator[object]:
    """Yield the JSON value of each message, or else an `Unreadable`, until the input ends."""
    length, has_header = None, False
    for line in incoming:
        if line.strip():
            has_header = True
            # After a wrong length, the rest of a body stands before the next header.
            _, found, value = line.lower().rpartition(b"content-length:")
            if found and value.strip().isdigit() and len(value) < 20 and int(value) <= _LONGEST_MESSAGE:
                length = int(value)
            continue
        if length is not None:
            body = incoming.read(length)
            if len(body) < length:
                return
            yield _parse(body)
        elif has_header:
            yield Unreadable("a message needs a valid Content-Length header")
        length, has_header = None, False


def _parse(body: bytes) -> object:
    if body.count(b"[") + body.count(b"{") > _DEEPEST_MESSAGE:
        depths = accumulate(map(_DEPTH_CHANGES.__getitem__, _STRING_OR_BRACKET.findall(body)))
        if max(depths) > _DEEPEST_MESSAGE:
            return Unreadable(f"the message is nested more than {_DEEPEST_MESSAGE} deep")
    # An editor may pass on a file's stray bytes. Each becomes a `?`, which is as many columns wide.
    text = body.decode(errors="surrogateescape").encode(errors="replace").decode()
    try:
        return json.loads(text)
    except ValueError as error:
        return Unreadable(f"not JSON: {error}")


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
