"""`$/progress`, for work that turns out to be long."""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from itertools import count

from lsprotocol import types
from pygls.exceptions import JsonRpcException
from pygls.lsp.server import LanguageServer

from sysy_compiler.diagnostics.message import Message, plural

_QUIET_SECONDS = 0.5
_REPORT_SECONDS = 0.25
_tokens = count(1)

Measure = Callable[[], tuple[int, int]]
"""Gives the functions done, and their total, which is 0 until it is known."""


@contextmanager
def progress(server: LanguageServer, title: Message, measure: Measure) -> Iterator[None]:
    is_shown = (window := server.client_capabilities.window) and window.work_done_progress
    reporter = asyncio.create_task(_report(server, title, measure)) if is_shown else None
    try:
        yield
    finally:
        if reporter is not None:
            reporter.cancel()


async def _report(server: LanguageServer, title: Message, measure: Measure) -> None:
    await asyncio.sleep(_QUIET_SECONDS)
    token = f"sysy-{next(_tokens)}"
    with suppress(JsonRpcException):  # the client refused the token
        await server.window_work_done_progress_create_async(types.WorkDoneProgressCreateParams(token))
        server.progress(types.ProgressParams(token, types.WorkDoneProgressBegin(str(title), percentage=0)))
        try:
            reported = 0, 0
            while True:
                if (now := measure()) != reported:
                    done, total = reported = now
                    words = plural("{n} of {count} function", "{n} of {count} functions", total, n=done)
                    report = types.WorkDoneProgressReport(message=str(words), percentage=100 * done // total)
                    server.progress(types.ProgressParams(token, report))
                await asyncio.sleep(_REPORT_SECONDS)
        finally:
            server.progress(types.ProgressParams(token, types.WorkDoneProgressEnd()))
