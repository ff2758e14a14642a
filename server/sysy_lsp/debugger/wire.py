"""DAP's three kinds of message: requests, responses and events. They are framed as LSP's are."""

import json
import threading
from collections.abc import Iterator
from itertools import count
from typing import Any, BinaryIO, NamedTuple, TypeVar

from sysy_compiler.diagnostics.message import Message
from sysy_lsp.protocol.wire.transport import Writer, read_messages

Json = dict[str, Any]
T = TypeVar("T")

_KINDS: dict[type, Message] = {
    bool: Message("true or false"),
    int: Message("a whole number"),
    str: Message("a string"),
    list: Message("a list"),
    dict: Message("an object"),
}


class RequestError(Exception):
    """A request cannot be carried out. The session goes on."""

    def __init__(self, message: Message) -> None:
        super().__init__(message)
        self.message = message


class Arguments:
    """A JSON object from the client, whose members are checked as they are read."""

    def __init__(self, members: object) -> None:
        self._members = members if isinstance(members, dict) else {}

    def optional(self, name: str, kind: type[T]) -> T | None:
        value = self._members.get(name)
        if value is None or type(value) is kind:
            return value
        raise RequestError(Message("`{name}` must be {kind}", name=name, kind=_KINDS[kind]))

    def required(self, name: str, kind: type[T]) -> T:
        if (value := self.optional(name, kind)) is None:
            raise RequestError(Message("`{name}` is missing", name=name))
        return value

    def objects(self, name: str) -> list["Arguments"]:
        return [Arguments(each) for each in self.optional(name, list) or ()]

    def address(self, name: str) -> int:
        """The reference `name`, plus the member `offset`."""
        text = self.required(name, str)
        try:
            return int(text, 0) + (self.optional("offset", int) or 0)
        except ValueError:
            raise RequestError(Message("`{text}` is not an address", text=text)) from None


class Request(NamedTuple):
    number: int
    command: str
    arguments: Arguments


def read_requests(incoming: BinaryIO) -> Iterator[Request]:
    """DAP has no way to answer what is not a request, so that is passed over."""
    for message in read_messages(incoming):
        match message:
            case {"type": "request", "seq": int(number), "command": str(command), **others}:
                yield Request(number, command, Arguments(others.get("arguments")))


class Client:
    """The editor, as something to write to. Any thread may do so."""

    def __init__(self, outgoing: BinaryIO) -> None:
        # When the editor goes, its requests end too, and that ends the session.
        self._writer = Writer(outgoing, on_lost=lambda: None)
        self._numbers = count(1)
        self._lock = threading.Lock()

    def respond(self, request: Request, body: Json | None = None) -> None:
        self._send_response(request, success=True, body=body or {})

    def refuse(self, request: Request, reason: Message) -> None:
        self._send_response(request, success=False, message=str(reason), body={})

    def notify(self, event: str, **body: object) -> None:
        self._send(type="event", event=event, body=body)

    def say(self, text: Message | str, category: str = "console") -> None:
        """Put a line of our own in the debug console."""
        self.notify("output", category=category, output=f"{text}\n")

    def _send_response(self, request: Request, **members: object) -> None:
        self._send(type="response", request_seq=request.number, command=request.command, **members)

    def _send(self, **members: object) -> None:
        with self._lock:
            text = json.dumps({"seq": next(self._numbers), **members}, ensure_ascii=False)
            self._writer.write_message([text.encode(errors="replace")])  # Assembly may hold stray bytes.
