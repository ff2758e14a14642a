"""Replace a file's contents in one step, so that nobody sees it half written."""

import os
import stat
from contextlib import suppress
from pathlib import Path


def replace_file(path: Path, data: bytes) -> None:
    """If this fails, the file is as it was. A link is followed, and permissions are kept."""
    target = Path(os.path.realpath(path))
    draft = target.with_name(f".sysy-{os.urandom(6).hex()}.tmp")
    try:
        with draft.open("xb") as file:
            with suppress(OSError):
                draft.chmod(stat.S_IMODE(target.stat().st_mode))
            file.write(data)
        draft.replace(target)
    except BaseException:
        with suppress(OSError):
            draft.unlink()
        raise
