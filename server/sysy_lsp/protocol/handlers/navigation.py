"""Definition, references, highlights and rename."""

import json
from typing import TypeVar

from lsprotocol import types
from pygls.exceptions import JsonRpcException

from sysy_compiler.syntax.steps import Steps
from sysy_lsp.ide.navigation.occurrences import Role
from sysy_lsp.ide.navigation.references import Names, definition, references
from sysy_lsp.ide.navigation.rename import RenameError, prepare_rename, rename
from sysy_lsp.protocol.server import Server
from sysy_lsp.protocol.wire.json_lists import json_list, json_range
from sysy_lsp.protocol.wire.messages import Encoded

T = TypeVar("T")

_HIGHLIGHTS = {
    Role.MENTION: types.DocumentHighlightKind.Text,
    Role.READ: types.DocumentHighlightKind.Read,
    Role.WRITE: types.DocumentHighlightKind.Write,
}


async def on_definition(server: Server, params: types.DefinitionParams) -> types.Location | None:
    uri = params.text_document.uri
    if (asked := await _asked(server, uri, params.position)) is None:
        return None
    span = await server.pacer.reply(definition(*asked))
    return None if span is None else types.Location(uri, server.columns.range(asked[0].program.lines, *span))


async def on_references(server: Server, params: types.ReferenceParams) -> Encoded | None:
    uri = params.text_document.uri
    if (asked := await _asked(server, uri, params.position)) is None:
        return None
    lines = asked[0].program.lines
    locations = (
        {"uri": uri, "range": json_range(server.columns, lines, each.start, each.end)}
        for each in await server.pacer.reply(references(*asked))
        if params.context.include_declaration or not each.occurrence.is_declaration
    )
    return await server.pacer.reply(json_list(locations))


async def on_highlight(server: Server, params: types.DocumentHighlightParams) -> Encoded | None:
    if (asked := await _asked(server, params.text_document.uri, params.position)) is None:
        return None
    lines = asked[0].program.lines
    highlights = (
        {"range": json_range(server.columns, lines, start, end), "kind": _HIGHLIGHTS[occurrence.role]}
        for start, end, occurrence, _ in await server.pacer.reply(references(*asked))
    )
    return await server.pacer.reply(json_list(highlights))


async def on_prepare_rename(server: Server, params: types.PrepareRenameParams) -> types.Range | None:
    if (asked := await _asked(server, params.text_document.uri, params.position)) is None:
        return None
    here = await _unless_refused(server, prepare_rename(*asked))
    return server.columns.range(asked[0].program.lines, here.start, here.end)


async def on_rename(server: Server, params: types.RenameParams) -> Encoded | None:
    uri, new = params.text_document.uri, params.new_name
    version = server.documents[uri].version if uri in server.documents else None
    if (asked := await _asked(server, uri, params.position)) is None:
        return None
    lines = asked[0].program.lines
    edits = (
        {"range": json_range(server.columns, lines, each.start, each.end), "newText": new}
        for each in await _unless_refused(server, rename(*asked, new))
    )
    listed = (await server.pacer.reply(json_list(edits))).parts
    if not server.declared("workspace.workspace_edit.document_changes"):
        return Encoded([b'{"changes":{%s:' % json.dumps(uri).encode(), *listed, b"}}"])
    versioned = json.dumps({"uri": uri, "version": version}).encode()
    return Encoded([b'{"documentChanges":[{"textDocument":%s,"edits":' % versioned, *listed, b"}]}"])


async def _asked(server: Server, uri: str, position: types.Position) -> tuple[Names, int] | None:
    if (found := await server.program_and_cache(uri)) is None:
        return None
    return Names(*found), server.columns.offset(found[0].lines, position)


async def _unless_refused(server: Server, steps: Steps[T]) -> T:
    try:
        return await server.pacer.reply(steps)
    except RenameError as refusal:
        raise JsonRpcException(str(refusal), types.LSPErrorCodes.RequestFailed) from None
