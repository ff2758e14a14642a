"""The one place where the client's lines and columns meet our offsets."""

from lsprotocol import types

from sysy_compiler.diagnostics.lines import LineIndex

_CODECS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}
"""Each position encoding has Python's name for it, and the number of bytes in one column."""
_LONG_LINE = 1000


class Columns:
    """Counts columns in the encoding that was agreed with the client."""

    def __init__(self, encoding: str = "utf-16") -> None:
        self._codec, self._unit = _CODECS[encoding]
        self._mark: tuple[LineIndex | None, int, int, int] = None, 0, 0, 0
        """The lines, line, offset and column last found far along a line. The next is measured from it."""

    def width(self, text: str) -> int:
        return len(text) if text.isascii() else len(text.encode(self._codec, "surrogatepass")) // self._unit

    def offset(self, lines: LineIndex, position: types.Position) -> int:
        """Past the end of a line or of the text means that end; inside a character means its start."""
        if position.line >= len(lines.starts):
            return len(lines.text)
        start, columns = lines.starts[position.line], position.character
        before = lines.line_text(position.line)[:columns]
        if before.isascii():
            return start + len(before)
        for index, character in enumerate(before):
            columns -= self.width(character)
            if columns < 0:
                return start + index
        return start + len(before)

    def span(self, lines: LineIndex, where: types.Range) -> tuple[int, int]:
        """Return the two offsets in rising order, whichever end the client gave first."""
        start, end = self.offset(lines, where.start), self.offset(lines, where.end)
        return min(start, end), max(start, end)

    def position(self, lines: LineIndex, offset: int) -> types.Position:
        line = lines.line_of(offset)
        start = lines.starts[line]
        if offset - start < _LONG_LINE:
            return types.Position(line, self.width(lines.text[start:offset]))
        marked, marked_line, mark, column = self._mark
        if marked is not lines or marked_line != line:
            mark, column = start, 0
        column += self.width(lines.text[mark:offset]) - self.width(lines.text[offset:mark])
        self._mark = lines, line, offset, column
        return types.Position(line, column)

    def range(self, lines: LineIndex, start: int, end: int) -> types.Range:
        return types.Range(self.position(lines, start), self.position(lines, end))
