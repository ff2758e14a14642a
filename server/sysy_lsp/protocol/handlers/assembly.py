"""The command `sysy.showAsm`, and the code action and lens that offer it."""

from collections.abc import Iterator
from concurrent.futures import Future
from pathlib import Path

from lsprotocol import types
from pygls.exceptions import JsonRpcException

from sysy_compiler.backend.report import Report
from sysy_compiler.diagnostics.message import Message, plural
from sysy_compiler.driver.options import Level
from sysy_compiler.syntax.tree import FunctionDefinition
from sysy_lsp.protocol.documents.compilation import ASSEMBLY
from sysy_lsp.protocol.handlers.request import Request, request_on
from sysy_lsp.protocol.handlers.views import level_named
from sysy_lsp.protocol.server import Server
from sysy_lsp.protocol.wire.json_lists import json_list
from sysy_lsp.protocol.wire.messages import SHOW_ASM, Encoded, ShowAsmArgument

ACTION_KIND = "source.showAsm"
_TITLE = Message("Show generated assembly")

Actions = list[types.Command | types.CodeAction]


def assembly_actions(server: Server, params: types.CodeActionParams) -> Actions:
    uri, only = params.text_document.uri, params.context.only
    if uri not in server.documents or (only and not {"", "source", ACTION_KIND}.intersection(only)):
        return []
    command = types.Command(str(_TITLE), command=SHOW_ASM, arguments=[ShowAsmArgument(uri, params.range)])
    # Every client reads a bare command. The kind is for one that filters by it, and keeps
    # a light bulb from showing on every line.
    needs_kind = only or params.context.trigger_kind == types.CodeActionTriggerKind.Automatic
    if needs_kind and server.declared("text_document.code_action.code_action_literal_support"):
        return [types.CodeAction(command.title, kind=ACTION_KIND, command=command)]
    return [command]


async def on_code_lens(server: Server, params: types.CodeLensParams) -> Encoded | None:
    uri = params.text_document.uri
    if (document := server.documents.get(uri)) is None:
        return None
    next_edit = document.next_edit
    if (request := await request_on(server, uri)) is None:
        return None
    if not server.declared("workspace.code_lens.refresh_support"):
        # This client will not ask again for the figures, unless the text changes.
        await server.compilations[uri].wait_for_assembly(unless=next_edit)
    return await server.pacer.background(json_list(_lenses(request)))


def _lenses(request: Request) -> Iterator[object]:
    uri, program = request.uri, request.program
    built = request.server.newest_assembly(uri)
    is_current = built is not None and built.program() is program
    level, saved = request.server.level, request.server.saved.get(uri)
    old = saved.assemblies[level].reports if saved and level in saved.assemblies else {}
    for item in program.items:
        if isinstance(tree := item.checked.parsed.tree, FunctionDefinition):
            start = item.start + tree.name_start
            name = request.json_range(start, start + len(tree.name))
            report = built.reports.get(item.key) if built else None
            title = str(_figures(report, old.get(item.key, report), level, is_current) if report else _TITLE)
            command = {"title": title, "command": SHOW_ASM, "arguments": [{"uri": uri, "range": name}]}
            yield {"range": name, "command": command}


def _with_change(figure: Message, change: int) -> Message:
    return Message("{figure} ({change:+,})", figure=figure, change=change) if change else figure


def _figures(report: Report, saved: Report, level: Level, is_current: bool) -> Message:
    instructions = plural("{count:,} instruction", "{count:,} instructions", report.instructions)
    frame = plural("{count:,} frame byte", "{count:,} frame bytes", report.frame_size)
    spills = plural("{count:,} spill", "{count:,} spills", report.spills)
    figures = Message(
        "Assembly{flag}: {instructions} · {frame} · {spills}",
        flag="" if level is Level.O2 else f" -O{level.value}",
        instructions=_with_change(instructions, report.instructions - saved.instructions),
        frame=_with_change(frame, report.frame_size - saved.frame_size),
        spills=_with_change(spills, report.spills - saved.spills),
    )
    return figures if is_current else Message("{figures} (stale)", figures=figures)


async def show_asm(server: Server, argument: ShowAsmArgument) -> Encoded | None:
    document = server.document(argument.uri)
    compilation, level = server.compilations[document.uri], level_named(argument.level, server.level)
    key = await _key_at(server, document.uri, argument.range)
    built = await compilation.view(ASSEMBLY, level)
    if built is None:
        if not document.is_closed:
            server.tell(Message("There is no assembly yet: mend the program's errors first."))
        return None
    try:
        path = server.assembly_files.write(document.uri, built.view.text, level)
        compilation.levels_in_files.add(level)
    except OSError as error:
        message = Message("cannot write the assembly file: {why}", why=error.strerror)
        raise JsonRpcException(str(message), types.LSPErrorCodes.RequestFailed) from None
    if built.version != document.version:
        server.tell(
            Message("The program has errors, so this is the assembly of its last version without any.")
        )
    _reveal(server, path, built.view.starts.get(key, 0) if key else 0)
    return built.encoded.result(uri=document.uri, version=built.version, path=str(path))


async def _key_at(server: Server, uri: str, where: types.Range | None) -> str | None:
    if where is None or (request := await request_on(server, uri)) is None:
        return None
    item = request.program.item_at(request.offset(where.start))
    return item.key if item else None


def _reveal(server: Server, path: Path, line: int) -> None:
    def name_the_file() -> None:
        server.tell(Message("The assembly is in {f} (line {n}), and follows your edits.", f=path, n=line + 1))

    def check(answer: Future[types.ShowDocumentResult]) -> None:
        if not answer.cancelled() and (answer.exception() or not answer.result().success):
            name_the_file()

    if server.declared("window.show_document.support"):
        place = types.Position(line, 0)
        params = types.ShowDocumentParams(path.as_uri(), take_focus=True, selection=types.Range(place, place))
        server.window_show_document(params).add_done_callback(check)
    else:
        name_the_file()
