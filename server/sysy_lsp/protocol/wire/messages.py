"""The types of our additions to LSP."""

from typing import Any

import attrs
from lsprotocol import types

from sysy_compiler.diagnostics.dialect import Dialect
from sysy_lsp.ide.graphs.kinds import GraphKind

SHOW_ASM = "sysy.showAsm"
SET_DIALECT = "sysy.setDialect"
VIEW = "sysy/view"
PASSES = "sysy/passes"
SET_SAVED = "sysy/setSaved"
COMPARE = "sysy/compare"
GRAPH = "sysy/graph"
LIVE_LINES = "sysy/liveLines"


@attrs.define
class ShowAsmArgument:
    uri: str
    range: types.Range | None = None
    level: str | None = None


@attrs.define
class SetDialectArgument:
    uri: str
    dialect: Dialect


@attrs.define
class ViewParams:
    text_document: types.TextDocumentIdentifier
    stage: str
    level: str | None = None


@attrs.define
class SetSavedParams:
    text_document: types.TextDocumentIdentifier
    text: str


@attrs.define
class CompareParams:
    text_document: types.TextDocumentIdentifier
    level: str | None = None


@attrs.define
class PositionParams:
    text_document: types.TextDocumentIdentifier
    position: types.Position


@attrs.define
class PassesParams(PositionParams):
    level: str | None = None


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
    PASSES: _request(PassesParams),
    SET_SAVED: _request(SetSavedParams),
    COMPARE: _request(CompareParams),
    GRAPH: _request(GraphParams),
    LIVE_LINES: _request(PositionParams),
}
