"""Read a gettext catalogue, in which each English template has its translation.

    msgid "'{name}' is never read"
    msgstr "“{name}”从未被读取"

We read the `.po` file itself, so there is no compiled `.mo` file that could fall behind it.
"""

import json
from pathlib import Path


def read_catalogue(path: Path) -> dict[str, str]:
    """The header, and entries that are not translated yet, are left out."""
    strings: list[str] = []  # A template, its translation, the next template, and so on.
    for line in path.read_text("utf-8").split("\n"):
        if line.startswith(("msgid ", "msgstr ")):
            strings.append("")
            line = line.partition(" ")[2]
        if line.startswith('"'):  # A string may go on over several lines. JSON has the same escapes.
            strings[-1] += json.loads(line)
    entries = zip(strings[::2], strings[1::2], strict=True)
    return {template: translation for template, translation in entries if template and translation}
