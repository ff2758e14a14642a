"""An installed `sysy-lsp` compiles, runs and serves, away from the checkout.

CI names, in SYSY_TESTS_PROGRAM, each one that it installs. Otherwise this environment's own is tried.
"""

import asyncio
import os
import subprocess
import sysconfig
from pathlib import Path

import pytest
from lsprotocol import types
from pytest_lsp import client_capabilities, make_test_lsp_client

from support.libraries import needs_unicorn

PROGRAM = os.environ.get("SYSY_TESTS_PROGRAM") or str(Path(sysconfig.get_path("scripts"), "sysy-lsp"))
DEADLINE = 60
SOURCE = """int main() {
    int unused;
    int n = getint();
    putint(n * 2 + 77);
    return 3;
}
"""


@pytest.fixture(autouse=True)
def elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("PYTHONPATH", raising=False)
    Path("a.sy").write_text(SOURCE)


def call(*words):
    done = subprocess.run([PROGRAM, *words], input="4\n", capture_output=True, text=True, timeout=DEADLINE)
    return done.returncode, done.stdout


def test_it_compiles():
    assert call("--compile", "a.sy", "-o", "a.s") == (0, "")
    assert "main:" in Path("a.s").read_text()


def test_it_has_the_runtime_library():
    assert call("--emit", "runtime", "-o", "runtime.c") == (0, "")
    assert "getint" in Path("runtime.c").read_text()


@needs_unicorn
def test_it_runs():
    code, printed = call("--run", "a.sy")
    assert (code, printed.strip()) == (3, "85")


async def test_it_serves():
    client, uri = make_test_lsp_client(), "untitled:a"
    document = types.TextDocumentIdentifier(uri)
    await client.start_io(PROGRAM, "--stdio")
    async with asyncio.timeout(DEADLINE):
        await client.initialize_session(types.InitializeParams(client_capabilities("visual-studio-code")))
        try:
            opened = types.TextDocumentItem(uri, "sysy", 1, SOURCE)
            client.text_document_did_open(types.DidOpenTextDocumentParams(opened))
            await client.wait_for_notification(types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)
            hover = await client.text_document_hover_async(types.HoverParams(document, types.Position(2, 8)))
            params = {"textDocument": {"uri": uri}, "stage": "asm"}
            view = await client.protocol.send_request_async("sysy/view", params)
        finally:
            await client.shutdown_session()
            await client.stop()
    assert [each.code for each in client.diagnostics[uri]] == ["unused-variable"]
    assert "next read on line 4" in hover.contents.value
    assert view.text == call("--compile", "a.sy", "-o", "-")[1]
