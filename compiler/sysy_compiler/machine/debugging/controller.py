"""Carry out a debugger's requests, in the machine's process. `Debuggee` describes each of them."""

import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from itertools import islice

from sysy_compiler.diagnostics.message import Message
from sysy_compiler.machine.assembler.errors import AssemblyError
from sysy_compiler.machine.channel import Program, Watch
from sysy_compiler.machine.debugging.call_stack import CallStack
from sysy_compiler.machine.debugging.history import History
from sysy_compiler.machine.debugging.loading import DebugLoaded, memory_for
from sysy_compiler.machine.debugging.processor import Event, Processor
from sysy_compiler.machine.debugging.records import Code, Frame, Goal, Reason, Stop
from sysy_compiler.machine.debugging.tape import Tape
from sysy_compiler.machine.emulator.memory import Trap
from sysy_compiler.machine.findings import Rejection
from sysy_compiler.target.machines import Target
from sysy_compiler.target.registers import COUNT, RA

_FIRST_WINDOW = 1 << 10
_EVENTS_AT_ONCE = 128
"""Past so many events, it is quicker to halve a window than to stop at each."""


class _Paused(Exception):
    pass


class Controller:
    def __init__(self, deliver: Callable[[bytes], None], paused: threading.Event) -> None:
        self._deliver, self._paused = deliver, paused

    def load(self, assembly: str, target: Target) -> Code | Rejection:
        memory = memory_for(target)
        self._tape = Tape(memory, self._deliver)
        try:
            loaded = self._loaded = DebugLoaded(Program(assembly, False, target, Watch.OFF), memory)
        except AssemblyError as error:
            return Rejection(error.message, error.line)
        self._processor = Processor(loaded, self._tape)
        if self._processor.run(0, 0):
            return Rejection(Message("there is no instruction at the label `main`"), None)
        self._history, self._call_stack = History(self._processor), CallStack(loaded)
        return Code(loaded.image, loaded.flow.functions)

    def give_input(self, data: bytes, is_last: bool) -> None:
        self._tape.give_input(data, is_last)

    # Forward.

    def run(self, goal: Goal) -> Stop:
        self._processor.aim(goal)
        return self._forward(sys.maxsize, self._processor.moment)

    def step(self, count: int, watches: tuple[range, ...]) -> Stop:
        self._processor.aim(Goal(watches=watches))
        return self._forward(self._processor.moment + count)

    def go_to(self, moment: int) -> Stop:
        if moment >= self._processor.moment:
            return self.step(moment - self._processor.moment, ())
        self._history.go_back(max(moment, 0))
        return self._stop(Reason.STEP if moment >= 0 else Reason.START)

    def go_to_execution(self, address: int, execution: int) -> Stop:
        self._history.go_back(0)
        self._processor.aim(Goal(), (address, execution))
        return self._forward(sys.maxsize)

    def _forward(self, limit: int, ignored: int | None = None) -> Stop:
        """Breakpoints at the moment `ignored` do not count."""
        processor = self._processor
        while processor.moment < limit:
            event = self._history.advance(limit)
            self._tape.services.output.deliver()
            if event and event.reason is Reason.WATCH:
                event = self._finish_instruction(event)
            elif event and event.moment == ignored and not event.is_final:
                continue
            if event:
                if event.is_final:
                    self._history.go_back(event.moment)
                return self._stop_at(event)
            if self._paused.is_set():
                return self._stop(Reason.PAUSE)
        return self._stop(Reason.STEP)

    def _finish_instruction(self, write: Event) -> Event:
        """The instruction may write more, or turn out to be one that cannot be finished."""
        while event := self._history.advance(write.moment + 1):
            if event.is_final:
                return event
        return write

    # Backward.

    def step_back(self, count: int) -> Stop:
        return self.go_to(self._processor.moment - count)

    def run_back(self, goal: Goal) -> Stop:
        """Search windows of time that double, so that the cost depends on how far back the answer is."""
        end, width = self._processor.moment, _FIRST_WINDOW
        try:
            while end > 0:
                start = max(end - width, 0)
                if event := self._last_event(goal, start, end):
                    self._history.go_back(event.moment)
                    return self._stop_at(event)
                end, width = start, 2 * width
        except _Paused:
            self._history.go_back(end)
            return self._stop(Reason.PAUSE)
        self._history.go_back(0)
        return self._stop(Reason.START)

    def _last_event(self, goal: Goal, start: int, end: int) -> Event | None:
        """Of those from the moment `start` to just before `end`."""
        self._history.go_back(start)
        self._processor.aim(goal)
        last, count = None, 0
        while (event := self._history.advance(end)) or self._processor.moment < end:
            if self._paused.is_set():
                raise _Paused
            if event:
                last, count = event, count + 1
                if count >= _EVENTS_AT_ONCE:
                    return self._last_event_by_halves(goal, event.moment + 1, end) or event
        return last

    def _last_event_by_halves(self, goal: Goal, start: int, end: int) -> Event | None:
        middle = (start + end) // 2
        return self._last_event(goal, middle, end) or self._last_event(goal, start, middle)

    # The present.

    def where(self) -> Stop:
        return self._stop(Reason.STEP)

    def registers(self) -> tuple[int, ...]:
        values = list(map(self._processor.register, range(COUNT)))
        values[RA] = self.as_return_address(values[RA]) or values[RA]
        return tuple(values)

    def as_return_address(self, word: int) -> int | None:
        return self._loaded.instrumented.returns.get(word)

    def read(self, address: int, size: int) -> bytes:
        data = b""
        with suppress(Trap):
            while len(data) < size:
                data += self._loaded.memory.view(address + len(data), 1)[: size - len(data)]
        return data

    def frames(self, count: int) -> list[Frame]:
        registers = dict(enumerate(self.registers()))
        return list(islice(self._call_stack.frames(self._processor.address, registers), count))

    def _stop(self, reason: Reason) -> Stop:
        self._tape.services.output.deliver()
        return Stop(reason, self._processor.moment, self._processor.address, self._loaded.depth)

    def _stop_at(self, event: Event) -> Stop:
        stop = self._stop(event.reason)
        return stop._replace(watch=event.watch, fault=event.fault, report=event.report, code=event.code)
