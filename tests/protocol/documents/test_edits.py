import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from lsprotocol import types

from sysy_compiler.diagnostics.lines import LineIndex
from sysy_lsp.protocol.documents.edits import apply_edit
from sysy_lsp.protocol.wire.positions import Columns

TYPED = st.text("a中😀\r\n\x0c\ud800", max_size=6)


@pytest.mark.parametrize(("encoding", "column"), [("utf-8", 8), ("utf-16", 4), ("utf-32", 3)])
def test_columns(encoding, column):
    columns, lines = Columns(encoding), LineIndex("\x0c\u2028\r\na中😀b\rc")
    assert columns.position(lines, 7) == types.Position(1, column)
    assert columns.offset(lines, types.Position(1, column)) == 7
    assert columns.offset(lines, types.Position(1, column - 1)) == 6
    assert columns.offset(lines, types.Position(0, 99)) == 2
    assert columns.offset(lines, types.Position(99, 0)) == 10


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-32"])
@settings(max_examples=100)
@given(st.lists(st.tuples(st.integers(0, 99), st.integers(0, 99), TYPED), min_size=20, max_size=30))
def test_edited_lines_equal_fresh_ones(encoding, edits):
    columns, lines = Columns(encoding), LineIndex("")
    for *ends, new in edits:
        text = lines.text
        places = [n for n in range(len(text) + 1) if n == 0 or text[n - 1 : n + 1] != "\r\n"]
        start, end = sorted(places[each % len(places)] for each in ends)
        change = types.TextDocumentContentChangePartial(columns.range(lines, start, end), new)
        lines = apply_edit(lines, change, columns)
        assert lines.text == text[:start] + new + text[end:]
        assert lines.starts == LineIndex(lines.text).starts


def test_a_long_line_is_measured_once_however_many_places_it_holds():
    measured = []

    class Counting(Columns):
        def _width(self, text):
            measured.append(len(text))
            return super()._width(text)

    columns, lines = Counting("utf-16"), LineIndex("\n" + "😀a" * 50_000)
    offsets = [*range(1, 100_000, 50), 60_001, 3001]
    assert [columns.position(lines, at).character for at in offsets] == [at // 2 * 3 for at in offsets]
    assert sum(measured) < 3 * len(lines.text)
