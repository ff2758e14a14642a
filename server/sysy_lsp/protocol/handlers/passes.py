"""`sysy/passes`: what each pass did to one function."""

import asyncio

from sysy_compiler.driver.incremental.source_lines import source_lines
from sysy_compiler.driver.options import Options
from sysy_compiler.driver.output import TRACE, Output
from sysy_compiler.driver.workers.tasks import Result, Task
from sysy_compiler.syntax.positions import Listing
from sysy_lsp.protocol.handlers.request import Request
from sysy_lsp.protocol.handlers.views import level_named
from sysy_lsp.protocol.wire.messages import PassesParams


async def on_passes(request: Request, params: PassesParams) -> dict[str, object] | None:
    server, version, snapshot = request.server, request.version, request.snapshot
    options = Options(level_named(params.level))
    item = request.program.item_at(request.offset(params.position))
    if item is None or request.program.has_errors:
        return None
    plan = await server.pacer.background(snapshot.plan())
    unit = next((unit for unit in plan.units if unit.function.key == item.key), None)
    if unit is None:
        return None
    loop, arrived = asyncio.get_running_loop(), asyncio.Queue[Result]()

    def deliver(_: Task, result: Result) -> None:
        loop.call_soon_threadsafe(arrived.put_nowait, result)

    batch = server.distributor.submit([Task(unit, options, TRACE)], deliver)
    try:
        result = await arrived.get()
    finally:
        server.distributor.cancel(batch)
    if not isinstance(result, Output):
        server.complain(params.text_document.uri, result.message)
        return None
    line_of = await server.pacer.background(source_lines(request.program))

    def lines(listing: Listing) -> list[int | None]:
        return [position and line_of(position) for position in listing.positions]

    passes = [
        {
            "name": change.name,
            "summary": change.summary,
            "before": change.before,
            "after": change.after,
            "beforeLines": lines(change.old),
            "afterLines": lines(change.new),
        }
        for change in result.changes
    ]
    return {"version": version, "function": item.key, "passes": passes}
