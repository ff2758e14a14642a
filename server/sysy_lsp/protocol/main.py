"""The life of the server: read messages and handle them, until the client says `exit` or goes away."""

import asyncio
import logging
import signal
import sys
import threading
from contextlib import suppress
from typing import BinaryIO

from lsprotocol import types

from sysy_compiler.driver.distributor import Distributor
from sysy_lsp.protocol.garbage import IdleCollector
from sysy_lsp.protocol.handlers.table import register
from sysy_lsp.protocol.rehearsal import rehearse
from sysy_lsp.protocol.server import Server
from sysy_lsp.protocol.transport import Writer, read_messages

_SWITCH_SECONDS = 0.0005  # how long a thread that has read a message may wait for the interpreter


def serve(incoming: BinaryIO, outgoing: BinaryIO, distributor: Distributor) -> int:
    """Return LSP's exit code: 0 after `shutdown`, else 1."""
    sys.setswitchinterval(_SWITCH_SECONDS)
    # pygls logs a traceback even for an expected error, which the client gets as a response anyway.
    logging.getLogger("pygls").setLevel(logging.CRITICAL)
    server = Server(distributor)
    register(server)
    rehearse(server.converter)
    try:
        asyncio.run(_run(server, incoming, outgoing))
    finally:
        server.assembly_files.remove_all()
    return 0 if server.protocol.is_shut_down else 1


async def _run(server: Server, incoming: BinaryIO, outgoing: BinaryIO) -> None:
    loop = asyncio.get_running_loop()
    inbox: asyncio.Queue[bytes | None] = asyncio.Queue()

    def post(body: bytes | None) -> None:
        with suppress(RuntimeError):  # the loop has closed
            loop.call_soon_threadsafe(inbox.put_nowait, body)

    def stop(*_: object) -> None:
        post(None)

    def listen() -> None:
        with suppress(OSError):
            for body in read_messages(incoming):
                post(body)
        stop()

    def close_documents(_: object = None) -> None:
        for uri in list(server.documents):
            server.close(uri)

    server.protocol.set_writer(Writer(outgoing, stop))
    server.protocol.fm.features[types.SHUTDOWN] = close_documents
    server.protocol.fm.features[types.EXIT] = stop
    for name in "SIGTERM", "SIGHUP":
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), stop)
    collector = IdleCollector()
    threading.Thread(target=listen, daemon=True).start()
    try:
        while (body := await inbox.get()) is not None:
            collector.postpone()
            await server.protocol.receive(body, server.log)
    finally:
        close_documents()
        server.distributor.close()  # while the loop can still take its results
