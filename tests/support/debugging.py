"""A client that drives the real `sysy-lsp --dap`, and checks each message against DAP's schema."""

import json
import subprocess
import sys
import threading
from functools import cache
from importlib.metadata import distribution
from itertools import count
from queue import SimpleQueue

from jsonschema import Draft4Validator

from sysy_lsp.protocol.wire.transport import read_messages

_SCHEMA = "debugpy/_vendored/pydevd/_pydevd_bundle/_debug_adapter/debugProtocol.json"
_PATIENCE = 60


class Refused(Exception):
    """The adapter answered a request with a failure."""


@cache
def _definitions():
    return json.loads(distribution("debugpy").locate_file(_SCHEMA).read_bytes())["definitions"]


@cache
def _validator(name):
    return Draft4Validator({"$ref": f"#/definitions/{name}", "definitions": _definitions()})


def check_message(message):
    """A name that the schema does not know is checked as a plain request, response or event."""
    kind, name = message["type"].capitalize(), message.get("command") or message["event"]
    name = "ErrorResponse" if message.get("success") is False else name[0].upper() + name[1:] + kind
    _validator(name if name in _definitions() else kind).validate(message)


class Debugger:
    def __init__(self):
        command = [sys.executable, "-m", "sysy_lsp.cli", "--dap"]
        self.process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self.events = []
        """All that have arrived."""
        self._seen = 0
        self._numbers = count(1)
        self._arrivals = SimpleQueue()
        threading.Thread(target=self._listen, daemon=True).start()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.stdin.close()
        try:
            assert self.process.wait(_PATIENCE) == 0
        finally:
            self.process.kill()

    def _listen(self):
        with self.process.stdout as stream:
            for message in read_messages(stream):
                self._arrivals.put(message)
        self._arrivals.put(None)

    def _receive(self):
        message = self._arrivals.get(timeout=_PATIENCE)
        assert message, "the adapter has ended"
        check_message(message)
        if message["type"] == "event":
            self.events.append(message)
        return message

    def ask(self, command, **arguments):
        """The body of the response."""
        request = {"seq": next(self._numbers), "type": "request", "command": command, "arguments": arguments}
        check_message(request)
        body = json.dumps(request).encode()
        self.process.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self.process.stdin.flush()
        while (response := self._receive())["type"] != "response":
            pass
        assert (response["request_seq"], response["command"]) == (request["seq"], command)
        if not response["success"]:
            raise Refused(response["message"])
        return response["body"]

    def wait_for(self, *names):
        """The body of the next event of one of these kinds."""
        while True:
            while self._seen == len(self.events):
                self._receive()
            event, self._seen = self.events[self._seen], self._seen + 1
            if event["event"] in names:
                return event["body"]

    def launch(self, program, **settings):
        self.path = str(program)
        self.ask("initialize", adapterID="sysy")
        self.ask("launch", program=self.path, **settings)
        self.wait_for("initialized")

    def break_at(self, *places):
        """Each place is a line, or a whole `SourceBreakpoint`."""
        wanted = [{"line": each} if isinstance(each, int) else each for each in places]
        return self.ask("setBreakpoints", source={"path": self.path}, breakpoints=wanted)["breakpoints"]

    def go(self, command="continue", **arguments):
        """The body of the `stopped` or `exited` event that follows."""
        self.ask(command, threadId=1, **arguments)
        return self.wait_for("stopped", "exited")

    def start(self):
        return self.go("configurationDone")

    def frames(self):
        return self.ask("stackTrace", threadId=1)["stackFrames"]

    def stack(self):
        """Each frame's function and line."""
        return [(frame["name"].partition("(")[0], frame["line"]) for frame in self.frames()]

    def line(self):
        return self.frames()[0]["line"]

    def evaluate(self, expression, depth=0, context="watch"):
        frame = self.frames()[depth]["id"]
        return self.ask("evaluate", expression=expression, frameId=frame, context=context)["result"]

    def output(self, category="stdout"):
        bodies = [event["body"] for event in self.events if event["event"] == "output"]
        return "".join(body["output"] for body in bodies if body["category"] == category)
