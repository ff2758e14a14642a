"""A client of a real server process that can say what no well-made one would. Every wait has a deadline."""

import asyncio
import itertools
import json
import os
import sys
import tempfile
from collections import defaultdict
from contextlib import asynccontextmanager, suppress
from pathlib import Path

DEADLINE = 60
SERVER = [sys.executable, "-m", "sysy_lsp.cli", "--stdio"]
CODECS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}
MAIN = "int main() { int x = getint(); return x; }\n"
NOT_JSON, INVALID_REQUEST, NO_METHOD, INVALID_PARAMS, INTERNAL = -32700, -32600, -32601, -32602, -32603
CANCELLED, REFUSED = -32800, -32803
_numbers = itertools.count()


async def until(condition):
    async with asyncio.timeout(DEADLINE):
        while not (found := condition()):
            await asyncio.sleep(0.005)
    return found


def at(uri, line=0, character=17):
    """By default, at the `x` that `MAIN` declares."""
    return {"textDocument": {"uri": uri}, "position": {"line": line, "character": character}}


def view_of(uri, stage="asm"):
    return {"textDocument": {"uri": uri}, "stage": stage}


def show_asm(*arguments):
    return {"command": "sysy.showAsm", "arguments": list(arguments)}


class Wire:
    until = staticmethod(until)

    def __init__(self, process, errors):
        self.process, self.errors, self.log = process, errors, None
        self.received = []
        """The server's notifications and requests."""
        self.answers = {}
        """By method, the `result` or `error` for the server's requests, where it is not a null result."""
        self._replies = defaultdict(asyncio.Queue)

    async def listen(self):
        while line := await self.process.stdout.readline():
            length = int(line.removeprefix(b"Content-Length:"))
            while (await self.process.stdout.readline()).strip():
                pass
            message = json.loads(await self.process.stdout.readexactly(length))
            if "method" not in message:
                self._replies[message["id"]].put_nowait(message)
                continue
            self.received.append(message)
            if "id" in message:
                self.send(id=message["id"], **self.answers.get(message["method"], {"result": None}))

    def write(self, *bodies):
        self.process.stdin.write(b"".join(b"Content-Length: %d\r\n\r\n%s" % (len(b), b) for b in bodies))

    def send(self, **message):
        self.write(json.dumps({"jsonrpc": "2.0", **message}).encode())

    def open(self, uri, text, language="sysy"):
        item = {"uri": uri, "languageId": language, "version": 1, "text": text}
        self.send(method="textDocument/didOpen", params={"textDocument": item})

    def change(self, uri, version, *changes):
        params = {"textDocument": {"uri": uri, "version": version}, "contentChanges": changes}
        self.send(method="textDocument/didChange", params=params)

    def close(self, uri):
        self.send(method="textDocument/didClose", params={"textDocument": {"uri": uri}})

    def ask(self, method, **rest):
        self.send(id=(number := next(_numbers)), method=method, **rest)
        return number

    def has_reply(self, number):
        return number in self._replies and not self._replies[number].empty()

    async def reply(self, number):
        found = await asyncio.wait_for(self._replies[number].get(), DEADLINE)
        if not self.has_reply(number):
            del self._replies[number]
        return found

    async def request(self, method, **rest):
        return await self.reply(self.ask(method, **rest))

    async def result(self, method, params):
        reply = await self.request(method, params=params)
        assert "result" in reply, reply
        return reply["result"]

    async def assembly_file(self, uri):
        return Path((await self.result("workspace/executeCommand", show_asm({"uri": uri})))["path"])

    async def initialize(self, process=None, **capabilities):
        await self.result("initialize", {"processId": process, "capabilities": capabilities})
        self.send(method="initialized", params={})

    def notifications(self, method):
        return [message["params"] for message in self.received if message.get("method") == method]

    def said(self):
        """All that the server has shown or logged."""
        shown = self.notifications("window/showMessage") + self.notifications("window/logMessage")
        return "\n".join(each["message"] for each in shown)

    async def diagnostics(self, uri, version=1):
        def published():
            every = self.notifications("textDocument/publishDiagnostics")
            return [each for each in every if (each["uri"], each.get("version")) == (uri, version)]

        return (await until(published))[-1]["diagnostics"]

    def compiled(self):
        """The name of each function that a faulty server's worker has begun."""
        return self.log.read_text().split()[::2]

    async def exit_code(self):
        return await asyncio.wait_for(self.process.wait(), DEADLINE)


@asynccontextmanager
async def started(command=SERVER, temporary=None):
    """The server's temporary files go in `temporary`, if that is given."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        errors, pipe = Path(scratch, "errors"), asyncio.subprocess.PIPE
        environment = os.environ | {"TMPDIR": str(temporary or scratch)}
        with errors.open("wb") as stderr:
            process = await asyncio.create_subprocess_exec(
                *command, stdin=pipe, stdout=pipe, stderr=stderr, env=environment
            )
        wire = Wire(process, errors)
        wire.listener = asyncio.create_task(wire.listen())
        try:
            yield wire
        finally:
            process.stdin.close()
            try:
                await wire.exit_code()
            except TimeoutError:
                process.kill()
                raise
            with suppress(asyncio.CancelledError):
                await wire.listener


@asynccontextmanager
async def faulty_server(log, temporary=None):
    """A server that misbehaves on demand. Its workers note their work in `log`."""
    log.touch()
    async with started(
        [sys.executable, Path(__file__).with_name("faulty_server.py"), log], temporary
    ) as wire:
        wire.log = log
        yield wire
