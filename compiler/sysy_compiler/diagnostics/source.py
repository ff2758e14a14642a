"""Read a source file, however it was saved."""

import codecs
import re
from dataclasses import dataclass, field
from pathlib import Path

# UTF-32's little-endian mark begins with UTF-16's, so it goes first.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x19\x1c-\x1f]")
_SAMPLE = 4096


class SourceError(Exception):
    """The file cannot be read as text. The message is one line, and names the file."""


@dataclass(frozen=True, slots=True)
class Source:
    text: str
    """Without a byte order mark, and with its line endings as they were."""
    encoding: str
    data: bytes = field(repr=False)

    def encode(self, text: str) -> bytes:
        """`text` as this file was saved: in its encoding and byte order, with its mark if it had one."""
        if self.encoding in ("utf-16", "utf-32"):
            is_little = self.data.startswith(codecs.BOM_UTF16_LE)
            return f"\ufeff{text}".encode(self.encoding + ("-le" if is_little else "-be"))
        return text.encode(self.encoding)


def read_source(path: Path) -> Source:
    name = str(path) if str(path).isprintable() else repr(str(path))
    try:
        if path.is_dir():
            raise SourceError(f"cannot read {name}: it is a folder")
        with path.open("rb") as file:
            # Judged by its start first, so that a huge binary file is never read whole.
            data = file.read(_SAMPLE)
            if _is_binary(data.decode(declared_encoding(data) or "latin-1", "replace")):
                raise SourceError(f"cannot read {name}: it is a binary file, not SysY source")
            data += file.read()
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", None) or str(error)
        raise SourceError(f"cannot read {name}: {reason[:1].lower()}{reason[1:]}") from None
    return _decode(data)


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


def _decode(data: bytes) -> Source:
    if declared := declared_encoding(data):
        return Source(data.decode(declared, "replace"), declared, data)
    for encoding in ("utf-8", "gb18030"):
        try:
            return Source(data.decode(encoding), encoding, data)
        except UnicodeDecodeError:
            continue
    return Source(data.decode("latin-1"), "latin-1", data)
