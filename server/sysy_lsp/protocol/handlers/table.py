"""Every feature and command. A new one is a handler and a row."""

from collections.abc import Awaitable, Callable
from functools import partial
from importlib import import_module
from typing import Any, NamedTuple

from lsprotocol import types

from sysy_lsp.protocol.handlers import (
    assembly,
    code_actions,
    commands,
    comparison,
    completions,
    semantic_tokens,
    settings,
    synchronisation,
    views,
)
from sysy_lsp.protocol.handlers.request import Request, request_on
from sysy_lsp.protocol.server import Server
from sysy_lsp.protocol.wire.messages import (
    COMPARE,
    GRAPH,
    LIVE_LINES,
    PASSES,
    REQUEST_TYPES,
    SET_SAVED,
    VIEW,
)


class Feature(NamedTuple):
    method: str
    handler: Callable[[Server, Any], object]
    """If a handler waits for anything, it must be `async`, or its request cannot be cancelled."""
    options: object = None


def query(method: str, handler: Callable[[Request, Any], Awaitable[object]], options: Any = None) -> Feature:
    """Make the row of a request that works on a snapshot. If there is none, the answer is null."""

    async def answer(server: Server, params: Any) -> object:
        uri = params.text_document.uri
        if method in REQUEST_TYPES:
            server.document(uri)  # Our own requests refuse a document that is not open.
        request = await request_on(server, uri)
        return None if request is None else await handler(request, params)

    return Feature(method, answer, options)


def deferred(module: str, name: str) -> Callable[[Any, Any], Awaitable[object]]:
    """An `async` handler that is imported at its first request, so that the first diagnostics come sooner."""

    async def handle(subject: Server | Request, params: Any) -> object:
        return await getattr(import_module(f"{__package__}.{module}"), name)(subject, params)

    return handle


FEATURES = (
    Feature(types.INITIALIZE, settings.on_initialize),
    Feature(types.INITIALIZED, settings.on_initialized),
    Feature(types.WORKSPACE_DID_CHANGE_CONFIGURATION, settings.did_change_configuration),
    Feature(types.WORKSPACE_DID_CHANGE_WORKSPACE_FOLDERS, settings.did_change_folders),
    Feature(types.TEXT_DOCUMENT_DID_OPEN, synchronisation.did_open),
    Feature(types.TEXT_DOCUMENT_DID_CHANGE, synchronisation.did_change),
    Feature(types.TEXT_DOCUMENT_DID_CLOSE, synchronisation.did_close),
    Feature(types.TEXT_DOCUMENT_HOVER, deferred("hovers", "on_hover")),
    query(types.TEXT_DOCUMENT_COMPLETION, completions.on_completion, completions.COMPLETION_OPTIONS),
    query(types.TEXT_DOCUMENT_SIGNATURE_HELP, completions.on_signature_help, completions.SIGNATURE_OPTIONS),
    Feature(types.TEXT_DOCUMENT_CODE_ACTION, code_actions.on_code_action, code_actions.OPTIONS),
    Feature(types.TEXT_DOCUMENT_CODE_LENS, assembly.on_code_lens),
    query(types.TEXT_DOCUMENT_FORMATTING, deferred("formatting", "on_formatting")),
    query(types.TEXT_DOCUMENT_RANGE_FORMATTING, deferred("formatting", "on_formatting")),
    query(types.TEXT_DOCUMENT_DEFINITION, deferred("navigation", "on_definition")),
    query(types.TEXT_DOCUMENT_REFERENCES, deferred("navigation", "on_references")),
    query(types.TEXT_DOCUMENT_DOCUMENT_HIGHLIGHT, deferred("navigation", "on_highlight")),
    query(types.TEXT_DOCUMENT_PREPARE_RENAME, deferred("navigation", "on_prepare_rename")),
    query(types.TEXT_DOCUMENT_RENAME, deferred("navigation", "on_rename")),
    query(types.TEXT_DOCUMENT_DOCUMENT_SYMBOL, deferred("structure", "on_symbols")),
    query(types.TEXT_DOCUMENT_FOLDING_RANGE, deferred("structure", "on_folding")),
    query(types.TEXT_DOCUMENT_SEMANTIC_TOKENS_FULL, semantic_tokens.on_full, semantic_tokens.LEGEND),
    query(types.TEXT_DOCUMENT_SEMANTIC_TOKENS_RANGE, semantic_tokens.on_range, semantic_tokens.LEGEND),
    query(types.TEXT_DOCUMENT_INLAY_HINT, deferred("inlay_hints", "on_inlay_hint")),
    Feature(types.WORKSPACE_EXECUTE_COMMAND, commands.on_command),
    Feature(VIEW, views.on_view),
    Feature(SET_SAVED, comparison.on_set_saved),
    Feature(COMPARE, comparison.on_compare),
    query(PASSES, deferred("passes", "on_passes")),
    query(GRAPH, deferred("graphs", "on_graph")),
    query(LIVE_LINES, deferred("graphs", "on_live_lines")),
)


def register(server: Server) -> None:
    manager = server.protocol.fm
    for method, handler, options in FEATURES:
        manager.features[method] = partial(handler, server)
        if options is not None:
            manager.feature_options[method] = options
    for name in commands.COMMANDS:
        manager.commands[name] = commands.on_command  # only so that pygls declares them
