"""The machine's process. It runs one program, and has no stream but the channel to its parent.

The main thread only listens, so it sees the channel close while the program runs. The channel closes when
the parent ends, however it ends.
"""

import gc
import os
import sys
import threading
import time
from typing import NoReturn

from sysy_compiler.machine.channel import Channel, Kind, MachineError, Program
from sysy_compiler.machine.findings import Finding

_DELIVERY_SECONDS = 0.05


class _Run:
    def __init__(self, channel: Channel) -> None:
        # Imported here, so that the parent hears of a failure.
        from sysy_compiler.machine.emulator.execution import Emulator
        from sysy_compiler.machine.emulator.memory import Memory
        from sysy_compiler.machine.runtime.services import Services

        memory = Memory()
        self._channel = channel
        self._services = Services(memory, channel)
        self._emulator = Emulator(memory)

    def listen(self) -> None:
        while message := self._channel.receive():
            match message:
                case Kind.PROGRAM, program:
                    threading.Thread(target=self._execute, args=(program,), daemon=True).start()
                case Kind.INPUT, data:
                    self._services.input.arrivals.put(data)
                case Kind.STOP, _:
                    self._end(None, None)

    def _execute(self, program: Program) -> None:
        try:
            if rejection := self._emulator.load(program):
                self._end(None, rejection)
            if program.stop_at is not None:
                self._services.output.stop_at(program.stop_at)
            gc.freeze()
            gc.enable()
            self._channel.send(Kind.STARTED)
            threading.Thread(target=self._keep_delivering, daemon=True).start()
            self._end(*self._emulator.run(self._services.serve))
        except Exception as error:
            _give_up(self._channel, error)

    def _keep_delivering(self) -> None:
        while True:
            time.sleep(_DELIVERY_SECONDS)
            self._services.output.deliver()

    def _end(self, code: int | None, finding: Finding | None) -> NoReturn:
        with self._services.output.lock:
            self._services.output.deliver()
            self._channel.send(Kind.ERRORS, self._services.timer_report().encode())
            self._channel.send(Kind.ENDED, (code, finding, self._emulator.counts()))
            os._exit(0)


def _give_up(channel: Channel, error: Exception) -> NoReturn:
    reason = str(error) if isinstance(error, MachineError) else f"{type(error).__name__}: {error}"
    channel.send(Kind.BROKEN, reason)
    os._exit(70)


def main() -> None:
    gc.disable()  # loading makes little garbage
    channel = Channel(sys.stdin.buffer, os.fdopen(os.dup(1), "wb"))
    os.dup2(2, 1)  # whatever else prints, even from C, stays out of the channel
    try:
        _Run(channel).listen()
    except Exception as error:
        _give_up(channel, error)
    os._exit(0)


if __name__ == "__main__":
    main()
