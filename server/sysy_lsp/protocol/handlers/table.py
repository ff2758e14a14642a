"""Every feature and command. A new one is a handler and a row."""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any, NamedTuple

from lsprotocol import types
from pygls.exceptions import JsonRpcInvalidParams

from sysy_lsp.protocol.handlers import (
    assembly,
    code_actions,
    completions,
    formatting,
    graphs,
    hovers,
    inlay_hints,
    navigation,
    passes,
    semantic_tokens,
    settings,
    structure,
    synchronisation,
    views,
)
from sysy_lsp.protocol.server import Server
from sysy_lsp.protocol.wire.messages import GRAPH, LIVE_LINES, PASSES, SHOW_ASM, VIEW, ShowAsmArgument


class Feature(NamedTuple):
    method: str
    handler: Callable[[Server, Any], object]
    """If a handler waits for anything, it must be `async`, or its request cannot be cancelled."""
    options: object = None


class Command(NamedTuple):
    argument: type
    handler: Callable[[Server, Any], Awaitable[object]]


COMMANDS = {SHOW_ASM: Command(ShowAsmArgument, assembly.show_asm)}


async def on_command(server: Server, params: types.ExecuteCommandParams) -> object:
    if (command := COMMANDS.get(params.command)) is None:
        raise JsonRpcInvalidParams(f"there is no command '{params.command}'")
    try:
        (raw,) = params.arguments or ()
        argument: object = server.converter.structure(raw, command.argument)
    except Exception:
        raise JsonRpcInvalidParams(f"{params.command} takes one argument, an object with a uri") from None
    return await command.handler(server, argument)


FEATURES = (
    Feature(types.INITIALIZE, settings.on_initialize),
    Feature(types.INITIALIZED, settings.on_initialized),
    Feature(types.WORKSPACE_DID_CHANGE_CONFIGURATION, settings.did_change_configuration),
    Feature(types.TEXT_DOCUMENT_DID_OPEN, synchronisation.did_open),
    Feature(types.TEXT_DOCUMENT_DID_CHANGE, synchronisation.did_change),
    Feature(types.TEXT_DOCUMENT_DID_CLOSE, synchronisation.did_close),
    Feature(types.TEXT_DOCUMENT_HOVER, hovers.on_hover),
    Feature(types.TEXT_DOCUMENT_COMPLETION, completions.on_completion, completions.COMPLETION_OPTIONS),
    Feature(types.TEXT_DOCUMENT_SIGNATURE_HELP, completions.on_signature_help, completions.SIGNATURE_OPTIONS),
    Feature(types.TEXT_DOCUMENT_CODE_ACTION, code_actions.on_code_action, code_actions.OPTIONS),
    Feature(types.TEXT_DOCUMENT_CODE_LENS, assembly.on_code_lens),
    Feature(types.TEXT_DOCUMENT_FORMATTING, formatting.on_formatting),
    Feature(types.TEXT_DOCUMENT_RANGE_FORMATTING, formatting.on_formatting),
    Feature(types.TEXT_DOCUMENT_DEFINITION, navigation.on_definition),
    Feature(types.TEXT_DOCUMENT_REFERENCES, navigation.on_references),
    Feature(types.TEXT_DOCUMENT_DOCUMENT_HIGHLIGHT, navigation.on_highlight),
    Feature(types.TEXT_DOCUMENT_PREPARE_RENAME, navigation.on_prepare_rename),
    Feature(types.TEXT_DOCUMENT_RENAME, navigation.on_rename),
    Feature(types.TEXT_DOCUMENT_DOCUMENT_SYMBOL, structure.on_symbols),
    Feature(types.TEXT_DOCUMENT_FOLDING_RANGE, structure.on_folding),
    Feature(types.TEXT_DOCUMENT_SEMANTIC_TOKENS_FULL, semantic_tokens.on_full, semantic_tokens.LEGEND),
    Feature(types.TEXT_DOCUMENT_SEMANTIC_TOKENS_RANGE, semantic_tokens.on_range, semantic_tokens.LEGEND),
    Feature(types.TEXT_DOCUMENT_INLAY_HINT, inlay_hints.on_inlay_hint),
    Feature(types.WORKSPACE_EXECUTE_COMMAND, on_command),
    Feature(VIEW, views.on_view),
    Feature(PASSES, passes.on_passes),
    Feature(GRAPH, graphs.on_graph),
    Feature(LIVE_LINES, graphs.on_live_lines),
)


def register(server: Server) -> None:
    manager = server.protocol.fm
    for method, handler, options in FEATURES:
        manager.features[method] = partial(handler, server)
        if options is not None:
            manager.feature_options[method] = options
    manager.commands.update(COMMANDS)  # only so that pygls declares them
