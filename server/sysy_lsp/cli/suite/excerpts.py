"""Make what a program or a tool wrote short, and safe to show on a terminal."""

import re
from bisect import bisect_left

from sysy_compiler.diagnostics.message import Message
from sysy_compiler.diagnostics.render import as_utf8_name

_LINES_AT_EACH_END = 6
_WIDTH = 200
_MOST_COMPARED = 64 << 10
_COLOUR = re.compile(r"\x1b\[[0-9;]*[mK]")


def printable(text: str) -> str:
    return "".join(each if each.isprintable() else ascii(each)[1:-1] for each in as_utf8_name(text))


def excerpt(said: str) -> str:
    """Both ends, since a compiler's first error comes first and a traceback's cause comes last."""
    lines = _COLOUR.sub("", said).strip("\r\n").splitlines()
    if (left_out := len(lines) - 2 * _LINES_AT_EACH_END) > 1:
        lines[_LINES_AT_EACH_END:-_LINES_AT_EACH_END] = [str(Message("… {count} more lines", count=left_out))]
    return "\n".join(printable(line[:_WIDTH].expandtabs(4)) + "…" * (len(line) > _WIDTH) for line in lines)


def around_difference(expected: bytes, actual: bytes) -> tuple[str, str]:
    """Both texts, or the same stretch of each if they are long."""
    start = 0
    if max(len(expected), len(actual)) > _MOST_COMPARED:
        first = bisect_left(
            range(len(expected) + 1), True, key=lambda n: expected[: n + 1] != actual[: n + 1]
        )
        start = max(first - _MOST_COMPARED // 2, 0)
    stretch = slice(start, start + _MOST_COMPARED)
    return expected[stretch].decode(errors="replace"), actual[stretch].decode(errors="replace")
