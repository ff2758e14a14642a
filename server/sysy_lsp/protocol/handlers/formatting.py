"""`textDocument/formatting` and `textDocument/rangeFormatting`."""

from functools import partial

from lsprotocol import types

from sysy_compiler.diagnostics.lines import LineIndex
from sysy_compiler.syntax.steps import Job
from sysy_lsp.ide.formatting.formatter import UnsafeFormatError, first_syntax_error, format_edits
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
        line = lines.line_of(error.start) + 1
        message = f"sysy-lsp: {file_name(uri)} is not formatted, because line {line} has a syntax error"
        server.window_show_message(types.ShowMessageParams(types.MessageType.Warning, message))
        return None
    indent = " " * min(max(options.tab_size, 1), _WIDEST_INDENT) if options.insert_spaces else "\t"
    span = None
    if isinstance(params, types.DocumentRangeFormattingParams):
        span = server.columns.span(lines, params.range)
    job = Job(partial(_text_edits, server.columns, lines, indent, span), len(lines.text))
    try:
        edits = await server.pacer.reply(job.steps())
    except UnsafeFormatError as failure:
        server.complain(uri, f"compiler bug: {failure}")
        return None
    return edits


def _text_edits(
    columns: Columns, lines: LineIndex, indent: str, span: tuple[int, int] | None
) -> list[types.TextEdit]:
    edits = format_edits(lines.text, indent, span)
    return [types.TextEdit(columns.range(lines, edit.start, edit.end), edit.text) for edit in edits]
