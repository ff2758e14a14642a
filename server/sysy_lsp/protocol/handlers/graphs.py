"""`sysy/graph` and `sysy/liveLines`."""

from functools import partial

from sysy_lsp.ide.graphs.live_lines import live_lines
from sysy_lsp.ide.graphs.pictures import AS_WRITTEN, graph_at
from sysy_lsp.protocol.handlers.request import Request
from sysy_lsp.protocol.wire.messages import GraphParams, PositionParams


async def on_graph(request: Request, params: GraphParams) -> dict[str, object] | None:
    if params.kind in AS_WRITTEN:
        draw = partial(graph_at, request.snapshot, kind=params.kind)
        picture = await request.within_item(params.position, draw)
    else:
        from sysy_lsp.protocol.handlers.charts import compiled_picture

        picture = await compiled_picture(request, params.position, params.kind)
    if picture is None:
        return None
    return {
        "version": request.version,
        "title": str(picture.title),
        "dot": picture.dot,
        "message": picture.message and str(picture.message),
        "ranges": {element: request.json_range(*span) for element, span in picture.spans.items()},
        "current": picture.current,
    }


async def on_live_lines(request: Request, params: PositionParams) -> dict[str, object] | None:
    found = await request.within_item(params.position, partial(live_lines, request.snapshot))
    return None if found is None else {"version": request.version, "name": found.name, "lines": found.lines}
