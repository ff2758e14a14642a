"""`sysy/graph` and `sysy/liveLines`."""

from functools import partial

from sysy_lsp.ide.graphs.live_lines import live_lines
from sysy_lsp.ide.graphs.pictures import graph_at
from sysy_lsp.protocol.documents.pacer import within_item
from sysy_lsp.protocol.server import Server
from sysy_lsp.protocol.wire.json_lists import json_range
from sysy_lsp.protocol.wire.messages import GraphParams, PositionParams


async def on_graph(server: Server, params: GraphParams) -> dict[str, object] | None:
    if (asked := await server.at_position(params)) is None:
        return None
    version, snapshot, offset = asked
    lines = snapshot.program.lines
    draw = partial(graph_at, snapshot, offset, params.kind)
    picture = await server.pacer.reply(within_item(snapshot.program, offset, draw))
    if picture is None:
        return None
    ranges = {element: json_range(server.columns, lines, *span) for element, span in picture.spans.items()}
    return {
        "version": version,
        "title": str(picture.title),
        "dot": picture.dot,
        "message": picture.message and str(picture.message),
        "ranges": ranges,
        "current": picture.current,
    }


async def on_live_lines(server: Server, params: PositionParams) -> dict[str, object] | None:
    if (asked := await server.at_position(params)) is None:
        return None
    version, snapshot, offset = asked
    find = partial(live_lines, snapshot, offset)
    found = await server.pacer.reply(within_item(snapshot.program, offset, find))
    return None if found is None else {"version": version, "name": found.name, "lines": found.lines}
