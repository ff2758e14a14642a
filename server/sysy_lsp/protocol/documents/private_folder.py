"""A temporary folder that only the user can enter. Its name holds the id of the server's process."""

import os
import re
import shutil
import stat
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

from psutil import pid_exists

_PREFIX = "sysy-lsp-"
_NAME = re.compile(rf"{_PREFIX}([0-9]{{1,9}})-\w+")


def make_folder() -> Path:
    return Path(tempfile.mkdtemp(prefix=f"{_PREFIX}{os.getpid()}-"))


def is_private(folder: Path) -> bool:
    """Once the system has cleared a folder away, anyone may put a link or a folder in its place."""
    try:
        found = folder.lstat()
    except OSError:
        return False
    if sys.platform == "win32":  # each user has a temporary folder there, and modes mean nothing
        is_ours = True
    else:
        is_ours = found.st_uid == os.getuid() and not found.st_mode & (stat.S_IRWXG | stat.S_IRWXO)
    return is_ours and stat.S_ISDIR(found.st_mode)


def remove_folder(folder: Path) -> None:
    if is_private(folder):
        shutil.rmtree(folder, ignore_errors=True)


def remove_abandoned_folders() -> None:
    """Remove the folders that were left when this user's servers were killed."""
    with suppress(OSError):
        for folder in Path(tempfile.gettempdir()).glob(f"{_PREFIX}*"):
            if (named := _NAME.fullmatch(folder.name)) and not pid_exists(int(named[1])):
                remove_folder(folder)
