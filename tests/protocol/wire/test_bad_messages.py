"""The server says what is wrong with a message, and carries on."""

import json
import random

import pytest

from protocol.client import (
    INTERNAL,
    INVALID_PARAMS,
    INVALID_REQUEST,
    MAIN,
    NO_METHOD,
    NOT_JSON,
    at,
    show_asm,
    view_of,
)
from protocol.every_request import REQUESTS, parameters

pytestmark = pytest.mark.asyncio(loop_scope="session")

HOVER = "textDocument/hover"


def usual(method, uri, start=(0, 17), end=(0, 18)):
    ends = ({"line": line, "character": character} for line, character in (start, end))
    return parameters(method, uri, *ends, random.Random(1))


async def still_answers(wire):
    wire.open("test:sound", MAIN)
    return "int x" in (await wire.result(HOVER, at("test:sound")))["contents"]["value"]


@pytest.mark.parametrize(
    ("method", "rest", "code"),
    [
        ("sysy/view", {"params": view_of("test:never-opened")}, INVALID_PARAMS),
        ("sysy/view", {"params": view_of("test:open", "exe")}, INVALID_PARAMS),
        ("sysy/unknown", {}, NO_METHOD),
        ("sysy/unknown", {"result": 1}, NO_METHOD),
        ("initialize", {"params": {"capabilities": {}}}, INVALID_REQUEST),
        (HOVER, {"params": at("test:open", -1)}, INVALID_PARAMS),
        (HOVER, {"params": at("test:open", 2**70)}, INVALID_PARAMS),
        (HOVER, {"params": at("test:open", float("inf"))}, INVALID_PARAMS),
        (HOVER, {"params": at("test:open"), "jsonrpc": "1.0"}, INVALID_REQUEST),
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


@pytest.mark.parametrize(
    ("body", "code", "words"),
    [
        (b"", NOT_JSON, "not JSON"),
        (b"{oops", NOT_JSON, "not JSON"),
        (b"\xff", NOT_JSON, "not JSON"),
        ("{}".encode("utf-16-le"), NOT_JSON, "not JSON"),
        pytest.param(b"[" * 500_000, NOT_JSON, "nested", id="deep-lists"),
        pytest.param(b'{"]}":' * 500_000, NOT_JSON, "nested", id="deep-objects"),
        pytest.param(b'"' + b'\\"[' * 100_000, NOT_JSON, "not JSON", id="endless-string"),
        (b"null", INVALID_REQUEST, "must be an object"),
        (b'[{"jsonrpc": "2.0", "id": 1, "method": "shutdown"}]', INVALID_REQUEST, "no batches"),
        (b'{"jsonrpc": "2.0", "id": [], "method": "shutdown"}', INVALID_REQUEST, "an id must"),
    ],
)
async def test_a_malformed_body_gets_an_error(wire, body, code, words):
    wire.write(body)
    error = (await wire.reply(None))["error"]
    assert error["code"] == code and words in error["message"]
    assert await still_answers(wire)


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (b"Content-Type: text\r\n\r\n{}", "Content-Length"),
        (b"Content-Length: many\r\n\r\n{}", "Content-Length"),
        (b"Content-Length: -2\r\n\r\n{}", "Content-Length"),
        (b"Content-Length: 99999999999999\r\n\r\n{}", "Content-Length"),
        (b"\xff\x00\r\n\r\n", "Content-Length"),
        (b'Content-Length: 3\r\n\r\n{"id": 1}', "not JSON"),
        (b"Content-Length: 9\r\n\r\n{}Content-Length: 2\r\n\r\n{}", "not JSON"),
    ],
)
async def test_the_message_after_a_bad_header_is_read(wire, data, words):
    wire.process.stdin.write(data)
    assert await still_answers(wire)
    assert words in (await wire.reply(None))["error"]["message"]


async def test_stray_responses_and_bad_notifications_are_passed_over(wire):
    wire.open("test:busy", MAIN + "void slow() {}")
    waiting = wire.ask("sysy/view", params=view_of("test:busy"))
    for stray in waiting, "unknown", None, []:
        wire.send(id=stray, result=1)
        wire.send(id=stray, error={"code": 1, "message": "no"})
    wire.send(method="$/cancelRequest", params={"id": {}})
    wire.send(method="sysy/unknown")
    wire.send(method="textDocument/didChange", params={"textDocument": 3})
    wire.change("test:never-opened", 2, {"text": ""})
    wire.close("test:never-opened")
    assert "main:" in (await wire.reply(waiting))["result"]["text"]
    assert "invalid parameters for textDocument/didChange" in wire.said()
    assert "edit to test:never-opened, which is not open" in wire.said()


