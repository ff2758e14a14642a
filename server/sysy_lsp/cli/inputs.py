"""Read what the user saved: a program, its input, or its expected output."""

from codecs import BOM_UTF16_BE, BOM_UTF16_LE
from collections.abc import Callable
from pathlib import Path
from typing import IO

from sysy_compiler.diagnostics.lines import LineIndex
from sysy_compiler.diagnostics.message import Message
from sysy_compiler.diagnostics.source import CTRL_Z, NOT_TEXT, Source, SourceError, decode, read_source
from sysy_lsp.cli.exits import FileError, cannot_read

_MOST_DATA = 1 << 30


def read_program(path: Path) -> Source:
    try:
        source = read_source(path)
    except SourceError as error:
        raise FileError("{reason}", reason=error) from None
    if source.is_guess and (line := _line_of_foreign_string(source.text)):
        reason = Message(
            "the file is not UTF-8, so there is no telling what the string on line {line} "
            "should print; save the file as UTF-8",
            line=line,
        )
        raise cannot_read(path, reason)
    return source


def _line_of_foreign_string(text: str) -> int | None:
    if '"' not in text:
        return None
    from sysy_compiler.syntax.tokens import tokenise

    tokens = tokenise(text)
    for token, start in zip(tokens.texts, tokens.starts, strict=True):
        if token.startswith('"') and not token.isascii():
            return LineIndex(text).line_of(start) + 1
    return None


def read_data(path: Path, opener: Callable[[Path], IO[bytes]] = lambda path: path.open("rb")) -> bytes:
    """A program's input or output, as it was saved."""
    data = bytearray()
    try:
        with opener(path) as file:
            while chunk := file.read(1 << 20):
                data += chunk
                if len(data) > _MOST_DATA:
                    raise cannot_read(path, Message("it holds more than 1 GiB"))
        return bytes(data)
    except OSError as error:
        raise cannot_read(path, error.strerror or error) from None


def as_utf8(data: bytes, name: Message | str) -> bytes:
    """Undo what an editor or a shell did in saving: a byte order mark, or UTF-16."""
    if data.isascii() and b"\0" not in data:
        return data
    try:
        source = decode(data)
    except SourceError as error:
        raise cannot_read(name, error) from None
    if source.is_guess and data.startswith((BOM_UTF16_LE, BOM_UTF16_BE)):
        raise cannot_read(name, NOT_TEXT)
    return data if source.is_guess else source.text.encode()


def with_line_feeds(data: bytes) -> bytes:
    """Every line ends in LF, and no Ctrl-Z ends the file."""
    return data.replace(b"\r\n", b"\n").replace(b"\r", b"\n").removesuffix(CTRL_Z.encode())
