"""The types of our additions to LSP."""

from typing import Any

import attrs
from lsprotocol import types

from sysy_lsp.ide.graphs.pictures import GraphKind

SHOW_ASM = "sysy.showAsm"
VIEW = "sysy/view"
PASSES = "sysy/passes"
GRAPH = "sysy/graph"
LIVE_LINES = "sysy/liveLines"


@attrs.define
class ShowAsmArgument:
    uri: str
    range: types.Range | None = None


@attrs.define
class ViewParams:
    text_document: types.TextDocumentIdentifier
    stage: str


@attrs.define
class PositionParams:
    text_document: types.TextDocumentIdentifier
    position: types.Position


@attrs.define
class GraphParams(PositionParams):
    kind: GraphKind


@attrs.define
class Encoded:
    """A result that is JSON already."""

    parts: list[bytes]


def _request(params: type) -> type:
    """Make the type of a whole JSON-RPC request, which pygls wants for each method."""
    fields: dict[str, Any] = {"id": int | str, "params": params, "method": str, "jsonrpc": str}
    return attrs.make_class(
        "Request", {name: attrs.field(type=each) for name, each in fields.items()}, slots=True
    )


REQUEST_TYPES = {
    VIEW: _request(ViewParams),
    PASSES: _request(PositionParams),
    GRAPH: _request(GraphParams),
    LIVE_LINES: _request(PositionParams),
}