@pytest.mark.parametrize("method", REQUESTS)
async def test_parameters_of_the_wrong_type(wire, method):
    wire.open("test:open", MAIN)
    for rest in {}, {"params": None}, {"params": {}}, {"params": []}, {"params": 3}:
        assert (await wire.request(method, **rest))["error"]["code"] == INVALID_PARAMS
    good = usual(method, "test:open")
    for field in good:
        for wrong in None, 3, "text", [[]], {"uri": None}:
            reply = await wire.request(method, params=good | {field: wrong})
            assert reply.get("error", {}).get("code") != INTERNAL, (field, wrong, reply)


@pytest.mark.parametrize("method", REQUESTS)
async def test_unknown_documents_and_odd_places(wire, method):
    wire.open("test:open", MAIN)
    await wire.assembly_file("test:open")
    for uri in "test:never-opened", "", "file://[/a.s", "file:///%00.s", "sysy-view:/asm/f/a.s":
        reply = await wire.request(method, params=usual(method, uri))
        assert not reply["result"] if "result" in reply else "is not open" in reply["error"]["message"]
    beyond = await wire.request(method, params=usual(method, "test:open", (99, 99), (2**31 - 1, 0)))
    assert beyond.get("error", {}).get("code") != INTERNAL


@pytest.mark.parametrize("feature", ["rangeFormatting", "semanticTokens/range", "inlayHint"])
async def test_a_reversed_range_means_the_same(wire, feature):
    method, ends = f"textDocument/{feature}", [(0, 0), (3, 0)]
    wire.open("test:reversed", "int main() {\nfloat f=getint();\nreturn f;\n}\n")
    forward = await wire.result(method, usual(method, "test:reversed", *ends))
    assert forward and forward == await wire.result(method, usual(method, "test:reversed", *reversed(ends)))


@pytest.mark.parametrize("text", ["", "\ud800\x00\r\r\n", "int main() { /* ", "}" * 50, "int f(" + "(" * 300])
async def test_any_text_and_any_position_get_an_answer(wire, text):
    wire.open("test:odd", text)
    for params in at("test:odd", 0, 1), at("test:odd", 99, 99):
        assert "result" in await wire.request(HOVER, params=params)
    assert await wire.result("sysy/view", view_of("test:odd")) is None


async def test_half_a_surrogate_pair_anywhere(wire):
    uri, before = "test:\udc00.sy", wire.said()
    wire.open(uri, 'int main() { putf("\ud83d"); /* \udc00 */ int x = 1; return x; }')
    for method in REQUESTS:
        reply = await wire.request(method, params=usual(method, uri))
        assert reply.get("error", {}).get("code") != INTERNAL, reply
    wire.open(uri, MAIN.rstrip() + " // \ud83d")
    assert "main:" in (await wire.assembly_file(uri)).read_text(encoding="utf-8")
    assert wire.said().count("bug") == before.count("bug")


async def test_a_byte_that_is_not_utf8_is_one_column(wire):
    item = {"uri": "test:bytes", "languageId": "sysy", "version": 1, "text": "/* @@ */ " + MAIN}
    opening = {"jsonrpc": "2.0", "method": "textDocument/didOpen", "params": {"textDocument": item}}
    wire.write(json.dumps(opening).encode().replace(b"@", b"\xe9"))
    assert (await wire.result(HOVER, at("test:bytes", 0, 26)))["range"]["start"]["character"] == 26


@pytest.mark.parametrize("method", REQUESTS)
async def test_the_server_outlives_an_exception_in_any_feature(wire, method):
    error = (await wire.request(method, params=usual(method, "test:raises")))["error"]
    assert (error["code"], error["message"]) == (INTERNAL, f"RuntimeError: on purpose in {method}")
    assert (await wire.request(method, params=usual(method, "test:no-json")))["error"]["code"] == INTERNAL
    assert await still_answers(wire)


async def test_the_server_names_an_exception_that_no_request_waits_for(wire):
    wire.open("test:raises", MAIN)
    wire.change("test:raises", 2, {"text": ""})
    wire.close("test:raises")
    wire.send(method="workspace/didChangeConfiguration", params={"settings": "test:raises"})
    wire.open("test:unpublished", MAIN + "// break the diagnostics")
    wire.open("test:unchecked", "// break the checker")
    faults = "didOpen", "didChange\n", "didClose", "didChangeConf", "while publishing", "while checking"
    await wire.until(lambda: all(fault in wire.said() for fault in faults))
    assert await wire.result(HOVER, at("test:unchecked")) is None
    wire.change("test:unchecked", 2, {"text": MAIN})
    assert (await wire.result(HOVER, at("test:unchecked")))["contents"]["kind"] == "plaintext"
