"""Editors that drive a real server process. Every wait has a deadline."""

import asyncio
import itertools
import json
import sys
from contextlib import asynccontextmanager
from pathlib import Path

import pytest
import pytest_asyncio
from lsprotocol import types
from pytest_lsp import client_capabilities, make_test_lsp_client

DEADLINE = 60
SERVER = [sys.executable, "-m", "sysy_lsp.cli", "--stdio"]
PROFILES = {"visual-studio-code": "utf-16", "neovim": "utf-8", "emacs": "utf-32"}
CODECS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}
_numbers = itertools.count()


async def until(condition):
    async with asyncio.timeout(DEADLINE):
        while not (found := condition()):
            await asyncio.sleep(0.005)
    return found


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


class Wire:
    """A client that can say what no well-made one would."""

    until = staticmethod(until)

    def __init__(self, process, log):
        self.process, self.log, self.received = process, log, []

    async def listen(self):
        while line := await self.process.stdout.readline():
            length = int(line.removeprefix(b"Content-Length:"))
            while (await self.process.stdout.readline()).strip():
                pass
            self.received.append(json.loads(await self.process.stdout.readexactly(length)))
            if "method" in self.received[-1] and "id" in self.received[-1]:
                self.send(id=self.received[-1]["id"], result=None)

    def write(self, *bodies):
        self.process.stdin.write(b"".join(b"Content-Length: %d\r\n\r\n%s" % (len(b), b) for b in bodies))

    def send(self, **message):
        self.write(json.dumps({"jsonrpc": "2.0", **message}).encode())

    def open(self, uri, text):
        item = {"uri": uri, "languageId": "sysy", "version": 1, "text": text}
        self.send(method="textDocument/didOpen", params={"textDocument": item})

    def ask(self, method, **rest):
        self.send(id=(number := next(_numbers)), method=method, **rest)
        return number

    async def reply(self, number):
        found = await until(lambda: [m for m in self.received if "method" not in m and m["id"] == number])
        self.received.remove(found[0])
        return found[0]

    async def request(self, method, **rest):
        return await self.reply(self.ask(method, **rest))

    async def initialize(self, **capabilities):
        await self.request("initialize", params={"processId": None, "capabilities": capabilities})
        self.send(method="initialized", params={})

    def notifications(self, method):
        return [message["params"] for message in self.received if message.get("method") == method]

    def compiled(self):
        """The name of each function that a worker has begun."""
        return self.log.read_text().split()[::2]

    async def exit_code(self):
        return await asyncio.wait_for(self.process.wait(), DEADLINE)


@asynccontextmanager
async def _faulty_server(log):
    log.touch()
    script, pipe = Path(__file__).with_name("faulty_server.py"), asyncio.subprocess.PIPE
    process = await asyncio.create_subprocess_exec(sys.executable, script, log, stdin=pipe, stdout=pipe)
    wire = Wire(process, log)
    listener = asyncio.create_task(wire.listen())
    try:
        yield wire
    finally:
        process.stdin.close()
        await wire.exit_code()
        await listener


@pytest_asyncio.fixture(scope="module", loop_scope="session")
async def wire(tmp_path_factory):
    """An initialized server whose workers misbehave on demand."""
    async with _faulty_server(tmp_path_factory.mktemp("wire") / "log") as wire:
        literals = {"codeActionLiteralSupport": {"codeActionKind": {"valueSet": ["source"]}}}
        await wire.initialize(window={"workDoneProgress": True}, textDocument={"codeAction": literals})
        yield wire


@pytest.fixture
def new_wire(tmp_path):
    return _faulty_server(tmp_path / "log")
