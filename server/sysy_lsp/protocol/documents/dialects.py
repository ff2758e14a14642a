"""Which dialect each document is read in."""

from dataclasses import dataclass, field
from urllib.parse import unquote

from sysy_compiler.diagnostics.dialect import Dialect, dialect_of

Setting = Dialect | None
"""None lets each file's name decide."""


@dataclass(slots=True)
class Dialects:
    """Folders are named by their URIs."""

    default: Setting = None
    of_folders: dict[str, Setting] = field(default_factory=dict)
    """The setting of each workspace folder, for all the files below it."""
    switched: dict[str, Dialect] = field(default_factory=dict)
    """What a quick fix chose for the files of one folder, in an editor that does not save it as a setting."""

    def of(self, uri: str) -> Dialect:
        return self.switched.get(_folder_of(uri)) or self._setting(uri) or dialect_of(unquote(uri))

    def _setting(self, uri: str) -> Setting:
        around = [
            each for each in self.of_folders if unquote(uri).startswith(unquote(each).rstrip("/") + "/")
        ]
        return self.of_folders[max(around, key=len)] if around else self.default

    def configure(self, default: Setting, of_folders: dict[str, Setting]) -> None:
        """A new setting is the user's last word, so it undoes the quick fixes."""
        if (default, of_folders) != (self.default, self.of_folders):
            self.default, self.of_folders, self.switched = default, of_folders, {}

    def switch(self, uri: str, dialect: Dialect) -> None:
        self.switched[_folder_of(uri)] = dialect


def _folder_of(uri: str) -> str:
    """A document that is in no folder, such as `untitled:1`, stands for itself."""
    return unquote(uri).rpartition("/")[0] or uri
