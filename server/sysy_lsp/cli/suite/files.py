"""Read a test's input or expected output, which may be compressed."""

import gzip
import lzma
import os
import zlib
from collections.abc import Sequence
from pathlib import Path
from typing import IO, cast

from sysy_compiler.diagnostics.message import Message
from sysy_lsp.cli.exits import cannot_read
from sysy_lsp.cli.inputs import read_data


def require_ordinary(path: Path) -> None:
    """Reading a pipe or a device might never end."""
    if not os.path.isfile(path):  # noqa: PTH113 (Path.is_file raises where it may not look)
        raise cannot_read(path, Message("it is not an ordinary file"))


def find_data(names: Sequence[Path]) -> Path | None:
    """The first of these files that exists, as it is or compressed."""
    paths = (name.with_name(name.name + suffix) for name in names for suffix in ("", ".xz", ".gz"))
    return next(filter(os.path.lexists, paths), None)


def read_first(names: Sequence[Path]) -> bytes | None:
    if (path := find_data(names)) is None:
        return None
    require_ordinary(path)
    try:
        if path.suffix == ".xz":
            return read_data(path, lzma.LZMAFile)
        if path.suffix == ".gz":
            return read_data(path, lambda packed: cast("IO[bytes]", gzip.GzipFile(packed)))
    except (EOFError, lzma.LZMAError, zlib.error):
        reason = Message("it is damaged, or not in {format} format", format=path.suffix[1:])
        raise cannot_read(path, reason) from None
    return read_data(path)
