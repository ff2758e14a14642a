"""Messages over a pipe, each behind its length. The workers and the machine both use these."""

from typing import IO

_LENGTH_BYTES = 8


def write_frame(pipe: IO[bytes], payload: bytes) -> None:
    pipe.write(len(payload).to_bytes(_LENGTH_BYTES))
    pipe.write(payload)
    pipe.flush()


def read_frame(pipe: IO[bytes]) -> bytes | None:
    """None once the other end has closed."""
    header = pipe.read(_LENGTH_BYTES)
    length = int.from_bytes(header)
    payload = pipe.read(length)
    return payload if (len(header), len(payload)) == (_LENGTH_BYTES, length) else None
