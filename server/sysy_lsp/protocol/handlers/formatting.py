"""`textDocument/formatting` and `textDocument/rangeFormatting`."""

from lsprotocol import types

from sysy_compiler.diagnostics.bugs import CompilerBug
from sysy_compiler.diagnostics.message import Message
from sysy_compiler.syntax.steps import Job
from sysy_lsp.ide.formatting.formatter import first_syntax_error, format_edits
from sysy_lsp.protocol.documents.assembly_files import file_name
from sysy_lsp.protocol.handlers.request import Request

_WIDEST_INDENT = 16


async def on_formatting(
    request: Request, params: types.DocumentFormattingParams | types.DocumentRangeFormattingParams
) -> list[types.TextEdit] | None:
    server, uri, lines, options = request.server, request.uri, request.lines, params.options
    if error := first_syntax_error((item.start, item.checked.parsed) for item in request.program.items):
        where = {"file": file_name(uri), "line": lines.line_of(error.start) + 1}
        why = Message("sysy-lsp: {file} is not formatted, because line {line} has a syntax error", **where)
        server.tell(why, types.MessageType.Warning)
        return None
    indent = " " * min(max(options.tab_size, 1), _WIDEST_INDENT) if options.insert_spaces else "\t"
    span = request.span(params.range) if isinstance(params, types.DocumentRangeFormattingParams) else None
    job = Job(lambda: request.text_edits(format_edits(lines.text, indent, span)), len(lines.text))
    try:
        return await server.pacer.reply(job.steps())
    except CompilerBug as bug:
        server.complain(uri, bug.message)
        return None
