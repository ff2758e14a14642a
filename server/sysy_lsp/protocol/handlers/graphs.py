"""`sysy/graph` and `sysy/liveLines`."""

from sysy_lsp.ide.graphs import graph_at
from sysy_lsp.ide.live_lines import live_lines
from sysy_lsp.protocol.messages import GraphParams, PositionParams
from sysy_lsp.protocol.server import Server


async def on_graph(server: Server, params: GraphParams) -> dict[str, object] | None:
    document = server.document(params.text_document.uri)
    snapshot, version = await server.snapshot(document.uri), document.version
    if snapshot is None:
        return None
    lines = snapshot.program.lines
    picture = graph_at(snapshot, server.columns.offset(lines, params.position), params.kind)
    if picture is None:
        return None
    ranges = {element: server.columns.range(lines, *span) for element, span in picture.spans.items()}
    return {
        "version": version,
        "title": picture.title,
        "dot": picture.dot,
        "message": picture.message,
        "ranges": server.converter.unstructure(ranges),
        "current": picture.current,
    }


async def on_live_lines(server: Server, params: PositionParams) -> dict[str, object] | None:
    document = server.document(params.text_document.uri)
    snapshot, version = await server.snapshot(document.uri), document.version
    if snapshot is None:
        return None
    found = live_lines(snapshot, server.columns.offset(snapshot.program.lines, params.position))
    return None if found is None else {"version": version, "name": found.name, "lines": found.lines}
