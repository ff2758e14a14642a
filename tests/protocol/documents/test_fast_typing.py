"""Requests that an edit overtakes are answered for the text that they were asked of."""

import asyncio
import gc
import json
import weakref

import pytest

from protocol.client import at, started
from sysy_compiler.diagnostics.lines import LineIndex
from sysy_lsp.protocol.documents.document import Document
from sysy_lsp.protocol.documents.pacer import Pacer

pytestmark = pytest.mark.asyncio(loop_scope="session")

URI = "test:typed"
WHOLE = {"start": {"line": 0, "character": 0}, "end": {"line": 9, "character": 0}}
REQUESTS = {
    "textDocument/completion": at(URI, 0, 39),
    "textDocument/signatureHelp": at(URI, 0, 28),
    "textDocument/hover": at(URI),
    "textDocument/definition": at(URI, 0, 39),
    "textDocument/references": at(URI) | {"context": {"includeDeclaration": True}},
    "textDocument/rename": at(URI) | {"newName": "y"},
    "textDocument/documentSymbol": at(URI),
    "textDocument/formatting": at(URI) | {"options": {"tabSize": 4, "insertSpaces": True}},
    "textDocument/codeAction": at(URI) | {"range": WHOLE, "context": {"diagnostics": []}},
    "sysy/graph": at(URI) | {"kind": "cfg"},
    "sysy/liveLines": at(URI),
}


def long_main(name, mark=0):
    """Long enough to be analysed in a thread, so that the messages behind it are read meanwhile."""
    body = f"int {name} = getint(); return {name}; /* {mark} {'.' * 30_000} */"
    return f"int main() {{ {body} }}\nint f() {{ return mian(); }}\n"


def change(version, text):
    document = {"uri": URI, "version": version}
    params = {"textDocument": document, "contentChanges": [{"text": text}]}
    return {"method": "textDocument/didChange", "params": params}


async def test_an_overtaken_request_gets_the_answer_that_it_would_have_got_alone():
    literals = {"codeActionLiteralSupport": {"codeActionKind": {"valueSet": []}}}
    async with started() as wire:
        edits = {"workspaceEdit": {"documentChanges": True}}
        await wire.initialize(textDocument={"codeAction": literals}, workspace=edits)
        wire.open(URI, long_main("a"))
        asked = [{"id": method, "method": method, "params": params} for method, params in REQUESTS.items()]
        burst = [change(2, long_main("b")), change(3, long_main("x")), *asked, change(4, "\n\nint z;")]
        wire.write(*(json.dumps({"jsonrpc": "2.0", **each}).encode() for each in burst))
        overtaken = {method: (await wire.reply(method))["result"] for method in REQUESTS}
        await wire.diagnostics(URI, 4)
        wire.close(URI)
        wire.open(URI, "")
        wire.send(**change(3, long_main("x")))
        await wire.diagnostics(URI, 3)
        assert overtaken == {method: await wire.result(method, params) for method, params in REQUESTS.items()}
        assert all(overtaken.values())
        assert "x" in [item["label"] for item in overtaken["textDocument/completion"]["items"]]


async def ask_of_each(document, count, read):
    tasks = []
    for version in range(count):
        document.update(version, LineIndex(long_main("x", version)))
        tasks.append(asyncio.create_task(read()))
        await asyncio.sleep(0)
    return tasks


async def test_a_version_whose_request_was_cancelled_is_skipped():
    document = Document(URI, Pacer(), lambda *_: None)
    tasks = await ask_of_each(document, 6, document.snapshot)
    for task in tasks[:-1]:
        task.cancel()
    assert (await asyncio.wait_for(tasks[-1], 60)).program.text == long_main("x", 5)
    assert document._history.analyser.parser.parsed_count == 3  # `f`, and the first and last `main`


async def test_closing_answers_the_requests_that_wait():
    document = Document(URI, Pacer(), lambda *_: None)
    tasks = await ask_of_each(document, 2, document.snapshot)
    document.close()
    assert await asyncio.wait_for(asyncio.gather(*tasks), 60) == [None, None]


async def test_slow_replies_to_a_fast_typist_keep_few_trees_alive():
    pacer, trees, counts = Pacer(), weakref.WeakSet(), []
    document = Document(URI, pacer, lambda *_: None)

    async def read():
        snapshot = await document.snapshot()
        trees.add(snapshot.program.items[0].checked.parsed)
        counts.append(len(trees))
        await pacer.background(None for _ in range(200_000))

    gc.disable()
    try:
        await asyncio.wait_for(asyncio.gather(*await ask_of_each(document, 12, read)), 60)
    finally:
        gc.enable()
    assert len(counts) == 12 and max(counts) <= 3
