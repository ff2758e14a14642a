"""Document symbols and folding ranges."""

from lsprotocol import types

from sysy_compiler.syntax.steps import Steps
from sysy_lsp.ide.navigation.folding import folds
from sysy_lsp.ide.navigation.outline import Entry, SymbolKind, outline_of
from sysy_lsp.protocol.handlers.request import Request
from sysy_lsp.protocol.wire.json_lists import json_list
from sysy_lsp.protocol.wire.messages import Encoded

_KINDS = {kind: types.SymbolKind[kind.name.title()] for kind in SymbolKind}


async def on_symbols(request: Request, _: types.DocumentSymbolParams) -> Encoded:
    return await request.pacer.background(_symbols(request))


def _symbols(request: Request) -> Steps[Encoded]:
    is_nested = request.server.declared("text_document.document_symbol.hierarchical_document_symbol_support")

    def add(entry: Entry, base: int, into: list[object], container: str | None) -> Steps[None]:
        yield
        symbol: dict[str, object] = {"name": entry.name, "kind": _KINDS[entry.kind]}
        whole = request.json_range(base + entry.start, base + entry.end)
        into.append(symbol)
        if is_nested:
            into, start = [], base + entry.name_start
            name = request.json_range(start, start + len(entry.name))
            symbol.update(detail=entry.detail, range=whole, selectionRange=name, children=into)
        else:
            symbol["location"] = {"uri": request.uri, "range": whole}
            if container is not None:
                symbol["containerName"] = container
        for child in entry.children:
            yield from add(child, base, into, entry.name)

    symbols: list[object] = []
    for item in request.program.items:
        for entry in (yield from request.cache.get(outline_of, item.checked)):
            yield from add(entry, item.start, symbols, None)
    return (yield from json_list(symbols))


async def on_folding(request: Request, _: types.FoldingRangeParams) -> Encoded:
    server = request.server
    ranges = await server.pacer.background(folds(request.program, request.cache))
    limit = server.declared("text_document.folding_range.range_limit")
    if limit is not None and len(ranges) > limit:
        ranges = sorted(sorted(ranges, key=lambda fold: fold.first - fold.last)[:limit])
    kinds = server.declared("text_document.folding_range.folding_range_kind.value_set")
    comment = {"kind": "comment"} if kinds is None or "comment" in kinds else {}
    elements = (
        {"startLine": first, "endLine": last, **(comment if is_comment else {})}
        for first, last, is_comment in ranges
    )
    return await server.pacer.background(json_list(elements))
