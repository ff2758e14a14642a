"""`initialize`, beyond the capabilities, which pygls works out from the table."""

from lsprotocol import types

from sysy_lsp.protocol.handlers.settings import take_initial
from sysy_lsp.protocol.processes import is_running
from sysy_lsp.protocol.server import Server


def on_initialize(server: Server, params: types.InitializeParams) -> None:
    # From inside a container or over SSH, the editor's process is not to be seen.
    if params.process_id is not None and is_running(params.process_id):
        server.editor_process = params.process_id
    take_initial(server, params.initialization_options)
