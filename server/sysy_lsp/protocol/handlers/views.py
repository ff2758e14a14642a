"""`sysy/view`."""

from pygls.exceptions import JsonRpcInvalidParams

from sysy_compiler.driver.table import STAGES
from sysy_lsp.protocol.server import Server
from sysy_lsp.protocol.wire.messages import Encoded, ViewParams


async def on_view(server: Server, params: ViewParams) -> Encoded | None:
    if params.stage not in STAGES:
        raise JsonRpcInvalidParams(f"there is no stage '{params.stage}'; the stages are {', '.join(STAGES)}")
    uri = server.document(params.text_document.uri).uri
    built = await server.compilations[uri].view(params.stage)
    return None if built is None else built.encoded.result(uri=uri, version=built.version)
