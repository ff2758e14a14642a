"""Editors that drive a real server process. Every wait has a deadline."""

import asyncio
import itertools

import pytest
import pytest_asyncio
from lsprotocol import types
from pytest_lsp import client_capabilities, make_test_lsp_client

from protocol.client import CODECS, DEADLINE, SERVER, faulty_server, until

PROFILES = {"visual-studio-code": "utf-16", "neovim": "utf-8", "emacs": "utf-32"}
_numbers = itertools.count()


class Buffer:
    """An open document, whose lines end at LF."""

    def __init__(self, editor, uri, text):
        self.editor, self.uri, self.text, self.version = editor, uri, text, 1
        self.id = types.TextDocumentIdentifier(uri)

    def position(self, offset):
        codec, unit = CODECS[self.editor.encoding]
        before = self.text[:offset]
        return types.Position(before.count("\n"), len(before.rpartition("\n")[2].encode(codec)) // unit)

    def range(self, part):
        start = self.text.index(part)
        return types.Range(self.position(start), self.position(start + len(part)))

    def replace(self, old, new):
        change = types.TextDocumentContentChangePartial(self.range(old), new)
        self.text, self.version = self.text.replace(old, new, 1), self.version + 1
        document = types.VersionedTextDocumentIdentifier(version=self.version, uri=self.uri)
        self.editor.client.text_document_did_change(types.DidChangeTextDocumentParams(document, [change]))

    def close(self):
        self.editor.client.text_document_did_close(types.DidCloseTextDocumentParams(self.id))
        self.version = None

    async def diagnostics(self):
        await until(lambda: (self.uri, self.version) in self.editor.published)
        return list(self.editor.published[self.uri, self.version])

    async def errors(self):
        return [each for each in await self.diagnostics() if each.severity == types.DiagnosticSeverity.Error]

    async def hover(self, part):
        return await self.editor.request(
            "textDocument/hover", types.HoverParams(self.id, self.range(part).start)
        )

    async def view(self, stage="asm"):
        return await self.editor.request("sysy/view", {"textDocument": {"uri": self.uri}, "stage": stage})


class Editor:
    until = staticmethod(until)

    def __init__(self, profile):
        self.profile, self.encoding = profile, PROFILES[profile]
        self.published = {}
        self.client = make_test_lsp_client()
        self.client.protocol.fm.features[types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS] = self._record

    def _record(self, params):
        self.published[params.uri, params.version] = params.diagnostics

    def open(self, text, uri=None):
        uri = uri or f"file:///c%3A/my%20work/作业/{next(_numbers)}/a.sy"
        item = types.TextDocumentItem(uri, "sysy", 1, text)
        self.client.text_document_did_open(types.DidOpenTextDocumentParams(item))
        return Buffer(self, uri, text)

    async def request(self, method, params):
        return await asyncio.wait_for(self.client.protocol.send_request_async(method, params), DEADLINE)


@pytest_asyncio.fixture(scope="session", loop_scope="session", params=PROFILES)
async def editor(request):
    """One server for each client profile, each in another position encoding."""
    editor = Editor(request.param)
    capabilities = client_capabilities(request.param)
    capabilities.general = types.GeneralClientCapabilities(position_encodings=[editor.encoding])
    await editor.client.start_io(*SERVER)
    async with asyncio.timeout(DEADLINE):
        answer = await editor.client.initialize_session(types.InitializeParams(capabilities))
    editor.server_capabilities = answer.capabilities
    yield editor
    async with asyncio.timeout(DEADLINE):
        await editor.client.shutdown_session()
        await editor.client.stop()


@pytest_asyncio.fixture(scope="module", loop_scope="session")
async def wire(tmp_path_factory):
    """An initialized server whose workers misbehave on demand."""
    async with faulty_server(tmp_path_factory.mktemp("wire") / "log") as wire:
        literals = {"codeActionLiteralSupport": {"codeActionKind": {"valueSet": ["source"]}}}
        await wire.initialize(window={"workDoneProgress": True}, textDocument={"codeAction": literals})
        yield wire


@pytest.fixture
def new_wire(tmp_path):
    return faulty_server(tmp_path / "log")
