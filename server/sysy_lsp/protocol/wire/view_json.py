"""A view as JSON. It runs to megabytes, so only the pieces that an edit changed are encoded again."""

from typing import NamedTuple

from sysy_compiler.driver.incremental.joiner import Piece, View
from sysy_compiler.semantics.program import Program
from sysy_compiler.syntax.steps import Steps
from sysy_compiler.syntax.tree import FunctionDefinition
from sysy_lsp.protocol.wire.json_lists import json_inside
from sysy_lsp.protocol.wire.messages import Encoded

_ITEMS_PER_STEP = 32


class ViewEncoder:
    def __init__(self) -> None:
        self._known: dict[int, tuple[Piece, bytes, bytes]] = {}
        """The key is the identity of a piece, which the entry keeps alive."""

    def encode(self, view: View, program: Program) -> Steps["EncodedView"]:
        entries = []
        for piece in view.pieces:
            entry = self._known.get(id(piece))
            if entry is None:
                entry = self._known[id(piece)] = piece, json_inside(piece.text), json_inside(piece.lines)
                yield
            entries.append(entry)
        self._known = {id(entry[0]): entry for entry in entries}
        outline = yield from _outline(view, program)
        return EncodedView([entry[1] for entry in entries], [entry[2] for entry in entries], outline)


def _outline(view: View, program: Program) -> Steps[bytes]:
    """Encode the fields `functions` and `inlined`."""
    functions, inlined = [], []
    for count, (key, start, piece) in enumerate(view.shares()):
        item = program.by_key.get(key)
        if item and isinstance(item.checked.parsed.tree, FunctionDefinition):
            first = program.lines.line_of(item.start)
            last = program.lines.line_of(item.start + len(item.checked.parsed.text))
            function = {"name": key, "line": start, "sourceLine": first, "sourceEndLine": last}
            functions.append(json_inside([function]))
        if piece.callers:
            inlined.append(json_inside([(start + row, calls) for row, calls in piece.callers]))
        if piece.callers or count % _ITEMS_PER_STEP == 0:
            yield
    return b'"functions":[%s],"inlined":[%s]' % (b",".join(functions), b",".join(inlined))


class EncodedView(NamedTuple):
    texts: list[bytes]
    lines: list[bytes]
    outline: bytes

    def result(self, **fields: str | int) -> Encoded:
        """Make a JSON object of these fields, followed by those of the view."""
        text, lines = b"".join(self.texts), b",".join(self.lines)
        return Encoded(
            [b"{", json_inside(fields), b',"text":"', text, b'","lines":[', lines, b"],", self.outline, b"}"]
        )
