"""The types of our additions to LSP."""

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
class ViewRequest:
    id: int | str
    params: ViewParams
    method: str
    jsonrpc: str


@attrs.define
class PositionParams:
    text_document: types.TextDocumentIdentifier
    position: types.Position


@attrs.define
class PositionRequest:
    id: int | str
    params: PositionParams
    method: str
    jsonrpc: str


@attrs.define
class GraphParams(PositionParams):
    kind: GraphKind


@attrs.define
class GraphRequest:
    id: int | str
    params: GraphParams
    method: str
    jsonrpc: str


@attrs.define
class Encoded:
    """A result that is JSON already."""

    parts: list[bytes]


REQUEST_TYPES: dict[str, type] = {
    VIEW: ViewRequest,
    PASSES: PositionRequest,
    GRAPH: GraphRequest,
    LIVE_LINES: PositionRequest,
}
