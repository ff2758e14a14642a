import pytest
from lsprotocol import types

pytestmark = pytest.mark.asyncio(loop_scope="session")

SOURCE = (
    "// 求和\nint add(int x, int y) { return x + y; }\nint main() { int n; /* 中文😀😀 */ add(n, ad); }\n"
)


async def test_completion(editor):
    buffer = editor.open(SOURCE)
    params = types.CompletionParams(buffer.id, buffer.range("); }\n").start)
    items = {each.label: each for each in (await editor.request("textDocument/completion", params)).items}
    assert "n" in items and "x" not in items and items["add"].documentation == "求和"
    takes_snippets = editor.client.capabilities.text_document.completion.completion_item.snippet_support
    assert items["add"].insert_text == ("add($0)" if takes_snippets else None)


async def test_signature_help(editor):
    buffer = editor.open(SOURCE)
    for part, active in ((", ad)", 0), (" ad)", 1)):
        params = types.SignatureHelpParams(buffer.id, buffer.range(part).start)
        found = await editor.request("textDocument/signatureHelp", params)
        assert (found.signatures[0].label, found.active_parameter) == ("int add(int x, int y)", active)
        assert found.signatures[0].parameters[1].label in ("int y", (15, 20), [15, 20])


async def test_a_parameter_is_marked_after_a_name_beyond_ascii(editor):
    buffer = editor.open("int f(int a𝑥, int y) { return f(0, 1); }")
    params = types.SignatureHelpParams(buffer.id, buffer.range("1)").start)
    found = await editor.request("textDocument/signatureHelp", params)
    place = buffer.range("int y")
    span = place.start.character, place.end.character
    assert found.signatures[0].parameters[1].label in ("int y", span, list(span))


async def test_hover_on_a_call(editor):
    found = await editor.open(SOURCE).hover("add(n")
    assert "求和" in found.contents.value and "int add(int x, int y)" in found.contents.value
