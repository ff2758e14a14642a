"""The level of a view, and the comparison with the saved text."""

import re
from pathlib import Path

import pytest

from support.libraries import needs_llvm

pytestmark = [pytest.mark.asyncio(loop_scope="session"), needs_llvm]

URI = "untitled:a"
DOCUMENT = {"textDocument": {"uri": URI}}
SOURCE = "int main() {\n    int n = getint();\n    return n / 10;\n}\n"


async def start(wire, **settings):
    params = {"processId": None, "capabilities": {}, "initializationOptions": settings}
    await wire.request("initialize", params=params)
    wire.open(URI, SOURCE)

    async def ask(method, **params):
        reply = await wire.reply(wire.ask(method, params=params))
        return reply["result"] if "result" in reply else reply["error"]["message"]

    return ask


async def test_each_level_has_its_own_view_file_hovers_and_passes(new_wire):
    async with new_wire as wire:
        ask = await start(wire, level="g")
        assert "divw" not in (await ask("sysy/view", **DOCUMENT, stage="asm"))["text"]
        assert "no level '3'" in await ask("sysy/view", **DOCUMENT, stage="asm", level="3")
        view = await ask("sysy/view", **DOCUMENT, stage="asm", level="g")
        line = next(n for n, row in enumerate(view["text"].split("\n")) if "divw" in row)
        assert view["lines"][line] == 2

        show = {"command": "sysy.showAsm"}
        readable = await ask("workspace/executeCommand", **show, arguments=[{"uri": URI}])
        plain = await ask("workspace/executeCommand", **show, arguments=[{"uri": URI, "level": "0"}])
        assert Path(readable["path"]).read_text() == view["text"] != plain["text"]
        for uri in Path(readable["path"]).as_uri(), f"sysy-view:/asm-Og/{URI.encode().hex()}/a.s":
            hover = await ask(
                "textDocument/hover", textDocument={"uri": uri}, position={"line": line, "character": 5}
            )
            assert "34 cycles" in hover["contents"]["value"]
        trace = await ask("sysy/passes", **DOCUMENT, position={"line": 1, "character": 0}, level="g")
        assert "promote" in [each["name"] for each in trace["passes"]]

        wire.change(URI, 2, {"text": SOURCE.replace("10", "567")})
        await wire.until(lambda: all("567" in Path(each["path"]).read_text() for each in (readable, plain)))


async def test_the_diff_and_the_lens_show_what_the_unsaved_edits_did(new_wire):
    async with new_wire as wire:
        ask = await start(wire, level="g")

        async def lens():
            return (await ask("textDocument/codeLens", **DOCUMENT))[0]["command"]["title"]

        assert "sysy/setSaved" in await ask("sysy/compare", **DOCUMENT)
        await ask("sysy/setSaved", **DOCUMENT, text=SOURCE)
        count = int(re.match(r"Assembly -Og: (\d+) instructions ·", await lens())[1])
        edited = SOURCE.replace("    return", "    n = n + 7;\n    return")
        wire.change(URI, 2, {"text": edited})
        assert f"{count + 1} instructions (+1) ·" in await lens()
        diff = await ask("sysy/compare", **DOCUMENT, level="g")
        new = [row.strip() for row in diff["after"].split("\n") if row not in diff["before"].split("\n")]
        assert [row for row in new if row.startswith("#")] == ["# // n = n + 7;"]
        assert any(re.fullmatch(r"addiw +\w+, \w+, 7", row) for row in new)
        other = await ask("sysy/compare", **DOCUMENT, level="2")
        assert "n + 7" in other["after"] and "n + 7" not in other["before"] and "divw" not in other["before"]

        await ask("sysy/setSaved", **DOCUMENT, text=edited)
        assert "(" not in await lens()
        await ask("sysy/setSaved", **DOCUMENT, text="int main(")
        assert await ask("sysy/compare", **DOCUMENT) is None
