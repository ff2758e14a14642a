"""`sysy/setSaved` and `sysy/compare`: what the unsaved edits did to the assembly."""

from pygls.exceptions import JsonRpcInvalidParams

from sysy_lsp.protocol.documents.compilation import ASSEMBLY
from sysy_lsp.protocol.documents.saved import SavedText
from sysy_lsp.protocol.handlers.views import level_named
from sysy_lsp.protocol.server import Server
from sysy_lsp.protocol.wire.messages import SET_SAVED, CompareParams, SetSavedParams


async def on_set_saved(server: Server, params: SetSavedParams) -> None:
    uri = server.document(params.text_document.uri).uri
    if uri not in server.saved or server.saved[uri].text != params.text:
        server.saved[uri] = SavedText(uri, params.text, server.documents[uri].dialect)
        for built in server.compilations[uri].assemblies.values():
            server.saved[uri].offer(built)
        server.refresh_lenses()


async def on_compare(server: Server, params: CompareParams) -> dict[str, object] | None:
    uri, level = server.document(params.text_document.uri).uri, level_named(params.level)
    if uri not in server.saved:
        raise JsonRpcInvalidParams(f"the saved text of {uri} is not known; send {SET_SAVED} first")
    compilation, saved = server.compilations[uri], server.saved[uri]
    after = await compilation.view(ASSEMBLY, level)
    was_known = level in saved.assemblies
    before = await saved.assembly(level, server)
    if before is None or after is None:
        return None
    if not was_known:
        server.refresh_lenses()
    return {
        "version": after.version,
        "before": before.view.unnumbered_text,
        "after": after.view.unnumbered_text,
    }
