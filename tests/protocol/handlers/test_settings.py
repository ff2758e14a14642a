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


async def test_settings_are_asked_for_at_the_start_and_after_a_bare_notice(new_wire):
    async with new_wire as wire:

        def codes():
            published = wire.notifications("textDocument/publishDiagnostics")
            return published and [each["code"] for each in published[-1]["diagnostics"]]

        def answer_anew(**answer):
            wire.answers["workspace/configuration"] = answer
            wire.send(method="workspace/didChangeConfiguration", params={"settings": None})

        wire.answers["workspace/configuration"] = {
            "result": [{"strict": True, "ignore": ["unused-variable"]}]
        }
        await wire.initialize(
            workspace={"configuration": True, "didChangeConfiguration": {"dynamicRegistration": True}}
        )
        wire.open("untitled:a", SOURCE)
        await wire.until(lambda: codes() == ["not-standard"])
        assert wire.notifications("workspace/configuration") == [{"items": [{"section": "sysy"}]}]
        assert wire.notifications("client/registerCapability")
        answer_anew(error={"code": -32603, "message": "not today"})
        await wire.until(lambda: "cannot read the settings: not today" in wire.said())
        answer_anew(result=None)
        await wire.until(lambda: "cannot read the settings: the editor's response is" in wire.said())
        assert codes() == ["not-standard"]
        answer_anew(result=[None])
        await wire.until(lambda: codes() == ["unused-variable"])
        answer_anew(result=[{"strict": "yes", "ignore": 3}])
        await wire.until(lambda: "must be true or false" in wire.said() and "list of codes" in wire.said())


async def test_the_dialect_follows_the_name_the_folder_and_the_quick_fix(new_wire):
    async with new_wire as wire:
        uris = ["file:///a/testfile1.txt", "file:///a/x.sy", "file:///a/b/x.sy", "file:///a/b2/x.sy"]

        async def accepted(*expected):
            def latest():
                published = wire.notifications("textDocument/publishDiagnostics")
                clean = {each["uri"]: not each["diagnostics"] for each in published}
                return tuple(clean.get(uri) for uri in uris)

            await wire.until(lambda: latest() == expected)

        literals = {"codeActionLiteralSupport": {"codeActionKind": {"valueSet": ["quickfix"]}}}
        await wire.initialize(workspace={"configuration": True}, textDocument={"codeAction": literals})
        for uri in uris:
            wire.open(uri, "int main() { for (;;) return 1; }")
        await accepted(True, False, False, False)

        cursor = {"line": 0, "character": 14}
        place = {"textDocument": {"uri": uris[1]}, "range": {"start": cursor, "end": cursor}}
        context = {"diagnostics": [], "only": ["quickfix"]}
        *_, switch = await wire.result("textDocument/codeAction", place | {"context": context})
        await wire.result("workspace/executeCommand", switch["command"])
        await accepted(True, True, False, False)
        assert "return" in (await wire.result("sysy/view", {**place, "stage": "ast"}))["text"].lower()

        def set_to(dialect):
            wire.send(
                method="workspace/didChangeConfiguration", params={"settings": {"sysy": {"dialect": dialect}}}
            )

        set_to("sysy2022")
        await accepted(False, False, False, False)
        wire.answers["workspace/configuration"] = {"result": ["buaa"]}
        event = {"added": [{"uri": "file:///a/b", "name": "b"}], "removed": []}
        wire.send(method="workspace/didChangeWorkspaceFolders", params={"event": event})
        await accepted(False, False, True, False)
        set_to("c")
        await accepted(True, False, True, False)
        assert "sysy.dialect must be" in wire.said()
