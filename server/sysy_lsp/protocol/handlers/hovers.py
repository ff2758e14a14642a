"""`textDocument/hover`."""

from lsprotocol import types

from sysy_lsp.ide.hover import hover
from sysy_lsp.protocol.server import Server


async def on_hover(server: Server, params: types.HoverParams) -> types.Hover | None:
    snapshot = await server.snapshot(params.text_document.uri)
    if snapshot is None:
        return None
    lines = snapshot.program.lines
    found = hover(snapshot, server.columns.offset(lines, params.position))
    if found is None:
        return None
    formats = server.declared("text_document.hover.content_format")
    if formats and formats[0] == types.MarkupKind.Markdown:  # the client's order is its preference
        contents = types.MarkupContent(types.MarkupKind.Markdown, found.markdown)
    else:
        contents = types.MarkupContent(types.MarkupKind.PlainText, found.plain)
    return types.Hover(contents, server.columns.range(lines, found.start, found.end))
