import pytest
from lsprotocol import types

pytestmark = pytest.mark.asyncio(loop_scope="session")

SOURCE = "int main(){\n/* 中文 😀 */ int a=1; /* 😀 */ a=2;\nreturn a;}"


def applied(buffer, edits):
    offsets = {(at.line, at.character): n for n in range(len(buffer.text) + 1) if (at := buffer.position(n))}
    text = buffer.text
    for edit in reversed(edits):
        start, end = (offsets[at.line, at.character] for at in (edit.range.start, edit.range.end))
        text = text[:start] + edit.new_text + text[end:]
    return text


async def test_a_document_follows_the_editors_indent(editor):
    buffer = editor.open(SOURCE)
    params = types.DocumentFormattingParams(buffer.id, types.FormattingOptions(2, True))
    expected = "int main() {\n  /* 中文 😀 */ int a = 1; /* 😀 */\n  a = 2;\n  return a;\n}\n"
    assert applied(buffer, await editor.request("textDocument/formatting", params)) == expected


async def test_a_range_with_tabs(editor):
    buffer = editor.open(SOURCE)
    params = types.DocumentRangeFormattingParams(
        buffer.id, buffer.range("a=1"), types.FormattingOptions(8, False)
    )
    expected = "int main(){\n\t/* 中文 😀 */ int a = 1; /* 😀 */\n\ta = 2;\nreturn a;}"
    assert applied(buffer, await editor.request("textDocument/rangeFormatting", params)) == expected


async def test_a_syntax_error_is_named_and_nothing_changes(editor):
    buffer = editor.open(SOURCE.replace("a=2", "a="))
    params = types.DocumentFormattingParams(buffer.id, types.FormattingOptions(4, True))
    assert await editor.request("textDocument/formatting", params) is None
    assert "not formatted, because line 2 has a syntax error" in editor.client.messages[-1].message
