"""The half of the runtime library that runs in the host: all that a program can ask of it."""

import re
import time
from collections import Counter
from collections.abc import Iterator
from itertools import count

from sysy_compiler.diagnostics.message import Message
from sysy_compiler.machine.channel import Kind, Sender
from sysy_compiler.machine.emulator.memory import DATA, Memory, Trap
from sysy_compiler.machine.findings import Fault
from sysy_compiler.machine.runtime.c_numbers import format_hex_float, printf
from sysy_compiler.machine.runtime.library import (
    ARGUMENTS,
    LIBRARY_BYTES,
    LONG_OPERATIONS,
    MOST_CALLS,
    RESULT,
    SERVICE,
    STACK_POINTER,
    VALUES,
    Service,
)
from sysy_compiler.machine.runtime.streams import Input, Output
from sysy_compiler.target.immediates import signed

_STRING = re.compile(rb"[^\0]*")
_REPORTED_CALLS = 12
_FLOATS_AT_ONCE = 1 << 14


class Services:
    def __init__(self, memory: Memory, channel: Sender) -> None:
        shared = memory.add(memory.layout.library, LIBRARY_BYTES, DATA)
        self.output = Output(shared, channel)
        self.input = Input(shared, channel, self.output)
        self._memory = memory
        self._channel = channel
        self._words = memoryview(shared).cast("Q")
        self._ints = memoryview(shared).cast("i")
        self._floats = memoryview(shared).cast("f")
        self._timer = 0, time.perf_counter_ns()
        self._timers: Counter[tuple[int, int]] = Counter()

    def serve(self) -> int | None:
        """Do what the trap asks. The result is the exit code, if the program has ended."""
        first, second = self._ints[2 * ARGUMENTS], self._words[ARGUMENTS + 1]
        service, self._words[SERVICE] = self._words[SERVICE], 0
        match service:
            case Service.GETFLOAT:
                self._words[RESULT] = int.from_bytes(self.input.read_floats(1), "little")
            case Service.PUTFLOAT:
                self.output.write(format_hex_float(self._floats[2 * ARGUMENTS]))
            case Service.PUTF:
                text = _STRING.match(self._memory.view(self._words[ARGUMENTS], 1))
                assert text
                self.output.write(
                    printf(bytes(text[0]), self._variadic_arguments(), self._memory.target.bits)
                )
            case Service.REFILL:
                self.input.refill()
            case Service.FLUSH:
                self.output.flush()
            case Service.GETFLOATS:
                if first > 0:
                    array = self._memory.array(second, 4 * first, is_store=True)
                    array[:] = self.input.read_floats(first)
            case Service.PUTFARRAY:
                self._put_floats(first, second)
            case Service.STARTTIME:
                self._timer = first, time.perf_counter_ns()
            case Service.STOPTIME:
                line, start = self._timer
                self._timers[line, first] += time.perf_counter_ns() - start
            case Service.REPORT:
                self._report(*self._ints[2 * ARGUMENTS : 2 * ARGUMENTS + 6 : 2])
                return 0
            case Service.LONG:
                a0, a1, a2, a3, index = self._words[ARGUMENTS : ARGUMENTS + 5]
                result = _long_operation(LONG_OPERATIONS[index], a1 << 32 | a0, a3 << 32 | a2)
                self._words[RESULT] = result % (1 << 64)
            case Service.EXIT:
                return first & 255
            case _:
                raise Trap(Fault(Message("the program made a system call, and this machine has none")))
        return None

    def _report(self, check: int, site: int, depth: int) -> None:
        size = 4 * (VALUES + (depth if depth <= MOST_CALLS else 0))
        record = self._memory.view(self._words[ARGUMENTS + 3], size)[:size].cast("i")
        callers = record[VALUES:][-_REPORTED_CALLS:]
        self._channel.send(Kind.REPORT, (check, site, depth, *record[:VALUES], *callers))

    def _variadic_arguments(self) -> Iterator[int]:
        yield from self._words[ARGUMENTS + 1 : ARGUMENTS + 8]
        size = self._memory.target.bytes
        for address in count(self._words[STACK_POINTER], size):
            yield int.from_bytes(self._memory.view(address, size)[:size], "little")

    def _put_floats(self, length: int, address: int) -> None:
        self.output.write(b"%d:" % length)
        for start in range(0, length, _FLOATS_AT_ONCE):
            size = 4 * min(length - start, _FLOATS_AT_ONCE)
            values = self._memory.array(address + 4 * start, size).cast("f")
            self.output.write(b" " + b" ".join(map(format_hex_float, values)))
        self.output.write(b"\n")

    def timer_report(self) -> str:
        """In the form that the competition's scripts read."""
        rows = [(f"Timer@{start:04}-{stop:04}", spent) for (start, stop), spent in list(self._timers.items())]
        if rows:
            rows.append(("TOTAL", sum(spent for _, spent in rows)))
        return "".join(f"{name}: {_duration(spent)}\n" for name, spent in rows)


def _long_operation(name: str, first: int, second: int) -> int:
    """The operands come unsigned. Division by zero gives what RISC-V's instructions give."""
    if name in ("div", "mod", "ashr"):
        first, second = signed(first, 64), signed(second, 64)
    match name:
        case "mul":
            return first * second
        case "ashl":
            return first << second % 64
        case "ashr" | "lshr":
            return first >> second % 64
    quotient = abs(first) // abs(second) * (-1 if first * second < 0 else 1) if second else -1
    return quotient if name in ("div", "udiv") else first - quotient * second


def _duration(nanoseconds: int) -> str:
    seconds, microseconds = divmod(nanoseconds // 1000, 1_000_000)
    return f"{seconds // 3600}H-{seconds // 60 % 60}M-{seconds % 60}S-{microseconds}us"
