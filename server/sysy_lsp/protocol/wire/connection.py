"""pygls' protocol, made to answer every request and to leave documents and commands to us."""

import asyncio
import json
from collections.abc import Callable
from typing import Any

from lsprotocol import types
from pygls.exceptions import (
    JsonRpcException,
    JsonRpcInternalError,
    JsonRpcInvalidParams,
    JsonRpcInvalidRequest,
    JsonRpcMethodNotFound,
    JsonRpcParseError,
)
from pygls.protocol import LanguageServerProtocol

from sysy_compiler.diagnostics.message import Message
from sysy_lsp.protocol.wire.messages import REQUEST_TYPES, Encoded
from sysy_lsp.protocol.wire.transport import Unreadable, Writer

_OURS = (
    types.TEXT_DOCUMENT_DID_OPEN,  # pygls' copy of the text splits lines at a form feed
    types.TEXT_DOCUMENT_DID_CHANGE,
    types.TEXT_DOCUMENT_DID_CLOSE,
    types.WORKSPACE_EXECUTE_COMMAND,  # its commands run on when cancelled
    types.EXIT,
)


class Connection(LanguageServerProtocol):
    writer: Writer

    def _register_builtin_features(self) -> None:
        super()._register_builtin_features()  # type: ignore[no-untyped-call]
        for method in _OURS:
            del self.fm.builtin_features[method]

    @property
    def exit_code(self) -> int:
        return 0 if self._shutdown else 1

    def get_message_type(self, method: str) -> type[Any] | None:
        return REQUEST_TYPES.get(method) or super().get_message_type(method)

    async def receive(self, data: object, log: Callable[[Message], None]) -> None:
        if isinstance(data, Unreadable):
            self._refuse(None, JsonRpcParseError(data.reason))
            return
        if not isinstance(data, dict):
            self._refuse(None, JsonRpcInvalidRequest("a message must be an object; LSP has no batches"))
            return
        is_request = "id" in data and ("method" in data or not data.keys() & {"result", "error"})
        try:
            if is_request or "method" in data:
                self._admit(data)
                data.pop("error", None)  # or pygls would take it for a response
            elif not isinstance(data.get("id"), str) or data["id"] not in self._result_types:
                return  # it answers no request of ours, or one that we have given up
            self.handle_message(self._structure(data))
        except Exception as raised:
            error = raised if isinstance(raised, JsonRpcException) else JsonRpcInternalError(repr(raised))
            if is_request:
                self._refuse(data["id"], error)
            elif not isinstance(error, JsonRpcMethodNotFound):
                log(Message("ignored a message: {why}", why=error.message))
        if is_request:
            # An async handler starts now, so it sees the text that it was asked about.
            await asyncio.sleep(0)

    def _admit(self, data: dict[str, Any]) -> None:
        method = data.get("method")
        if data.get("jsonrpc") != self.VERSION or not isinstance(method, str):
            raise JsonRpcInvalidRequest('a message needs "jsonrpc": "2.0" and a method')
        if not isinstance(data.get("id", 0), int | str):
            raise JsonRpcInvalidRequest("an id must be an integer or a string")
        if method == types.EXIT:
            return
        if self._shutdown:
            raise JsonRpcInvalidRequest("the server has been shut down")
        if self._workspace is None and method != types.INITIALIZE:
            raise JsonRpcException("the server is not initialized", types.ErrorCodes.ServerNotInitialized)
        if self._workspace is not None and method == types.INITIALIZE:
            raise JsonRpcInvalidRequest("the server is initialized already")
        if method != types.CANCEL_REQUEST:
            self._get_handler(method)
        if hasattr(self.get_message_type(method), "id") != ("id" in data):
            raise JsonRpcInvalidRequest(f"{method} is not a {'request' if 'id' in data else 'notification'}")

    def _structure(self, data: dict[str, Any]) -> Any:
        method = data.get("method")
        if method in (types.SHUTDOWN, types.EXIT):  # some clients send {} for no parameters
            data.pop("params", None)
        try:
            return self.structure_message({**data, "jsonrpc": self.VERSION})
        except JsonRpcException:
            if method is None:  # whoever waits for this response must hear of it
                failure = JsonRpcInvalidParams("the editor's response is malformed").to_response_error()
                return types.ResponseErrorMessage(id=data["id"], error=failure)
            raise JsonRpcInvalidParams(f"missing or invalid parameters for {method}") from None

    def _send_response(
        self, msg_id: int | str, result: Any = None, error: types.ResponseError | None = None
    ) -> None:
        """A result that cannot be encoded raises, and so becomes an error response."""
        if error is not None:
            super()._send_response(msg_id, None, error)
            return
        if not isinstance(result, Encoded):
            result = Encoded([json.dumps(result, default=self._serialize_message).encode()])
        opening = f'{{"jsonrpc":"{self.VERSION}","id":{json.dumps(msg_id)},"result":'
        self.writer.write_message([opening.encode(), *result.parts, b"}"])

    def _refuse(self, request_id: object, error: JsonRpcException) -> None:
        known = request_id if isinstance(request_id, int | str) else None
        # lsprotocol's own type would leave out a null id, which JSON-RPC requires.
        self._send_data({"jsonrpc": self.VERSION, "id": known, "error": error.to_response_error()})
