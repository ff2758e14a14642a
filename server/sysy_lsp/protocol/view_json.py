"""A view as JSON. It runs to megabytes, so only the pieces that an edit changed are encoded again."""

import json

from sysy_compiler.driver.joiner import Piece, View
from sysy_compiler.syntax.steps import Steps
from sysy_lsp.protocol.messages import Encoded


class ViewEncoder:
    def __init__(self) -> None:
        self._known: dict[int, tuple[Piece, bytes, bytes]] = {}
        """By the identity of a piece, which the entry keeps alive."""

    def encode(self, view: View) -> Steps["EncodedView"]:
        entries = []
        for piece in view.pieces:
            entry = self._known.get(id(piece))
            if entry is None:
                entry = self._known[id(piece)] = piece, _inside(piece.text), _inside(piece.lines)
                yield
            entries.append(entry)
        self._known = {id(entry[0]): entry for entry in entries}
        return EncodedView([entry[1] for entry in entries], [entry[2] for entry in entries])


class EncodedView:
    def __init__(self, texts: list[bytes], lines: list[bytes]) -> None:
        self._texts = texts
        self._lines = lines

    def result(self, **fields: str | int) -> Encoded:
        """An object of these fields, then `text` and `lines`."""
        text, lines = b"".join(self._texts), b",".join(self._lines)
        return Encoded([b"{", _inside(fields), b',"text":"', text, b'","lines":[', lines, b"]}"])


def _inside(value: object) -> bytes:
    """The JSON of a string, list or object, without the marks at its two ends."""
    return json.dumps(value, separators=(",", ":"))[1:-1].encode()
