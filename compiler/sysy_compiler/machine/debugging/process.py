"""The process of a machine under a debugger. It has no stream but the channel to its parent.

The main thread only listens, so it hears of a pause, and sees the channel close, while the program runs.
The channel closes when the parent ends, however it ends.
"""

import os
import sys
import threading
from queue import SimpleQueue
from typing import Any

from sysy_compiler.machine.channel import Channel, Kind

_Requests = SimpleQueue[tuple[str, tuple[Any, ...]]]


def _answer(channel: Channel, requests: _Requests, paused: threading.Event) -> None:
    try:
        from sysy_compiler.machine.debugging.controller import Controller  # Here, so that a failure is heard.

        controller = Controller(lambda data: channel.send(Kind.OUTPUT, data), paused)
        while True:
            method, arguments = requests.get()
            channel.send(Kind.ANSWER, getattr(controller, method)(*arguments))
    except Exception as error:
        channel.give_up(error)


def main() -> None:
    channel = Channel(sys.stdin.buffer, os.fdopen(os.dup(1), "wb"))
    os.dup2(2, 1)  # Whatever else prints, even from C, stays out of the channel.
    requests, paused = _Requests(), threading.Event()
    threading.Thread(target=_answer, args=(channel, requests, paused), daemon=True).start()
    while message := channel.receive():
        match message:
            case Kind.REQUEST, request:
                paused.clear()
                requests.put(request)
            case Kind.STOP, _:
                paused.set()
    os._exit(0)


if __name__ == "__main__":
    main()
