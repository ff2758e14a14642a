"""`textDocument/inlayHint`."""

from lsprotocol import types

from sysy_lsp.ide.navigation.inlay_hints import HintKind, hints
from sysy_lsp.protocol.handlers.request import Request
from sysy_lsp.protocol.wire.json_lists import json_list
from sysy_lsp.protocol.wire.messages import Encoded

_STYLES: dict[HintKind, dict[str, object]] = {
    HintKind.PARAMETER: {"kind": types.InlayHintKind.Parameter, "paddingRight": True},
    HintKind.CONVERSION: {"kind": types.InlayHintKind.Type},
    HintKind.VALUE: {"paddingLeft": True},
}


async def on_inlay_hint(request: Request, params: types.InlayHintParams) -> Encoded:
    found = await request.pacer.background(hints(request.program, request.cache, *request.span(params.range)))
    elements = (
        {"position": request.json_position(offset), "label": label, **_STYLES[kind]}
        for offset, kind, label in found
    )
    return await request.pacer.background(json_list(elements))
