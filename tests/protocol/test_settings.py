import pytest
from lsprotocol import types

pytestmark = pytest.mark.asyncio(loop_scope="session")

SOURCE = "int main() { /* 中文 😀 */ int spare; return 1 < 2; }"


async def test_dead_code_is_faded_where_the_client_can(editor):
    buffer = editor.open(SOURCE)
    (warning,) = await buffer.diagnostics()
    assert (warning.code, warning.range) == ("unused-variable", buffer.range("spare"))
    support = editor.client.capabilities.text_document.publish_diagnostics
    can_fade = support is not None and support.tag_support is not None
    assert list(warning.tags or ()) == [types.DiagnosticTag.Unnecessary] * can_fade
    buffer.close()


async def test_a_change_of_settings_publishes_again(new_wire):
    async with new_wire as wire:
        options = {"ignore": ["unused-variable"]}
        start = {"processId": None, "capabilities": {}, "initializationOptions": options}
        await wire.request("initialize", params=start)

        async def codes(number):
            await wire.until(lambda: len(wire.notifications("textDocument/publishDiagnostics")) > number)
            published = wire.notifications("textDocument/publishDiagnostics")[number]
            return [each["code"] for each in published["diagnostics"]]

        wire.open("untitled:a", SOURCE)
        assert await codes(0) == []
        settings = {"sysy": {"strict": True, "ignore": ["nonsense"]}}
        wire.send(method="workspace/didChangeConfiguration", params={"settings": settings})
        assert await codes(1) == ["unused-variable", "not-standard"]
        (complaint,) = wire.notifications("window/showMessage")
        assert "no warning 'nonsense'" in complaint["message"]
