"""Opening, editing and closing documents."""

from lsprotocol import types

from sysy_compiler.diagnostics.message import Message
from sysy_lsp.protocol.documents.edits import apply_edit
from sysy_lsp.protocol.server import Server


def did_open(server: Server, params: types.DidOpenTextDocumentParams) -> None:
    item = params.text_document
    server.open(item.uri, item.version, item.text)


def did_change(server: Server, params: types.DidChangeTextDocumentParams) -> None:
    document = server.documents.get(params.text_document.uri)
    if document is None:
        server.log(Message("ignored an edit to {uri}, which is not open", uri=params.text_document.uri))
        return
    lines = document.lines
    for change in params.content_changes:
        lines = apply_edit(lines, change, server.columns)
    document.update(params.text_document.version, lines)


def did_close(server: Server, params: types.DidCloseTextDocumentParams) -> None:
    server.close(params.text_document.uri)
    server.text_document_publish_diagnostics(types.PublishDiagnosticsParams(params.text_document.uri, []))
