"""The requests that wait for the session, whose one thread also runs the program."""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from queue import SimpleQueue
from typing import BinaryIO

from sysy_lsp.debugger.wire import Request, read_requests

_REPEAT_SECONDS = 0.02


class Inbox:
    def __init__(self, incoming: BinaryIO) -> None:
        self.is_ending = threading.Event()
        """The editor has gone, or has asked for the end. Long work should give up."""
        self._requests: SimpleQueue[Request | None] = SimpleQueue()
        self._arrived = threading.Event()
        self._interrupt: Callable[[], None] | None = None
        threading.Thread(target=self._listen, args=(incoming,), daemon=True).start()
        threading.Thread(target=self._remind, daemon=True).start()

    def is_empty(self) -> bool:
        return self._requests.empty()

    def take(self) -> Request | None:
        """Wait for the next request. None means that the editor has gone."""
        return self._requests.get()

    @contextmanager
    def interrupting(self, interrupt: Callable[[], None]) -> Iterator[None]:
        """Meanwhile, another thread calls `interrupt` for as long as a request waits."""
        self._interrupt = interrupt
        try:
            yield
        finally:
            self._interrupt = None

    def _listen(self, incoming: BinaryIO) -> None:
        for request in read_requests(incoming):
            if request.command in ("disconnect", "terminate"):
                self.is_ending.set()
            self._put(request)
        self.is_ending.set()
        self._put(None)

    def _put(self, request: Request | None) -> None:
        self._requests.put(request)
        self._arrived.set()

    def _remind(self) -> None:
        """An interrupt is lost if it comes just before a run begins, so it is repeated."""
        while self._arrived.wait():
            self._arrived.clear()
            while not self.is_empty():
                if interrupt := self._interrupt:
                    interrupt()
                time.sleep(_REPEAT_SECONDS)
