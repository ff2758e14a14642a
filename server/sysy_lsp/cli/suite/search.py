"""Find the test programs in the folders that the user names."""

import os
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NoReturn

from sysy_lsp.cli.exits import CallError, cannot_read
from sysy_lsp.cli.suite.layouts import is_program, is_scratch_copy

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
        if not path.is_dir() and not is_program(path):
            raise CallError(
                "cannot test {name}: it is neither a folder nor a .sy, .sysy, .c or testfileN.txt file",
                name=name,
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
            is_left_out = name.startswith(".") or name == _RUNTIME_LIBRARY or is_scratch_copy(path)
            if is_program(path) and not is_left_out:
                yield path
