import pytest
from lsprotocol import types
from pygls.exceptions import JsonRpcException
from pytest_lsp import client_capabilities

pytestmark = pytest.mark.asyncio(loop_scope="session")

SOURCE = """/* 中文 😀 */ int sum; /* 😀 */ int add(int a, int b) {
    /* 中 😀 */ sum += a; /* 😀 */ return sum + b;
}
int main() { /* 文 😀 */ return add(1, 2.5); }
"""


def name_range(buffer, context, length=3):
    start = buffer.text.index(context)
    return types.Range(buffer.position(start), buffer.position(start + length))


def sums(buffer):
    return [name_range(buffer, context) for context in ("sum;", "sum +=", "sum + b")]


async def test_definition_references_and_highlights(editor):
    buffer = editor.open(SOURCE)
    places = sums(buffer)
    at = places[2].start
    found = await editor.request("textDocument/definition", types.DefinitionParams(buffer.id, at))
    assert found == types.Location(buffer.uri, places[0])
    for included in (True, False):
        params = types.ReferenceParams(types.ReferenceContext(included), buffer.id, at)
        found = await editor.request("textDocument/references", params)
        assert [each.range for each in found] == places[not included :]
    params = types.DocumentHighlightParams(buffer.id, at)
    found = await editor.request("textDocument/documentHighlight", params)
    assert [(each.range, each.kind) for each in found] == list(zip(places, (1, 3, 2), strict=True))


async def test_rename(editor):
    buffer = editor.open(SOURCE)
    places = sums(buffer)
    at = places[1].end
    prepared = await editor.request("textDocument/prepareRename", types.PrepareRenameParams(buffer.id, at))
    assert prepared == places[1]
    edit = await editor.request("textDocument/rename", types.RenameParams(buffer.id, at, "total"))
    edits = edit.changes[buffer.uri] if edit.changes else edit.document_changes[0].edits
    assert [(each.range, each.new_text) for each in edits] == [(place, "total") for place in places]
    with pytest.raises(JsonRpcException, match="would then mean") as refusal:
        await editor.request("textDocument/rename", types.RenameParams(buffer.id, at, "b"))
    assert refusal.value.code == types.LSPErrorCodes.RequestFailed


async def test_symbols_folds_and_hints(editor):
    buffer = editor.open(SOURCE)
    found = await editor.request("textDocument/documentSymbol", types.DocumentSymbolParams(buffer.id))
    if client_capabilities(editor.profile).text_document.document_symbol.hierarchical_document_symbol_support:
        assert [each.name for each in [*found, *found[1].children]] == ["sum", "add", "main", "a", "b"]
        assert found[1].selection_range == name_range(buffer, "add(int")
    else:
        assert [each.name for each in found] == ["sum", "add", "a", "b", "main"]
    found = await editor.request("textDocument/foldingRange", types.FoldingRangeParams(buffer.id))
    assert [(each.start_line, each.end_line) for each in found] == [(0, 1)]
    params = types.InlayHintParams(buffer.id, buffer.range(" 2.5)"))
    found, at = await editor.request("textDocument/inlayHint", params), buffer.range("2.5").start
    assert [(each.position, each.label) for each in found] == [(at, "b:"), (at, "(int)")]


def token_starts(data):
    starts, line, column = [], 0, 0
    for down, across in zip(data[::5], data[1::5], strict=True):
        line, column = line + down, across + (0 if down else column)
        starts.append(types.Position(line, column))
    return starts


async def test_tokens_follow_an_edit(editor):
    buffer = editor.open(SOURCE)
    declared = client_capabilities(editor.profile).text_document.semantic_tokens
    contexts = ["sum;", "add(i", "a, i", "b) {", "sum +=", "a; ", "sum + b", "b;", "main", "add(1"]
    for _ in range(2):
        expected = [buffer.range(each).start for each in contexts] if declared else []
        full = await editor.request("textDocument/semanticTokens/full", types.SemanticTokensParams(buffer.id))
        assert token_starts(full.data) == expected
        params = types.SemanticTokensRangeParams(buffer.id, buffer.range("um + b;\n}\nint main"))
        part = await editor.request("textDocument/semanticTokens/range", params)
        assert token_starts(part.data) == expected[6:9]
        buffer.replace("中", "中\n😀")
    if declared:
        legend = editor.server_capabilities.semantic_tokens_provider.legend
        length, kind, bits = full.data[2:5]
        modifiers = [name for bit, name in enumerate(legend.token_modifiers) if bits >> bit & 1]
        assert (length, legend.token_types[kind], modifiers) == (3, "variable", ["declaration", "static"])


async def test_a_token_covers_all_of_a_name_beyond_ascii(editor):
    buffer = editor.open("int 总和𝑥;")
    full = await editor.request("textDocument/semanticTokens/full", types.SemanticTokensParams(buffer.id))
    name = buffer.range("总和𝑥")
    declared = client_capabilities(editor.profile).text_document.semantic_tokens
    assert list(full.data[:3]) == ([0, 4, name.end.character - 4] if declared else [])


async def test_a_client_that_declares_nothing_gets_flat_symbols(wire):
    wire.open(uri := "untitled:flat", SOURCE)
    reply = await wire.request("textDocument/documentSymbol", params={"textDocument": {"uri": uri}})
    found = [(each["name"], each.get("containerName")) for each in reply["result"]]
    assert found == [("sum", None), ("add", None), ("a", "add"), ("b", "add"), ("main", None)]
