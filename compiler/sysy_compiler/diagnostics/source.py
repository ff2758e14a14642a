"""Read a source file, however it was saved."""

import re
from dataclasses import dataclass, field
from pathlib import Path

from sysy_compiler.diagnostics.limits import FILE_CHARACTERS
from sysy_compiler.diagnostics.message import Message

ENCODINGS = ["utf_8", "utf_16", "utf_32", "gb18030", "latin_1"]
UNMARKED = ["utf_16_le", "utf_16_be"]
"""Almost any bytes are valid in these, so they are listed only for a file with zero bytes."""
CTRL_Z = "\x1a"
"""Windows' `copy`, and old editors, end a file with it."""
NOT_TEXT = Message("it is a binary file, or UTF-16 that is cut short or damaged")

_CONTROL = re.compile(r"[\x00-\x08\x0e-\x19\x1c-\x1f]")
_SAMPLE = 4096
_MOST_BYTES = 4 * (FILE_CHARACTERS + 1)


class SourceError(Exception):
    """The file cannot be read as text. The message is one line."""


@dataclass(frozen=True, slots=True)
class Source:
    text: str
    """Without a byte order mark, and with its line endings as they were."""
    encoding: str
    mark: bytes
    data: bytes = field(repr=False)

    @property
    def is_guess(self) -> bool:
        """Whether the characters beyond ASCII may not be those that the author saw."""
        return not self.encoding.startswith("utf")

    def encode(self, text: str) -> bytes:
        """`text` as this file was saved: in its encoding and byte order, with its mark if it had one."""
        return self.mark + text.encode(self.encoding)


def read_source(path: Path) -> Source:
    try:
        if path.is_dir():
            raise SourceError(Message("it is a folder"))
        with path.open("rb") as file:
            data = file.read(_MOST_BYTES + 1)
        if len(data) <= _MOST_BYTES and len((source := decode(data)).text) <= FILE_CHARACTERS:
            # Text may hold the odd control character, in a comment say, but not many.
            sample = source.text[:_SAMPLE]
            if len(_CONTROL.findall(sample)) > 1 + len(sample) // 50 or sample.count("\0") > 1:
                raise SourceError(NOT_TEXT)
            return source
        raise SourceError(
            Message("it is longer than the limit of {limit:,} characters", limit=FILE_CHARACTERS)
        )
    except (OSError, ValueError, SourceError) as error:
        reason = getattr(error, "strerror", None) or str(error)
    raise SourceError(
        Message("cannot read {path}: {reason}", path=path, reason=reason[:1].lower() + reason[1:])
    )


def decode(data: bytes) -> Source:
    if data.isascii() and b"\0" not in data:  # Most files are, and need not wait for the library to load.
        return Source(data.decode(), "utf_8", b"", data)
    from charset_normalizer import from_bytes

    listed = ENCODINGS + UNMARKED * (b"\0" in data)
    # Source code is not prose, so no amount of odd characters rules an encoding out.
    best = from_bytes(data, cp_isolation=listed, threshold=100, preemptive_behaviour=False).best()
    if best is None:
        raise SourceError(NOT_TEXT)
    encoding = best.encoding
    if encoding in ("utf_16", "utf_32"):
        encoding += "_le" if data.startswith(b"\xff") else "_be"
    return Source(str(best), encoding, "\ufeff".encode(encoding) if best.bom else b"", data)
