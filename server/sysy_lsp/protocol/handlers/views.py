"""`sysy/view`."""

from pygls.exceptions import JsonRpcInvalidParams

from sysy_compiler.driver.options import Level
from sysy_lsp.protocol.documents.compilation import ASSEMBLY
from sysy_lsp.protocol.server import Server
from sysy_lsp.protocol.wire.messages import Encoded, ViewParams


def level_named(name: str | None, default: Level = Level.O2) -> Level:
    try:
        return default if name is None else Level(name)
    except ValueError:
        raise JsonRpcInvalidParams(f"there is no level '{name}'; the levels are 0, g and 2") from None


def _check_stage(stage: str) -> None:
    from sysy_compiler.driver.table import STAGES

    if stage not in STAGES:
        raise JsonRpcInvalidParams(f"there is no stage '{stage}'; the stages are {', '.join(STAGES)}")


async def on_view(server: Server, params: ViewParams) -> Encoded | None:
    if params.stage != ASSEMBLY:  # the usual case leaves loading the passes to the workers
        _check_stage(params.stage)
    uri = server.document(params.text_document.uri).uri
    built = await server.compilations[uri].view(params.stage, level_named(params.level))
    return None if built is None else built.encoded.result(uri=uri, version=built.version)
