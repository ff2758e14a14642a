"""`sysy/passes`: what each pass did to one function."""

import asyncio

from sysy_compiler.driver.options import Options
from sysy_compiler.driver.output import TRACE, Output
from sysy_compiler.driver.workers.tasks import Result, Task
from sysy_lsp.protocol.server import Server
from sysy_lsp.protocol.wire.messages import PositionParams


async def on_passes(server: Server, params: PositionParams) -> dict[str, object] | None:
    document = server.document(params.text_document.uri)
    version = document.version
    snapshot = await document.snapshot()
    if snapshot is None or snapshot.program.has_errors:
        return None
    item = snapshot.program.item_at(server.columns.offset(snapshot.program.lines, params.position))
    plan = await server.pacer.background(snapshot.plan())
    unit = next((unit for unit in plan.units if item and unit.function.key == item.key), None)
    if unit is None:
        return None
    loop, arrived = asyncio.get_running_loop(), asyncio.Queue[Result]()

    def deliver(_: Task, result: Result) -> None:
        loop.call_soon_threadsafe(arrived.put_nowait, result)

    batch = server.distributor.submit([Task(unit, Options(), TRACE)], deliver)
    try:
        result = await arrived.get()
    finally:
        server.distributor.cancel(batch)
    if not isinstance(result, Output):
        server.complain(document.uri, result.message)
        return None
    return {
        "version": version,
        "function": unit.function.key,
        "passes": [step._asdict() for step in result.changes],
    }
