"""Apply a client's edit to our own copy of the text."""

from lsprotocol import types

from sysy_compiler.diagnostics.lines import LineIndex
from sysy_lsp.protocol.wire.positions import Columns


class _EditedLines(LineIndex):
    """Scans only the lines around the edit."""

    __slots__ = ()

    def __init__(self, before: LineIndex, start: int, end: int, new: str) -> None:
        self.text = before.text[:start] + new + before.text[end:]
        shift = len(new) - (end - start)
        # From one line early, because the edit may complete a CRLF.
        first, following = max(before.line_of(start) - 1, 0), before.line_of(end) + 1
        base, later = before.starts[first], before.starts[following:]
        stop = later[0] + shift if later else len(self.text)
        self.starts = before.starts[:first]
        self.starts += [base + offset for offset in LineIndex(self.text[base:stop]).starts]
        self.starts += [offset + shift for offset in later[1:]] if shift else later[1:]


def apply_edit(lines: LineIndex, change: types.TextDocumentContentChangeEvent, columns: Columns) -> LineIndex:
    if isinstance(change, types.TextDocumentContentChangeWholeDocument):
        return LineIndex(change.text)
    start, end = columns.span(lines, change.range)
    return _EditedLines(lines, start, end, change.text)
