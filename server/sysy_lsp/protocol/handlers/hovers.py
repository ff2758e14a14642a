"""`textDocument/hover`, on a source and on its assembly."""

import re
from contextlib import suppress
from dataclasses import replace

from lsprotocol import types

from sysy_compiler.diagnostics.lines import LineIndex
from sysy_compiler.driver.options import Level
from sysy_compiler.semantics.program import Item
from sysy_lsp.ide.hover.assembly import assembly_hover
from sysy_lsp.ide.hover.card import Hover
from sysy_lsp.ide.hover.dispatch import hover_steps
from sysy_lsp.protocol.documents.compilation import ASSEMBLY
from sysy_lsp.protocol.handlers.request import Request, request_on
from sysy_lsp.protocol.server import Server

_VIEW_URI = re.compile(rf"sysy-view:/+{ASSEMBLY}(?:-O([0g]))?/([0-9a-fA-F]+)/.*")


async def on_hover(server: Server, params: types.HoverParams) -> types.Hover | None:
    uri = params.text_document.uri
    if behind := _source_behind(server, uri):
        return _on_assembly(server, *behind, params.position)
    if (request := await request_on(server, uri)) is None:
        return None
    built = server.newest_assembly(uri)
    reports = built.reports.get if built and built.program() is request.program else None
    offset = request.offset(params.position)
    if reports and (item := _item_with_loop_at(request, offset)) and (report := reports(item.key)):
        from sysy_lsp.protocol.handlers.charts import loop_times

        reports = {item.key: replace(report, loops=await loop_times(request, item))}.get
    found = await server.pacer.reply(hover_steps(request.snapshot, offset, reports))
    if found is None:
        return None
    return types.Hover(_contents(server, found), request.range(found.start, found.end))


def _item_with_loop_at(request: Request, offset: int) -> Item | None:
    """Only a hover on the word `while` or `for` is worth the time that its loop's cycles take."""
    text = request.lines.text
    is_on_word = any(
        word in text[max(0, offset - len(word) + 1) : offset + len(word)] for word in ("while", "for")
    )
    return request.program.item_at(offset) if is_on_word else None


def _source_behind(server: Server, uri: str) -> tuple[str, Level] | None:
    if found := _VIEW_URI.fullmatch(uri):
        with suppress(ValueError):
            return bytes.fromhex(found[2]).decode(), Level(found[1] or "2")
    return server.assembly_files.source_of(uri)


def _on_assembly(server: Server, source: str, level: Level, position: types.Position) -> types.Hover | None:
    built = server.compilations[source].assemblies.get(level) if source in server.compilations else None
    located = built.view.locate(position.line) if built else None
    if built is None or located is None:
        return None
    key, text, line = located
    report, lines = built.reports.get(key), LineIndex(text)
    column = server.columns.offset(lines, types.Position(0, position.character))
    held = report.operands.get(line, ()) if report else ()
    found = assembly_hover(text, column, held, built.line_of)
    if found is None:
        return None
    # An instruction is ASCII, so its columns are the same in every encoding.
    span = types.Range(types.Position(position.line, found.start), types.Position(position.line, found.end))
    return types.Hover(_contents(server, found), span)


def _contents(server: Server, found: Hover) -> types.MarkupContent:
    formats = server.declared("text_document.hover.content_format") or ()
    formats = [each for each in formats if isinstance(each, types.MarkupKind)]
    if formats and formats[0] == types.MarkupKind.Markdown:  # the client's order is its preference
        return types.MarkupContent(types.MarkupKind.Markdown, found.markdown)
    return types.MarkupContent(types.MarkupKind.PlainText, found.plain)
