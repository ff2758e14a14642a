"""Find the test programs, and read the `.in` and `.out` files beside them."""

import lzma
import os
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NoReturn

from sysy_compiler.diagnostics.message import Message
from sysy_lsp.cli.exits import CallError, cannot_read
from sysy_lsp.cli.inputs import read_data

SUFFIXES = (".sy", ".sysy", ".c")
_RUNTIME_LIBRARY = "sylib.c"  # courses hand it out among their tests


def find_programs(names: Sequence[str]) -> list[Path]:
    """In a fixed order, and each once, however many names or links lead to its folder."""
    found: dict[tuple[str, str], Path] = {}
    for name in names:
        path = Path(name)
        try:
            os.stat(name)  # noqa: PTH116 (a Path would read "" as ".")
        except OSError as error:
            _refuse(error)
        if not path.is_dir() and path.suffix.lower() not in SUFFIXES:
            raise CallError(
                "cannot test {name}: it is neither a folder nor a .sy, .sysy or .c file", name=name
            )
        for program in _walk(path) if path.is_dir() else [path]:
            found.setdefault((os.path.realpath(program.parent), program.name), program)
    return list(found.values())


def _refuse(error: OSError) -> NoReturn:
    raise cannot_read(error.filename, error.strerror) from None


def _walk(root: Path) -> Iterator[Path]:
    seen: set[str] = set()
    for folder, folders, names in os.walk(root, onerror=_refuse, followlinks=True):
        if (real := os.path.realpath(folder)) in seen:
            folders.clear()
            continue
        seen.add(real)
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        for name in sorted(names):
            path = Path(folder, name)
            if path.suffix.lower() in SUFFIXES and not name.startswith(".") and name != _RUNTIME_LIBRARY:
                yield path


def require_ordinary(path: Path) -> None:
    """Reading a pipe or a device might never end."""
    if not os.path.isfile(path):  # noqa: PTH113 (Path.is_file raises where it may not look)
        raise cannot_read(path, Message("it is not an ordinary file"))


def has_beside(program: Path, suffix: str) -> bool:
    return any(os.path.lexists(program.with_suffix(each)) for each in (suffix, f"{suffix}.xz"))


def read_beside(program: Path, suffix: str) -> bytes | None:
    """`NAME.in` or `NAME.out`, or else its `.xz`; None if there is neither."""
    plain, packed = program.with_suffix(suffix), program.with_suffix(f"{suffix}.xz")
    if os.path.lexists(plain):
        require_ordinary(plain)
        return read_data(plain)
    if not os.path.lexists(packed):
        return None
    require_ordinary(packed)
    try:
        return read_data(packed, lzma.LZMAFile)
    except (EOFError, lzma.LZMAError):
        raise cannot_read(packed, Message("it is damaged, or not in xz format")) from None
