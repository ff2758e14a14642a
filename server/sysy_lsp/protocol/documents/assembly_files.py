"""The files that `sysy.showAsm` opens."""

import re
from contextlib import suppress
from pathlib import Path, PurePosixPath
from urllib.parse import unquote

from pygls.uris import to_fs_path

from sysy_compiler.driver.atomic import replace_file
from sysy_compiler.driver.incremental.joiner import View
from sysy_compiler.driver.options import Level
from sysy_lsp.protocol.documents.private_folder import is_private, make_folder, remove_folder

_LONGEST_NAME = 40
_WINDOWS_DEVICE = re.compile(r"(con|prn|aux|nul|(com|lpt)[0-9¹²³])(\.|$)", re.IGNORECASE)


def file_name(uri: str) -> str:
    """The last part of a URI, as a user would call the document."""
    return re.split(r"[/\\:]", unquote(uri))[-1]


def _assembly_name(uri: str, level: Level) -> str:
    stem = re.sub(r"[^\w.-]", "_", PurePosixPath(file_name(uri)).stem)[:_LONGEST_NAME] or "program"
    name = f"{stem}.s" if level is Level.O2 else f"{stem}.O{level.value}.s"
    return f"_{name}" if _WINDOWS_DEVICE.match(stem) else name


class AssemblyFiles:
    """One file for each source and level, in a folder that only the user can read.

    A file outlives its source's tab, because opening the assembly may well be what closed that tab.
    """

    def __init__(self) -> None:
        self._folder: Path | None = None
        self._paths: dict[tuple[str, Level], Path] = {}
        """Each path is relative to the folder."""

    def write(self, uri: str, text: str, level: Level = Level.O2) -> Path:
        if self._folder is None or not is_private(self._folder):
            self._folder = make_folder()
        if (uri, level) not in self._paths:
            self._paths[uri, level] = Path(str(len(self._paths) + 1), _assembly_name(uri, level))
        path, data = self._folder / self._paths[uri, level], text.encode(errors="replace")
        for part in path.parent, path:
            if part.is_symlink():
                part.unlink()
        if not path.exists():
            path.parent.mkdir(0o700, exist_ok=True)
            path.touch(0o600)
        if path.read_bytes() != data:  # an editor reloads at every write
            replace_file(path, data)
        return path

    def source_of(self, uri: str) -> tuple[str, Level] | None:
        """Find the source and level of this assembly file, however the client spells its path."""
        if self._folder is None or not uri.endswith(".s") or self._folder.name not in unquote(uri):
            return None
        with suppress(OSError, ValueError):
            wanted = Path(to_fs_path(uri) or "").resolve()
            for source, path in self._paths.items():
                if (self._folder / path).resolve() == wanted:
                    return source
        return None

    def levels_of(self, uri: str) -> set[Level]:
        return {level for level in Level if (uri, level) in self._paths}

    def keep_current(self, uri: str, view: View, level: Level) -> None:
        if (uri, level) in self._paths:
            self.write(uri, view.text, level)

    def remove_all(self) -> None:
        if self._folder is not None:
            remove_folder(self._folder)
