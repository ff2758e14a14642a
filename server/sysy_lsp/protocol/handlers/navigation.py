"""Definition, references, highlights and rename."""

import json
from collections.abc import Callable
from functools import partial
from typing import TypeVar

from lsprotocol import types
from pygls.exceptions import JsonRpcException

from sysy_compiler.syntax.steps import Steps
from sysy_lsp.ide.navigation.occurrences import Role
from sysy_lsp.ide.navigation.references import Names, definition, references
from sysy_lsp.ide.navigation.rename import RenameError, prepare_rename, rename
from sysy_lsp.protocol.handlers.request import Request
from sysy_lsp.protocol.wire.json_lists import json_list
from sysy_lsp.protocol.wire.messages import Encoded

T = TypeVar("T")

_HIGHLIGHTS = {
    Role.MENTION: types.DocumentHighlightKind.Text,
    Role.READ: types.DocumentHighlightKind.Read,
    Role.WRITE: types.DocumentHighlightKind.Write,
}


async def on_definition(request: Request, params: types.DefinitionParams) -> types.Location | None:
    span = await _ask(request, params.position, definition)
    return None if span is None else types.Location(request.uri, request.range(*span))


async def on_references(request: Request, params: types.ReferenceParams) -> Encoded:
    locations = (
        {"uri": request.uri, "range": request.json_range(each.start, each.end)}
        for each in await _ask(request, params.position, references)
        if params.context.include_declaration or not each.occurrence.is_declaration
    )
    return await request.pacer.reply(json_list(locations))


async def on_highlight(request: Request, params: types.DocumentHighlightParams) -> Encoded:
    highlights = (
        {"range": request.json_range(each.start, each.end), "kind": _HIGHLIGHTS[each.occurrence.role]}
        for each in await _ask(request, params.position, references)
    )
    return await request.pacer.reply(json_list(highlights))


async def on_prepare_rename(request: Request, params: types.PrepareRenameParams) -> types.Range:
    here = await _ask(request, params.position, prepare_rename)
    return request.range(here.start, here.end)


async def on_rename(request: Request, params: types.RenameParams) -> Encoded:
    edits = (
        {"range": request.json_range(each.start, each.end), "newText": params.new_name}
        for each in await _ask(request, params.position, partial(rename, new=params.new_name))
    )
    listed = (await request.pacer.reply(json_list(edits))).parts
    if not request.server.declared("workspace.workspace_edit.document_changes"):
        return Encoded([b'{"changes":{%s:' % json.dumps(request.uri).encode(), *listed, b"}}"])
    versioned = json.dumps({"uri": request.uri, "version": request.version}).encode()
    return Encoded([b'{"documentChanges":[{"textDocument":%s,"edits":' % versioned, *listed, b"}]}"])


async def _ask(request: Request, position: types.Position, question: Callable[[Names, int], Steps[T]]) -> T:
    """Ask about the name at the position. A rename that is refused fails the request."""
    names = Names(request.program, request.cache)
    try:
        return await request.pacer.reply(question(names, request.offset(position)))
    except RenameError as refusal:
        raise JsonRpcException(str(refusal), types.LSPErrorCodes.RequestFailed) from None
