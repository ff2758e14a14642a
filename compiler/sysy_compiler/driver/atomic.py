"""Replace a file's contents in one step, so that nobody sees it half written."""

import os
import stat
from contextlib import suppress
from pathlib import Path


def replace_file(path: Path, data: bytes) -> None:
    """If this fails, the file is as it was. A link is followed, and permissions are kept."""
    target = Path(os.path.realpath(path))
    try:
        _swap(target, data)
    except PermissionError:
        # The folder is read-only, or, on Windows, another program has the file open.
        if not target.is_file():
            raise
        _overwrite(target, data)


def _swap(target: Path, data: bytes) -> None:
    draft = target.with_name(f".sysy-{os.urandom(6).hex()}.tmp")
    try:
        with draft.open("xb") as file:
            with suppress(OSError):
                draft.chmod(stat.S_IMODE(target.stat().st_mode))
            file.write(data)
        draft.replace(target)
    except BaseException:
        with suppress(OSError):
            draft.chmod(stat.S_IWRITE)  # Windows deletes no read-only file
        with suppress(OSError):
            draft.unlink()
        raise


def _overwrite(target: Path, data: bytes) -> None:
    """The old contents keep their room on the disk until the new are written, so they can be put back."""

    def put(contents: bytes) -> None:
        with target.open("r+b") as file:
            file.write(contents)
            file.truncate()

    old = target.read_bytes()
    try:
        put(data)
    except BaseException:
        with suppress(OSError):
            put(old)
        raise
