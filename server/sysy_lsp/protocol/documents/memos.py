"""What a navigation request works from: the program that it was asked of, and its document's memo."""

from sysy_compiler.semantics.program import Program
from sysy_lsp.ide.navigation.memo import Memo
from sysy_lsp.protocol.server import Server


async def program_and_memo(server: Server, uri: str) -> tuple[Program, Memo] | None:
    snapshot = await server.snapshot(uri)
    if snapshot is None or uri not in server.documents:
        return None
    return snapshot.program, server.documents[uri].memo
