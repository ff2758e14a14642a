"""The server beside a back end that is slow, dies or never ends."""

import asyncio
import json
import os

import pytest

from protocol.client import CANCELLED, MAIN, at, show_asm, started, view_of

pytestmark = pytest.mark.asyncio(loop_scope="session")


def rewrite(uri, version, text):
    params = {"textDocument": {"uri": uri, "version": version}, "contentChanges": [{"text": text}]}
    return json.dumps({"jsonrpc": "2.0", "method": "textDocument/didChange", "params": params}).encode()


async def test_a_function_that_kills_its_worker_is_named_once_and_the_rest_works(wire):
    wire.open("test:deadly", "void dies() {}\n" + MAIN)
    await wire.request("sysy/view", params=view_of("test:deadly"))
    wire.write(rewrite("test:deadly", 2, "\nvoid dies() {}\n" + MAIN))
    text = (await wire.request("sysy/view", params=view_of("test:deadly")))["result"]["text"]
    assert "# compiler bug in function 'dies'" in text and "main:" in text
    assert sum("'dies'" in each["message"] for each in wire.notifications("window/showMessage")) == 1


async def test_nothing_waits_for_the_back_end_and_what_does_can_be_cancelled(wire):
    uri = "test:endless"
    wire.open(uri, MAIN + "void hangs() {}")
    await wire.until(lambda: "hangs" in wire.compiled())  # unasked
    waiting = [
        wire.ask("sysy/view", params=view_of(uri)),
        wire.ask("workspace/executeCommand", params=show_asm({"uri": uri})),
    ]
    assert (await wire.request("textDocument/hover", params=at(uri)))["result"]
    wire.write(rewrite(uri, 2, MAIN + "void hangs() {} oops"))
    await wire.until(lambda: wire.notifications("textDocument/publishDiagnostics")[-1]["version"] == 2)
    for number in waiting:
        wire.send(method="$/cancelRequest", params={"id": number})
        assert (await wire.reply(number))["error"]["code"] == CANCELLED

    def progress():
        reports = wire.notifications("$/progress")
        tokens = [each["token"] for each in reports if each["value"].get("title") == "Compiling endless"]
        return [each["value"]["kind"] for each in reports if each["token"] in tokens]

    await wire.until(lambda: "report" in progress())
    following = wire.ask("sysy/view", params=view_of(uri))
    wire.write(rewrite(uri, 3, MAIN + "void mended() {}"))
    assert (await wire.reply(following))["result"]["version"] == 3
    assert (progress()[0], progress()[-1]) == ("begin", "end")


async def test_lenses_that_waited_are_never_those_of_a_later_text(wire):
    wire.open("test:lenses", MAIN + "void slow() { putch(0); }")
    waiting = wire.ask("textDocument/codeLens", params={"textDocument": {"uri": "test:lenses"}})
    wire.change("test:lenses", 2, {"text": "\n" + MAIN})
    assert [lens["range"]["start"]["line"] for lens in (await wire.reply(waiting))["result"]] == [0, 1]


async def test_a_cancelled_view_stops_its_work(new_wire):
    # So little work gets one worker, which takes the largest function first.
    async with new_wire as wire:
        await wire.initialize()
        wire.open("test:a", MAIN + "void slow() { putch(1); putch(2); } void queued() {}")
        await wire.request("sysy/view", params=view_of("test:a"))
        before = len(wire.compiled())
        waiting = wire.ask("sysy/view", params=view_of("test:a", "uops"))
        await wire.until(lambda: "slow" in wire.compiled()[before:])
        wire.send(method="$/cancelRequest", params={"id": waiting})
        assert (await wire.reply(waiting))["error"]["code"] == CANCELLED
        await asyncio.sleep(2)  # for `slow` to end, and anything still queued to begin
        assert "queued" not in wire.compiled()[before:]


async def test_a_flood_of_diagnostics_is_cut_short(wire):
    wire.open("test:flood", "int main() {" + " break;" * 300 + " return 0; }")
    await wire.request("sysy/view", params=view_of("test:flood"))
    found = wire.notifications("textDocument/publishDiagnostics")[-1]["diagnostics"]
    assert len(found) == 200 and "and 100 more" in found[-1]["message"]


async def test_a_burst_compiles_few_of_its_versions(wire):
    wire.open("test:burst", MAIN)
    edits = (rewrite("test:burst", n, f"{MAIN}void typed() {{ putint({n}); }}") for n in range(2, 52))
    wire.write(*edits)
    view = (await wire.request("sysy/view", params=view_of("test:burst")))["result"]
    assert view["version"] == 51 and "a0, 51\n" in view["text"]
    published = [
        p["version"] for p in wire.notifications("textDocument/publishDiagnostics") if "burst" in p["uri"]
    ]
    assert published[-1] == 51 and published == sorted(set(published)) and len(published) < 25
    assert wire.compiled().count("typed") < 10


async def test_without_llvm_the_editor_is_told_once(tmp_path, monkeypatch):
    (tmp_path / "llvmlite.py").write_text("__version__ = '0.45.1'")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=os.pathsep)
    async with started() as wire:
        await wire.initialize()
        for uri in "test:a", "test:b":
            wire.open(uri, MAIN)
            assert "main:" in (await wire.result("sysy/view", view_of(uri)))["text"]
        (shown,) = wire.notifications("window/showMessage")
    assert shown["type"] == 2 and "llvmlite is at version 0.45.1" in shown["message"]
