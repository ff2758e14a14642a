"""`workspace/executeCommand`. Each command takes one argument, which is an object."""

from collections.abc import Awaitable, Callable
from typing import Any, NamedTuple

from lsprotocol import types
from pygls.exceptions import JsonRpcInvalidParams

from sysy_lsp.protocol.handlers.assembly import show_asm
from sysy_lsp.protocol.handlers.settings import set_dialect
from sysy_lsp.protocol.server import Server
from sysy_lsp.protocol.wire.messages import SET_DIALECT, SHOW_ASM, SetDialectArgument, ShowAsmArgument


class Command(NamedTuple):
    handler: Callable[[Server, Any], Awaitable[object]]
    argument: type
    required: str


COMMANDS = {
    SHOW_ASM: Command(show_asm, ShowAsmArgument, "a uri"),
    SET_DIALECT: Command(set_dialect, SetDialectArgument, "a uri and a dialect"),
}


async def on_command(server: Server, params: types.ExecuteCommandParams) -> object:
    if (command := COMMANDS.get(params.command)) is None:
        raise JsonRpcInvalidParams(f"there is no command '{params.command}'")
    try:
        (raw,) = params.arguments or ()
        argument: object = server.converter.structure(raw, command.argument)
    except Exception:
        expected = f"one argument, an object with {command.required}"
        raise JsonRpcInvalidParams(f"{params.command} takes {expected}") from None
    return await command.handler(server, argument)
