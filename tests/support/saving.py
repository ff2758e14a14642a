"""The ways in which people save a program, and whether each gives what the clean file does."""

import re
from collections.abc import Callable
from itertools import cycle
from pathlib import Path
from typing import NamedTuple

_CHINESE = "求和，乗"  # in GB18030 the last ends in a backslash
_QUOTED_LINE = re.compile(r"^\s*#.*\n", re.MULTILINE)


def _mixed(text):
    endings = cycle(["\r\n", "\n", "\r"])
    return re.sub("\n", lambda _: next(endings), text)


class Way(NamedTuple):
    encoding: str = "utf-8"
    comment: str = _CHINESE
    mark: str = ""
    edit: Callable[[str], str] = lambda text: text
    """It moves no token to another line or column."""
    trailer: str = ""

    def clean(self, program):
        """With the comment just before a line's end, a `*/`, a quote, and a mistake whose column counts."""
        words = self.comment
        return f'// {words}"{words}\n/* {words}*/ int unused_after_a_comment;\n{program.rstrip()}\n'

    def encode(self, text):
        return (self.mark + text + self.trailer).encode(self.encoding)


def _crlf(text):
    return text.replace("\n", "\r\n")


WAYS = {
    "CRLF": Way(edit=_crlf),
    "CR": Way(edit=lambda text: text.replace("\n", "\r")),
    "mixed line ends": Way(edit=_mixed),
    "no final newline": Way(edit=lambda text: text.rstrip("\n")),
    "tabs": Way(edit=lambda text: re.sub("(?m)^ +", lambda blanks: "\t" * len(blanks[0]), text)),
    "form feeds": Way(edit=lambda text: re.sub("(?m)^ ", "\f", text) + "\f"),
    "Ctrl-Z": Way(edit=_crlf, trailer="\x1a"),
    "UTF-8 with a mark": Way(mark="\ufeff", edit=_crlf),
    "UTF-16 LE": Way("utf-16-le", mark="\ufeff", edit=_crlf),
    "UTF-16 BE": Way("utf-16-be", mark="\ufeff"),
    "UTF-16 without a mark": Way("utf-16-le"),
    "GB18030": Way("gb18030", "😀" + _CHINESE, edit=_crlf),
    "GB18030 that is also UTF-8": Way("gb18030", "学校"),
    "Latin-1": Way("latin-1", "déjà café"),
    "Latin-1 that is also GB18030": Way("latin-1", "Größe für"),
}


def differences(command, program, way, stage="tuples"):
    """What differs from the clean file's results. `command(*words)` runs in a scratch folder."""
    path = Path("程序 1.sy")

    def results(data):
        path.write_bytes(data)
        code, shown, said = command("--compile", path.name, "--emit", stage, "-o", "-")
        return {
            stage: (code, _QUOTED_LINE.sub("", shown) if stage == "asm" else shown),
            "diagnostics as text": [line for line in said.split("\n") if line.startswith(path.name)],
            "diagnostics as JSON": command("--check", path.name, "--output-format", "json"),
            "exit code of --fmt": command("--fmt", path.name)[0],
        }

    clean = way.clean(program)
    wanted = results(clean.encode())
    tidy = path.read_bytes().decode()
    got = results(way.encode(way.edit(clean)))
    found = [what for what in wanted if wanted[what] != got[what]]
    # The formatter may change white space, but not the encoding, the mark or the first line's end.
    written = path.read_bytes()
    text = written.decode(way.encoding, "replace").removeprefix(way.mark).removesuffix(way.trailer or "\0")
    ending = re.search("\r\n?|\n", way.edit(clean))[0]
    if way.encode(text) != written or text.split() != tidy.split() or ending not in text:
        found.append("the formatted file")
    return found
