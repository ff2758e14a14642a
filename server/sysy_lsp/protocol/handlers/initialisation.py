"""`initialize`, beyond the capabilities, which pygls works out from the table."""

from lsprotocol import types

from sysy_lsp.protocol.handlers.settings import take_initial
from sysy_lsp.protocol.server import Server


def on_initialize(server: Server, params: types.InitializeParams) -> None:
    server.watch_editor(params.process_id)
    if not server.declared("text_document.code_action.code_action_literal_support"):
        # LSP allows the options, which list our kinds of action, only for a client that reads kinds.
        del server.protocol.fm.feature_options[types.TEXT_DOCUMENT_CODE_ACTION]
    take_initial(server, params.initialization_options)
