"""The life of the server: read messages and handle them, until the client says `exit` or goes away."""

import asyncio
import logging
import os
import signal
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any, BinaryIO

from lsprotocol import types
from psutil import pid_exists

from sysy_compiler.driver.workers.distributor import Distributor
from sysy_lsp.protocol.documents.garbage import IdleCollector
from sysy_lsp.protocol.documents.private_folder import remove_abandoned_folders
from sysy_lsp.protocol.handlers.table import register
from sysy_lsp.protocol.server import Server
from sysy_lsp.protocol.wire.transport import Writer, read_messages
from sysy_lsp.protocol.wire.warm_up import warm_up

_SWITCH_SECONDS = 0.0005  # how long a thread that has read a message may wait for the interpreter
_WATCH_SECONDS = 1.0
_LEAVING_SECONDS = 5.0
_END = object()


def serve(
    incoming: BinaryIO, outgoing: BinaryIO, distributor: Distributor, editor_process: int | None = None
) -> int:
    sys.setswitchinterval(_SWITCH_SECONDS)
    # pygls logs a traceback even for an expected error, which the client gets as a response anyway.
    logging.getLogger("pygls").setLevel(logging.CRITICAL)
    server = Server(distributor)
    server.watch_editor(editor_process)
    register(server)
    warm_up(server.converter)
    try:
        asyncio.run(_run(server, incoming, outgoing))
    finally:
        server.assembly_files.remove_all()
    return server.protocol.exit_code


async def _run(server: Server, incoming: BinaryIO, outgoing: BinaryIO) -> None:
    loop = asyncio.get_running_loop()
    inbox: asyncio.Queue[object] = asyncio.Queue()
    leaving = threading.Event()

    def post(message: object) -> None:
        with suppress(RuntimeError):  # the loop has closed
            loop.call_soon_threadsafe(inbox.put_nowait, message)

    def stop(*_: object) -> None:
        if not leaving.is_set():
            leaving.set()
            post(_END)

    def listen() -> None:
        try:
            with suppress(OSError):
                for message in read_messages(incoming):
                    post(message)
        finally:
            stop()

    def close_documents(_: object = None) -> None:
        for uri in list(server.documents):
            server.close(uri)

    def report(_: object, context: dict[str, Any]) -> None:
        server.report_fault(context.get("exception") or RuntimeError(context["message"]))

    loop.set_exception_handler(report)
    server.protocol.set_writer(Writer(outgoing, stop))
    server.protocol.fm.features[types.SHUTDOWN] = close_documents
    server.protocol.fm.features[types.EXIT] = stop
    for name in "SIGTERM", "SIGHUP", "SIGBREAK":
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), stop)
    collector = IdleCollector()
    threading.Thread(target=listen, daemon=True).start()
    threading.Thread(target=_watch, args=(server, leaving, stop), daemon=True).start()
    try:
        while (message := await inbox.get()) is not _END:
            collector.postpone()
            await server.protocol.receive(message, server.log)
    finally:
        close_documents()
        server.distributor.close()  # while the loop can still take its results


def _watch(server: Server, leaving: threading.Event, stop: Callable[[], None]) -> None:
    """Stop when the editor has gone, even if its child holds our input open. If stopping hangs, exit."""
    remove_abandoned_folders()
    while not leaving.wait(_WATCH_SECONDS):
        if not all(map(pid_exists, server.editor_processes)):
            stop()
    time.sleep(_LEAVING_SECONDS)
    # The main thread is stuck, as in a write that nobody reads. Workers end with their pipes.
    server.assembly_files.remove_all()
    os._exit(server.protocol.exit_code)
