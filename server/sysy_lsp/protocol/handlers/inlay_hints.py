"""`textDocument/inlayHint`."""

from lsprotocol import types

from sysy_lsp.ide.navigation.inlay_hints import HintKind, hints
from sysy_lsp.protocol.server import Server
from sysy_lsp.protocol.wire.json_lists import json_list, json_position
from sysy_lsp.protocol.wire.messages import Encoded

_STYLES: dict[HintKind, dict[str, object]] = {
    HintKind.PARAMETER: {"kind": types.InlayHintKind.Parameter, "paddingRight": True},
    HintKind.CONVERSION: {"kind": types.InlayHintKind.Type},
    HintKind.VALUE: {"paddingLeft": True},
}


async def on_inlay_hint(server: Server, params: types.InlayHintParams) -> Encoded | None:
    if (found := await server.program_and_cache(params.text_document.uri)) is None:
        return None
    columns, lines = server.columns, found[0].lines
    start, end = columns.span(lines, params.range)
    elements = (
        {"position": json_position(columns, lines, offset), "label": label, **_STYLES[kind]}
        for offset, kind, label in await server.pacer.background(hints(*found, start, end))
    )
    return await server.pacer.background(json_list(elements))
