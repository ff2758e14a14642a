"""Read a source file, however it was saved."""

import codecs
import re
from dataclasses import dataclass, field
from pathlib import Path

from sysy_compiler.diagnostics.limits import FILE_CHARACTERS

# UTF-32's little-endian mark begins with UTF-16's, so it goes first.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x19\x1c-\x1f]")
# An accented letter and the byte after it often make a character of GB18030, but only a rare one.
# This is a common one, or a byte that Latin-1 does not print.
_CHINESE = re.compile(rb"[\xa1-\xd7][\xa1-\xfe]|[\x80-\x9f]")
_SAMPLE = 4096
_CHUNK = 1 << 20
_MOST_BYTES = 4 * (FILE_CHARACTERS + 1)
CTRL_Z = "\x1a"
"""Windows' `copy`, and old editors, end a file with it."""


class SourceError(Exception):
    """The file cannot be read as text. The message is one line."""


@dataclass(frozen=True, slots=True)
class Source:
    text: str
    """Without a byte order mark, and with its line endings as they were."""
    encoding: str
    data: bytes = field(repr=False)
    is_guess: bool = False
    """The characters beyond ASCII may not be those that the author saw."""

    def encode(self, text: str) -> bytes:
        """`text` as this file was saved: in its encoding and byte order, with its mark if it had one."""
        if self.encoding in ("utf-16", "utf-32"):
            is_little = self.data.startswith(codecs.BOM_UTF16_LE)
            return f"\ufeff{text}".encode(self.encoding + ("-le" if is_little else "-be"))
        return text.encode(self.encoding)


def read_source(path: Path) -> Source:
    try:
        data = _read(path)
        if len(data) <= _MOST_BYTES and len((source := decode(data)).text) <= FILE_CHARACTERS:
            return source
        reason = f"it is longer than the limit of {FILE_CHARACTERS:,} characters"
    except (OSError, ValueError, SourceError) as error:
        reason = getattr(error, "strerror", None) or str(error)
    raise SourceError(f"cannot read {path}: {reason[:1].lower()}{reason[1:]}")


def _read(path: Path) -> bytes:
    """Stops soon after the limit, or after the start of a binary file."""
    if path.is_dir():
        raise SourceError("it is a folder")
    with path.open("rb") as file:
        data = bytearray(start := file.read(_SAMPLE))
        if _is_binary(start.decode(declared_encoding(start) or "latin-1", "replace")):
            raise SourceError("it is a binary file, not SysY source")
        while len(data) <= _MOST_BYTES and (chunk := file.read(_CHUNK)):
            data += chunk
    return bytes(data)


def _is_binary(sample: str) -> bool:
    """Text may hold the odd control character, in a comment say, but not many."""
    return len(_CONTROL.findall(sample)) > 1 + len(sample) // 50 or sample.count("\0") > 1


def declared_encoding(data: bytes) -> str | None:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    # Without a mark, UTF-16 shows by the zero half of each ASCII character.
    even, odd = data[:_SAMPLE:2].count(0), data[1:_SAMPLE:2].count(0)
    if max(even, odd) > min(len(data), _SAMPLE) // 4 + 8 * min(even, odd):
        return "utf-16-be" if even > odd else "utf-16-le"
    return None


def decode(data: bytes) -> Source:
    """No guess can move the end of a comment: `*`, `/` and line ends are never part of another character."""
    encoding, is_guess = declared_encoding(data) or "utf-8", False
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        if not encoding.startswith("utf-8"):
            raise SourceError(
                f"it is {encoding[:6].upper()} that is cut short or damaged at byte {error.start:,}; "
                "open it in an editor and save it as UTF-8"
            ) from None
        if encoding == "utf-8":
            encoding = "gb18030" if _is_chinese(data) else "latin-1"
        text, is_guess = data.decode(encoding, "replace"), True
    return Source(text, encoding, data, is_guess)


def _is_chinese(data: bytes) -> bool:
    try:
        data.decode("gb18030")
    except UnicodeDecodeError:
        return False
    return _CHINESE.search(data) is not None
