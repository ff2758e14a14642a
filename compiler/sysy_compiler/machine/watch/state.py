"""The shadow state in the machine's memory, as the host reads and writes it."""

import struct
from collections.abc import Iterator

from sysy_compiler.diagnostics.message import Message
from sysy_compiler.machine.channel import MachineError
from sysy_compiler.machine.emulator.memory import DATA, PAGE, STACK_BYTES, Memory
from sysy_compiler.machine.watch.shadow import (
    CHUNK_SHIFT,
    DIRTY_MAP,
    FRAMES_BYTES,
    NOBODY,
    TAG_BYTES,
    Frame,
    Record,
    Variable,
    tag_of,
)
from sysy_compiler.machine.watch.translation import Translation
from sysy_compiler.target.registers import COUNT


class State:
    """It ends where the room for data does, so that a frame too many meets the gap below the stack."""

    def __init__(self, translation: Translation, memory: Memory) -> None:
        out, layout = translation.out, memory.layout
        image = out.listing.image
        self._word_bytes, self._stack = out.word_bytes, layout.stack
        self._below = -out.tables.lowest + out.tables.lowest % PAGE
        above = STACK_BYTES + PAGE + FRAMES_BYTES
        self.origin = layout.data_limit - above
        if image.end + PAGE >= self.origin - self._below:
            raise MachineError(Message("the program's data leave no room for a watched run"))
        self._bytes = memory.add(self.origin - self._below, self._below + above, DATA)
        self._set(Variable.CODE, layout.copy, out.word_bytes)
        self._set(Variable.FRAME, layout.data_limit - FRAMES_BYTES, out.word_bytes)
        for register in range(COUNT):
            self._set(tag_of(register), NOBODY)
        for tag, cause in out.tables.causes.items():
            self._set(tag + Record.REGISTER, cause.register)
        for block in translation.counters:
            offset = out.listing.steps[block].address - image.base
            self._set(translation.calls.entries + 2 * offset, 4 * out.labels[block])

    def _set(self, offset: int, value: int, size: int = 4) -> None:
        self._bytes[self._below + offset : self._below + offset + size] = value.to_bytes(size, "little")

    def number(self, offset: int) -> int:
        """A signed one of 32 bits, such as a tag."""
        return int.from_bytes(
            self._bytes[self._below + offset : self._below + offset + 4], "little", signed=True
        )

    def word(self, offset: int) -> int:
        start = self._below + offset
        return int.from_bytes(self._bytes[start : start + self._word_bytes], "little")

    def frames(self) -> Iterator[dict[Frame, int]]:
        """Those of the calls that are under way, innermost first."""
        address = self.word(Variable.FRAME)
        while True:
            frame = {field: self.word(address - self.origin + field * self._word_bytes) for field in Frame}
            if not (address := frame[Frame.PREVIOUS]):
                return
            yield frame

    def stack_tags(self, address: int, count: int) -> tuple[int, ...]:
        first = (address - self._stack) & -TAG_BYTES
        return struct.unpack_from(f"<{count}i", self._bytes, self._below + first)

    def mark_stored(self, address: int, count: int) -> None:
        first = (address - self._stack) & -TAG_BYTES
        struct.pack_into(f"<{count}i", self._bytes, self._below + first, *[NOBODY] * count)
        for chunk in range(first >> CHUNK_SHIFT, (first + TAG_BYTES * count >> CHUNK_SHIFT) + 1):
            self._set(DIRTY_MAP - chunk, 1, 1)
