"""The command `sysy.showAsm`, and the code action and lens that offer it."""

import json
from concurrent.futures import Future
from pathlib import Path

from lsprotocol import types
from pygls.exceptions import JsonRpcException

from sysy_compiler.backend.report import Report
from sysy_compiler.semantics.program import Program
from sysy_compiler.syntax.steps import Steps
from sysy_compiler.syntax.tree import FunctionDefinition
from sysy_lsp.protocol.documents.compilation import ASSEMBLY
from sysy_lsp.protocol.documents.document import Document
from sysy_lsp.protocol.server import Server
from sysy_lsp.protocol.wire.messages import SHOW_ASM, Encoded, ShowAsmArgument

ACTION_KIND = "source.showAsm"
_TITLE = "Show generated assembly"


def _command(uri: str, where: types.Range, title: str = _TITLE) -> types.Command:
    return types.Command(title=title, command=SHOW_ASM, arguments=[ShowAsmArgument(uri, where)])


def assembly_actions(
    server: Server, params: types.CodeActionParams
) -> list[types.Command | types.CodeAction]:
    uri, only = params.text_document.uri, params.context.only
    if uri not in server.documents or (only and not {"", "source", ACTION_KIND}.intersection(only)):
        return []
    command = _command(uri, params.range)
    # Every client reads a bare command. The kind is for one that filters by it, and keeps
    # a light bulb from showing on every line.
    needs_kind = only or params.context.trigger_kind == types.CodeActionTriggerKind.Automatic
    if needs_kind and server.declared("text_document.code_action.code_action_literal_support"):
        return [types.CodeAction(title=_TITLE, kind=ACTION_KIND, command=command)]
    return [command]


async def on_code_lens(server: Server, params: types.CodeLensParams) -> Encoded | None:
    uri = params.text_document.uri
    if (document := server.documents.get(uri)) is None:
        return None
    next_edit = document.next_edit
    if (snapshot := await document.snapshot()) is None:
        return None
    if not server.declared("workspace.code_lens.refresh_support"):
        # This client will not ask again for the figures, unless the text changes.
        await server.compilations[uri].wait_for_assembly(unless=next_edit)
    return await server.pacer.background(_lenses(server, uri, snapshot.program))


def _lenses(server: Server, uri: str, program: Program) -> Steps[Encoded]:
    """Clients ask after every edit, and hundreds of lenses encoded at once would hold up the next."""
    lenses = []
    built = server.compilations[uri].newest_assembly if uri in server.compilations else None
    for item in program.items:
        if isinstance(tree := item.checked.parsed.tree, FunctionDefinition):
            start = item.start + tree.name_start
            name = server.columns.range(program.lines, start, start + len(tree.name))
            report = built.build.report(item.key) if built else None
            is_current = built is not None and built.build.snapshot.program is program
            lens = types.CodeLens(
                name, _command(uri, name, _figures(report, is_current) if report else _TITLE)
            )
            lenses.append(json.dumps(server.converter.unstructure(lens)))
            yield
    return Encoded([b"[", ",".join(lenses).encode(), b"]"])


def _figures(report: Report, is_current: bool) -> str:
    counts = (
        (report.instructions, "instruction"),
        (report.frame_size, "frame byte"),
        (report.spills, "spill"),
    )
    figures = " · ".join(f"{count:,} {noun}{'s' * (count != 1)}" for count, noun in counts)
    return f"Assembly: {figures}{'' if is_current else ' (stale)'}"


async def show_asm(server: Server, argument: ShowAsmArgument) -> Encoded | None:
    document = server.document(argument.uri)
    compilation = server.compilations[document.uri]
    key = await _key_at(server, document, argument.range)
    built = await compilation.view(ASSEMBLY)
    if built is None:
        if not document.is_closed:
            _tell(server, "There is no assembly yet: mend the program's errors first.")
        return None
    try:
        path = server.assembly_files.write(document.uri, built.view.text)
    except OSError as error:
        message = f"cannot write the assembly file: {error.strerror}"
        raise JsonRpcException(message, types.LSPErrorCodes.RequestFailed) from None
    if built.version != document.version:
        _tell(server, "The program has errors, so this is the assembly of its last version without any.")
    _reveal(server, path, built.view.starts.get(key, 0) if key else 0)
    return built.encoded.result(uri=document.uri, version=built.version, path=str(path))


async def _key_at(server: Server, document: Document, where: types.Range | None) -> str | None:
    if where is None or (snapshot := await document.snapshot()) is None:
        return None
    item = snapshot.program.item_at(server.columns.offset(snapshot.program.lines, where.start))
    return item.key if item else None


def _reveal(server: Server, path: Path, line: int) -> None:
    def name_the_file() -> None:
        _tell(server, f"The assembly is in {path} (line {line + 1}), and follows your edits.")

    def check(answer: Future[types.ShowDocumentResult]) -> None:
        if not answer.cancelled() and (answer.exception() or not answer.result().success):
            name_the_file()

    if server.declared("window.show_document.support"):
        place = types.Position(line, 0)
        params = types.ShowDocumentParams(path.as_uri(), take_focus=True, selection=types.Range(place, place))
        server.window_show_document(params).add_done_callback(check)
    else:
        name_the_file()


def _tell(server: Server, message: str) -> None:
    server.window_show_message(types.ShowMessageParams(types.MessageType.Info, message))
