"""Offsets to zero-based lines and back. Lines end at LF, CRLF or CR, and nowhere else."""

import re
from bisect import bisect_right
from itertools import accumulate

LINE_END = re.compile(r"\r\n?|\n")


class LineIndex:
    __slots__ = ("starts", "text")

    def __init__(self, text: str) -> None:
        self.text = text
        plain = text.replace("\r\n", " \n").replace("\r", "\n") if "\r" in text else text
        self.starts = list(accumulate([len(line) + 1 for line in plain.split("\n")[:-1]], initial=0))

    def line_of(self, offset: int) -> int:
        return bisect_right(self.starts, offset) - 1

    def line_text(self, line: int) -> str:
        """The line, without its ending."""
        end = self.starts[line + 1] if line + 1 < len(self.starts) else len(self.text)
        return self.text[self.starts[line] : end].rstrip("\r\n")
