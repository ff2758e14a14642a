import pytest

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def test_the_setting_overrides_the_locale_of_the_editor_at_once(new_wire):
    async with new_wire as wire:

        def shown():
            published = wire.notifications("textDocument/publishDiagnostics")
            return published and published[-1]["diagnostics"][0]["message"]

        def set_language(language):
            settings = {"sysy": {"language": language}}
            wire.send(method="workspace/didChangeConfiguration", params={"settings": settings})

        await wire.request("initialize", params={"processId": None, "capabilities": {}, "locale": "zh-cn"})
        wire.open("untitled:a", "int main() { int spare; return 0; }")
        await wire.until(lambda: shown() == "`spare` 从未被使用")
        set_language("en")
        await wire.until(lambda: shown() == "`spare` is never used")
        set_language("auto")
        await wire.until(lambda: shown() == "`spare` 从未被使用")
        set_language("fr")
        await wire.until(lambda: wire.notifications("window/showMessage"))
        assert "sysy.language" in wire.notifications("window/showMessage")[0]["message"]
