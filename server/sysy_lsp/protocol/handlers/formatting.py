"""`textDocument/formatting` and `textDocument/rangeFormatting`."""

from functools import partial

from lsprotocol import types

from sysy_compiler.diagnostics.bugs import CompilerBug
from sysy_compiler.diagnostics.lines import LineIndex
from sysy_compiler.diagnostics.message import Message
from sysy_compiler.syntax.steps import Job
from sysy_lsp.ide.formatting.formatter import first_syntax_error, format_edits
from sysy_lsp.protocol.documents.assembly_files import file_name
from sysy_lsp.protocol.server import Server
from sysy_lsp.protocol.wire.positions import Columns

_WIDEST_INDENT = 16


async def on_formatting(
    server: Server, params: types.DocumentFormattingParams | types.DocumentRangeFormattingParams
) -> list[types.TextEdit] | None:
    uri, options = params.text_document.uri, params.options
    snapshot = await server.snapshot(uri)
    if snapshot is None:
        return None
    program, lines = snapshot.program, snapshot.program.lines
    if error := first_syntax_error((item.start, item.checked.parsed) for item in program.items):
        where = {"file": file_name(uri), "line": lines.line_of(error.start) + 1}
        why = Message("sysy-lsp: {file} is not formatted, because line {line} has a syntax error", **where)
        server.tell(why, types.MessageType.Warning)
        return None
    indent = " " * min(max(options.tab_size, 1), _WIDEST_INDENT) if options.insert_spaces else "\t"
    span = None
    if isinstance(params, types.DocumentRangeFormattingParams):
        span = server.columns.span(lines, params.range)
    job = Job(partial(_text_edits, server.columns, lines, indent, span), len(lines.text))
    try:
        return await server.pacer.reply(job.steps())
    except CompilerBug as bug:
        server.complain(uri, bug.message)
        return None


def _text_edits(
    columns: Columns, lines: LineIndex, indent: str, span: tuple[int, int] | None
) -> list[types.TextEdit]:
    edits = format_edits(lines.text, indent, span)
    return [types.TextEdit(columns.range(lines, edit.start, edit.end), edit.text) for edit in edits]
