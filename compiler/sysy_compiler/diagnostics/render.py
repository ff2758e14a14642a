"""Print a diagnostic for a terminal.

a.sy:2:14: error[missing-semicolon]: expected `;` after `1`
  2 |     int a = 1
    |             ^
"""

import re
import unicodedata

from sysy_compiler.diagnostics.diagnostic import Diagnostic
from sysy_compiler.diagnostics.lines import LineIndex

WINDOW = 100
"""The most characters shown of one line."""
_TAB = 4
_UNDECODED = re.compile("[\udc80-\udcff]+")


def render(diagnostic: Diagnostic, filename: str, lines: LineIndex) -> str:
    """Lines and columns count from 1, and a column is a character. There is no final newline."""
    rule = diagnostic.rule
    # Other tools look for `error`, `warning` and `note`, so these words are never translated.
    heading = f"{rule.severity.value}[{rule.code}]: {diagnostic.message}"
    parts = [excerpt(filename, lines, diagnostic.start, diagnostic.end, heading)]
    parts += [excerpt(filename, lines, r.start, r.end, f"note: {r.message}") for r in diagnostic.related]
    return "\n".join(parts)


def excerpt(filename: str, lines: LineIndex, start: int, end: int, heading: str) -> str:
    line = lines.line_of(start)
    text = lines.line_text(line)
    column = min(start - lines.starts[line], len(text))
    left = max(0, min(column - WINDOW // 2, len(text) - WINDOW))
    right = left + WINDOW
    stop = min(column + end - start, right)
    before = visible("..." * (left > 0) + text[left:column])
    through = visible(before + text[column:stop])
    whole = visible(through + text[stop:right] + "..." * (right < len(text)))
    carets = " " * width_of(before) + "^" * max(1, width_of(through) - width_of(before))
    gutter = f"{line + 1:>4}"
    title = visible(f"{filename}:{line + 1}:{column + 1}: {heading}")
    return f"{title}\n{gutter} | {whole}\n{' ' * len(gutter)} | {carets}"


def visible(text: str) -> str:
    """Expand tabs, and spell out whatever could drive the terminal or hide from the reader."""
    if text.isprintable():
        return text
    shown = ""
    for character in as_utf8_name(text):
        if character == "\t":
            shown += " " * (_TAB - width_of(shown) % _TAB)
        elif character.isprintable() or unicodedata.category(character) == "Zs":
            shown += character
        else:
            shown += f"<U+{ord(character):04X}>"
    return shown


def as_utf8_name(text: str) -> str:
    """Read as UTF-8 the bytes of a file's name that the locale could not decode."""
    if text.isascii():
        return text
    return _UNDECODED.sub(
        lambda run: run[0].encode(errors="surrogateescape").decode(errors="surrogateescape"), text
    )


def width_of(text: str) -> int:
    """Count the columns that the text takes on a terminal."""
    if text.isascii():
        return len(text)
    spacing = (character for character in text if unicodedata.category(character) not in ("Mn", "Me"))
    return sum(2 if unicodedata.east_asian_width(character) in "WF" else 1 for character in spacing)
