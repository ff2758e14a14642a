"""The one place where the client's lines and columns meet our offsets."""

from collections.abc import Iterable, Iterator

from lsprotocol import types

from sysy_compiler.diagnostics.lines import LineIndex

_CODECS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}
"""Of each position encoding: Python's name for it, and the bytes in one column."""


class Columns:
    """Counts columns in the encoding that was agreed with the client."""

    def __init__(self, encoding: str = "utf-16") -> None:
        self._codec, self._unit = _CODECS[encoding]

    def _width(self, text: str) -> int:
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
            columns -= self._width(character)
            if columns < 0:
                return start + index
        return start + len(before)

    def position(self, lines: LineIndex, offset: int) -> types.Position:
        line = lines.line_of(offset)
        return types.Position(line, self._width(lines.text[lines.starts[line] : offset]))

    def positions(self, lines: LineIndex, offsets: Iterable[int]) -> Iterator[types.Position]:
        """Of offsets in rising order. A long line is measured once, however many it holds."""
        previous = column = 0
        for offset in offsets:
            line = lines.line_of(offset)
            if lines.starts[line] > previous:
                previous, column = lines.starts[line], 0
            column += self._width(lines.text[previous:offset])
            previous = offset
            yield types.Position(line, column)

    def range(self, lines: LineIndex, start: int, end: int) -> types.Range:
        return types.Range(self.position(lines, start), self.position(lines, end))
