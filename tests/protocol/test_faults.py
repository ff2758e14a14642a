import asyncio
import json
import os
import sys
from pathlib import Path

import pytest

pytestmark = pytest.mark.asyncio(loop_scope="session")

MAIN = "int main() { int x = getint(); return x; }\n"
INVALID_REQUEST, NO_METHOD, INVALID_PARAMS, INTERNAL, CANCELLED = -32600, -32601, -32602, -32603, -32800


def at(uri, line=0, character=17):
    return {"textDocument": {"uri": uri}, "position": {"line": line, "character": character}}


def view_of(uri, stage="asm"):
    return {"textDocument": {"uri": uri}, "stage": stage}


def show_asm(*arguments):
    return {"command": "sysy.showAsm", "arguments": list(arguments)}


def rewrite(uri, version, text):
    params = {"textDocument": {"uri": uri, "version": version}, "contentChanges": [{"text": text}]}
    return json.dumps({"jsonrpc": "2.0", "method": "textDocument/didChange", "params": params}).encode()


@pytest.mark.parametrize(
    ("method", "rest", "code"),
    [
        ("sysy/view", {}, INVALID_PARAMS),
        ("sysy/view", {"params": None}, INVALID_PARAMS),
        ("sysy/view", {"params": view_of("test:never-opened")}, INVALID_PARAMS),
        ("sysy/view", {"params": view_of("test:open", "exe")}, INVALID_PARAMS),
        ("sysy/unknown", {}, NO_METHOD),
        ("textDocument/hover", {"params": {"position": 3}}, INVALID_PARAMS),
        ("textDocument/hover", {"params": at("test:open", -1)}, INVALID_PARAMS),
        ("textDocument/didClose", {"params": view_of("test:open")}, INVALID_REQUEST),
        ("workspace/executeCommand", {"params": {"command": "sysy.unknown"}}, INVALID_PARAMS),
        ("workspace/executeCommand", {"params": show_asm()}, INVALID_PARAMS),
        ("workspace/executeCommand", {"params": show_asm(7)}, INVALID_PARAMS),
        (7, {}, INVALID_REQUEST),
    ],
)
async def test_a_bad_request_gets_an_error(wire, method, rest, code):
    wire.open("test:open", MAIN)
    assert (await wire.request(method, **rest))["error"]["code"] == code


@pytest.mark.parametrize(("body", "code"), [(b"{oops", -32700), (b"\xff", -32700), (b"[]", INVALID_REQUEST)])
async def test_a_malformed_message_gets_an_error(wire, body, code):
    wire.write(body)
    assert (await wire.reply(None))["error"]["code"] == code


@pytest.mark.parametrize("text", ["", "\ud800\x00\r\r\n", "int main() { /* ", "}" * 50, "int f(" + "(" * 300])
async def test_any_text_and_any_position_get_an_answer(wire, text):
    wire.open("test:odd", text)
    for params in at("test:odd", 0, 1), at("test:odd", 99, 99), at("test:never-opened"):
        assert "result" in await wire.request("textDocument/hover", params=params)
    assert (await wire.request("sysy/view", params=view_of("test:odd")))["result"] is None


async def test_the_server_outlives_an_exception_in_a_feature(wire):
    wire.open("test:buggy", MAIN + "// break the hover")
    assert (await wire.request("textDocument/hover", params=at("test:buggy")))["error"]["code"] == INTERNAL
    wire.write(rewrite("test:buggy", 2, "// break the checker"))
    assert (await wire.request("textDocument/hover", params=at("test:buggy")))["result"] is None
    assert "on purpose" in wire.notifications("window/showMessage")[-1]["message"]
    wire.write(rewrite("test:buggy", 3, MAIN))
    hover = await wire.request("textDocument/hover", params=at("test:buggy"))
    assert hover["result"]["contents"]["kind"] == "plaintext"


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


async def test_requests_before_initialize_and_after_shutdown(new_wire):
    async with new_wire as wire:
        assert (await wire.request("textDocument/hover", params=at("test:a")))["error"]["code"] == -32002
        await wire.initialize()
        wire.open("test:a", MAIN)
        shown = await wire.request("workspace/executeCommand", params=show_asm({"uri": "test:a"}))
        wire.open("test:b", MAIN + "void hangs() {}")
        waiting = wire.ask("sysy/view", params=view_of("test:b"))
        assert (await wire.request("shutdown"))["result"] is None
        assert (await wire.reply(waiting))["error"]["code"] == CANCELLED
        assert (await wire.request("textDocument/hover", params=at("test:a")))["error"][
            "code"
        ] == INVALID_REQUEST
        wire.send(method="exit")
        assert await wire.exit_code() == 0
    assert not Path(shown["result"]["path"]).parent.parent.exists()


@pytest.mark.skipif(sys.platform != "linux", reason="needs /proc")
async def test_a_busy_worker_has_low_priority_and_does_not_outlive_a_killed_server(new_wire):
    def is_running(pid):
        try:
            return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] != "Z"
        except OSError:
            return False

    async with new_wire as wire:
        await wire.initialize()
        wire.open("test:a", MAIN + "void hangs() {}")
        await wire.until(lambda: "hangs" in wire.compiled())
        worker = int(wire.log.read_text().split()[-1])
        assert is_running(worker)
        assert os.getpriority(os.PRIO_PROCESS, worker) == min(os.nice(0) + 10, 19)
        wire.process.kill()
        await wire.until(lambda: not is_running(worker))
