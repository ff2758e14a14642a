"""The files that `sysy.showAsm` opens."""

import re
import shutil
import tempfile
from pathlib import Path, PurePosixPath
from urllib.parse import unquote

from pygls.uris import to_fs_path

from sysy_compiler.driver.atomic import replace_file
from sysy_compiler.driver.joiner import View

_LONGEST_NAME = 40


def file_name(uri: str) -> str:
    """The last part of a URI, as a user would call the document."""
    return re.split(r"[/\\:]", unquote(uri))[-1]


class AssemblyFiles:
    """One file for each source, in a folder that only the user can read.

    A file outlives its source's tab, because opening the assembly may well be what closed that tab.
    """

    def __init__(self) -> None:
        self._folder: Path | None = None
        self._paths: dict[str, Path] = {}

    def write(self, uri: str, text: str) -> Path:
        if self._folder is None or not self._folder.is_dir():  # the system may clear old files away
            self._folder = Path(tempfile.mkdtemp(prefix="sysy-lsp-"))
            self._paths = {
                key: self._folder / path.parent.name / path.name for key, path in self._paths.items()
            }
        if uri not in self._paths:
            stem = re.sub(r"[^\w.-]", "_", PurePosixPath(file_name(uri)).stem)[:_LONGEST_NAME] or "program"
            self._paths[uri] = self._folder / str(len(self._paths) + 1) / f"{stem}.s"
        path, data = self._paths[uri], text.encode()
        path.parent.mkdir(exist_ok=True)
        if not path.is_file() or path.read_bytes() != data:  # an editor reloads at every write
            replace_file(path, data)
        return path

    def source_of(self, uri: str) -> str | None:
        """The source whose assembly file this is, however the client spells its path."""
        name = to_fs_path(uri) if self._paths and uri.endswith(".s") else None
        wanted = name and Path(name).resolve()
        return next(
            (source for source, path in self._paths.items() if wanted and path.resolve() == wanted), None
        )

    def keep_current(self, uri: str, view: View) -> None:
        if uri in self._paths:
            self.write(uri, view.text)

    def remove_all(self) -> None:
        if self._folder is not None:
            shutil.rmtree(self._folder, ignore_errors=True)
