"""The memo of each open document, which goes when the document does."""

from weakref import WeakKeyDictionary

from sysy_compiler.semantics.program import Program
from sysy_lsp.ide.navigation.memo import Memo
from sysy_lsp.protocol.document import Document
from sysy_lsp.protocol.server import Server

_MEMOS: WeakKeyDictionary[Document, Memo] = WeakKeyDictionary()


async def program_and_memo(server: Server, uri: str) -> tuple[Program, Memo] | None:
    snapshot = await server.snapshot(uri)
    if snapshot is None or uri not in server.documents:
        return None
    memo = _MEMOS.setdefault(server.documents[uri], Memo())
    memo.keep_only(snapshot.program)
    return snapshot.program, memo
