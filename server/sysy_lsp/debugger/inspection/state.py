"""One moment of a stopped program, read from the machine as far as it is needed."""

from dataclasses import dataclass

from sysy_compiler.diagnostics.message import Message
from sysy_compiler.driver.debugging.build import DebugBuild
from sysy_compiler.machine.assembler.image import PAGE
from sysy_compiler.machine.debugging.debuggee import Debuggee
from sysy_compiler.machine.debugging.records import Code, Frame
from sysy_lsp.debugger.inspection.values import InspectionError


@dataclass(frozen=True, slots=True)
class Subject:
    """What is being debugged."""

    debuggee: Debuggee
    code: Code
    build: DebugBuild | None
    """None for an assembly file."""


class State:
    """It keeps what it has read, so each stop needs a new one."""

    def __init__(self, subject: Subject) -> None:
        self.debuggee, self.build = subject.debuggee, subject.build
        self.image = subject.code.image
        self._pages: dict[int, bytes] = {}
        self._frames: list[Frame] = []
        self._asked = 0

    def frames(self, count: int) -> list[Frame]:
        """The innermost `count` calls, or all if there are fewer."""
        if count > self._asked:
            self._frames, self._asked = self.debuggee.frames(count), count
        return self._frames[:count]

    def read(self, address: int, size: int) -> bytes:
        first, last = address // PAGE, (address + size - 1) // PAGE
        pages = [self._page(number) for number in range(first, last + 1)]
        if not all(pages):
            raise InspectionError(Message("there is no memory at {address:#x}", address=address))
        return b"".join(pages)[address % PAGE :][:size]

    def read_unsigned(self, address: int, size: int) -> int:
        return int.from_bytes(self.read(address, size), "little")

    def _page(self, number: int) -> bytes:
        if number not in self._pages:
            self._pages[number] = self.debuggee.read(number * PAGE, PAGE) if number >= 0 else b""
        return self._pages[number]
