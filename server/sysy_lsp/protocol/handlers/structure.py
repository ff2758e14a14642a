"""Document symbols and folding ranges."""

from lsprotocol import types

from sysy_compiler.semantics.program import Program
from sysy_compiler.syntax.steps import Steps
from sysy_lsp.ide.navigation.folding import folds
from sysy_lsp.ide.navigation.item_cache import ItemCache
from sysy_lsp.ide.navigation.outline import Entry, SymbolKind, outline_of
from sysy_lsp.protocol.server import Server
from sysy_lsp.protocol.wire.json_lists import json_list, json_range
from sysy_lsp.protocol.wire.messages import Encoded

_KINDS = {
    SymbolKind.FUNCTION: types.SymbolKind.Function,
    SymbolKind.VARIABLE: types.SymbolKind.Variable,
    SymbolKind.CONSTANT: types.SymbolKind.Constant,
}


async def on_symbols(server: Server, params: types.DocumentSymbolParams) -> Encoded | None:
    uri = params.text_document.uri
    found = await server.program_and_cache(uri)
    return None if found is None else await server.pacer.background(_symbols(server, uri, *found))


def _symbols(server: Server, uri: str, program: Program, cache: ItemCache) -> Steps[Encoded]:
    is_nested = server.declared("text_document.document_symbol.hierarchical_document_symbol_support")
    columns, lines = server.columns, program.lines

    def add(entry: Entry, base: int, into: list[object], container: str | None) -> Steps[None]:
        yield
        symbol: dict[str, object] = {"name": entry.name, "kind": _KINDS[entry.kind]}
        whole = json_range(columns, lines, base + entry.start, base + entry.end)
        into.append(symbol)
        if is_nested:
            into, start = [], base + entry.name_start
            name = json_range(columns, lines, start, start + len(entry.name))
            symbol.update(detail=entry.detail, range=whole, selectionRange=name, children=into)
        else:
            symbol["location"] = {"uri": uri, "range": whole}
            if container is not None:
                symbol["containerName"] = container
        for child in entry.children:
            yield from add(child, base, into, entry.name)

    symbols: list[object] = []
    for item in program.items:
        for entry in (yield from cache.get(outline_of, item.checked)):
            yield from add(entry, item.start, symbols, None)
    return (yield from json_list(symbols))


async def on_folding(server: Server, params: types.FoldingRangeParams) -> Encoded | None:
    if (found := await server.program_and_cache(params.text_document.uri)) is None:
        return None
    ranges = await server.pacer.background(folds(*found))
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
