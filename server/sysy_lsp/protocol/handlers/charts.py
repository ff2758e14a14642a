"""The answers that need one function compiled again: the back end's pictures, and the cycles of a loop."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress

from lsprotocol import types

from sysy_compiler.backend.charts.schedule import ScheduleChart
from sysy_compiler.backend.report import LoopTime
from sysy_compiler.diagnostics.bugs import CompilerBug
from sysy_compiler.diagnostics.message import Message
from sysy_compiler.driver.options import Options
from sysy_compiler.driver.output import Output
from sysy_compiler.driver.workers.tasks import Result, Task
from sysy_compiler.semantics.program import Item
from sysy_compiler.syntax.tree import FunctionDefinition
from sysy_lsp.ide.graphs.back_end import COMPILED, Cursor
from sysy_lsp.ide.graphs.kinds import GraphKind
from sysy_lsp.ide.graphs.pictures import Picture
from sysy_lsp.protocol.handlers.request import Request

_HOVER_SECONDS = 1.0
"""After this a hover comes without the cycles. The work goes on, so a later hover has them."""


async def compiled_picture(request: Request, position: types.Position, wanted: GraphKind) -> Picture | None:
    kind, item = COMPILED[wanted], request.program.item_at(request.offset(position))
    if item is None or not isinstance(item.checked.parsed.tree, FunctionDefinition):
        return None
    if request.program.has_errors:
        return kind.refusal(item, Message("This picture shows compiled code, and the program has errors."))
    tuples = await request.within_item(position, lambda _: len(request.snapshot.lowered(item).quads))
    if refusal := kind.refuse_early(item, tuples):
        return refusal
    match await _compile(request, item, kind.stage):
        case Output(chart=chart):
            return await request.within_item(
                position, lambda offset: kind.draw(kind, chart, Cursor(item, offset, request.lines))
            )
        case CompilerBug() as bug:
            return kind.refusal(item, bug.message)
    return None


async def loop_times(request: Request, item: Item) -> Sequence[LoopTime]:
    with suppress(TimeoutError):
        result = await asyncio.wait_for(_compile(request, item, "schedule"), _HOVER_SECONDS)
        if isinstance(result, Output) and isinstance(result.chart, ScheduleChart):
            return result.chart.loops
    return ()


async def _compile(request: Request, item: Item, stage: str) -> Result | None:
    """At the level that the user has set, as for lenses and hovers."""
    options = Options(request.server.level)
    plan = await request.pacer.background(request.snapshot.plan())
    unit = next((unit for unit in plan.units if unit.function.key == item.key), None)
    return None if unit is None else await request.server.charts.result(Task(unit, options, stage))
