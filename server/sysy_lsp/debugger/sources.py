"""The user's file, which may be edited while the program that was made from it runs."""

from difflib import SequenceMatcher
from pathlib import Path

from sysy_compiler.diagnostics.lines import LINE_END
from sysy_compiler.diagnostics.source import SourceError, read_source
from sysy_lsp.debugger.wire import Arguments, Json

LAUNCHED_TEXT = 1
"""The `sourceReference` of the text as it was at the launch."""


class SourceFile:
    def __init__(self, path: Path) -> None:
        """Make it before the program is compiled, since the file may be edited meanwhile."""
        self._path = path
        self._stamp = self._read_stamp()
        self._launched = self._saved = self._read_lines()

    def is_named_by(self, source: Arguments) -> bool:
        path = source.optional("path", str)
        return path is not None and Path(path).resolve() == self._path.resolve()

    def as_json(self) -> Json:
        """Once the file is edited, its lines are not the program's, so the editor is given the old text."""
        if self._saved_lines() == self._launched:
            return {"name": self._path.name, "path": str(self._path)}
        return {"name": self._path.name, "sourceReference": LAUNCHED_TEXT}

    def launched_lines(self) -> dict[int, int] | None:
        """For each saved line that the edits have kept, where it was at the launch. None without edits."""
        saved = self._saved_lines()
        if saved == self._launched:
            return None
        changes = SequenceMatcher(None, saved, self._launched).get_opcodes()
        # Lines that were rewritten one for one keep their places too.
        return {
            start + index: old_start + index
            for _, start, end, old_start, old_end in changes
            if end - start == old_end - old_start
            for index in range(end - start)
        }

    def _saved_lines(self) -> list[str]:
        if (stamp := self._read_stamp()) != self._stamp:
            self._stamp, self._saved = stamp, self._read_lines()
        return self._saved

    def _read_stamp(self) -> tuple[int, int] | None:
        try:
            status = self._path.stat()
        except OSError:
            return None
        return status.st_mtime_ns, status.st_size

    def _read_lines(self) -> list[str]:
        try:
            return LINE_END.split(read_source(self._path).text)
        except SourceError:
            return []
