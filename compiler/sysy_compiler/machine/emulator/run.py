"""One run, as the machine's process sees it: take a program from the parent, run it, and report its end."""

import gc
import os
import threading
import time
from typing import NoReturn

from sysy_compiler.machine.assembler.errors import AssemblyError
from sysy_compiler.machine.channel import Channel, Kind, Program
from sysy_compiler.machine.emulator.execution import Emulator, prepare
from sysy_compiler.machine.emulator.loading import Loaded
from sysy_compiler.machine.emulator.memory import Memory
from sysy_compiler.machine.findings import Finding, Rejection
from sysy_compiler.machine.runtime.services import Services

_DELIVERY_SECONDS = 0.05


class Run:
    def __init__(self, channel: Channel) -> None:
        prepare()
        self._channel = channel
        self._services: Services
        self._loaded: Loaded | None = None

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
            memory = Memory(program.target)
            self._services = Services(memory, self._channel)
            self._loaded = Loaded(program, memory)
            emulator = Emulator(self._loaded)
            if program.stop_at is not None:
                self._services.output.stop_at(program.stop_at)
            gc.freeze()
            gc.enable()
            self._channel.send(Kind.STARTED, self._loaded.functions())
            threading.Thread(target=self._keep_delivering, daemon=True).start()
            self._end(*emulator.run(self._services.serve))
        except AssemblyError as error:
            self._end(None, Rejection(error.message, error.line))
        except Exception as error:
            self._channel.give_up(error)

    def _keep_delivering(self) -> None:
        while True:
            time.sleep(_DELIVERY_SECONDS)
            self._services.output.deliver()

    def _end(self, code: int | None, finding: Finding | None) -> NoReturn:
        with self._services.output.lock:
            self._services.output.deliver()
            self._channel.send(Kind.ERRORS, self._services.timer_report().encode())
            self._channel.send(Kind.ENDED, (code, finding, self._loaded.counts() if self._loaded else {}))
            os._exit(0)
