"""Put a program in memory with all that a debugger adds: the instrumented code and the shadow stack."""

from sysy_compiler.diagnostics.message import Message
from sysy_compiler.machine.channel import MachineError, Program
from sysy_compiler.machine.debugging.instrumentation import VARIABLES, Instrumented, Variable
from sysy_compiler.machine.emulator.loading import Loaded
from sysy_compiler.machine.emulator.memory import (
    CODE,
    CONSTANT,
    DATA,
    LAYOUTS,
    PAGE,
    STACK_BYTES,
    TEXT,
    Memory,
)
from sysy_compiler.target.machines import Target
from sysy_compiler.target.registers import STACK_ALIGNMENT

_CODE_BYTES = 1 << 26
_TABLE_BYTES = 1 << 26


def memory_for(target: Target) -> Memory:
    """Snapshots protect small parts of memory, which takes a large page table."""
    start = LAYOUTS[target].copy + _CODE_BYTES
    return Memory(target, range(start, start + _TABLE_BYTES))


class DebugLoaded(Loaded):
    def _load_code(self, program: Program) -> None:
        memory, layout = self.memory, self.memory.layout
        self.translation = self.instrumented = Instrumented(self.flow, layout.copy)
        memory.add(TEXT, len(self.image.text), CONSTANT).write(self.image.text)
        self._code = memory.add(layout.copy, _CODE_BYTES, CODE)
        self.write_code(layout.copy, self.instrumented.code)
        memory.add(VARIABLES, PAGE, DATA)
        if self.instrumented.saves_registers:
            memory.add(layout.last_page, PAGE, DATA)

        # It has room for as many calls as the real stack, so that the real one overflows first.
        self.record_bytes = 2 * program.target.bytes
        size = STACK_BYTES // STACK_ALIGNMENT * self.record_bytes
        self.shadow_stack = layout.data_limit // 2  # On RV64, no index from the data or the stack reaches it.
        if self.image.end + 2 * PAGE >= self.shadow_stack:
            raise MachineError(Message("the program's data leave no room for the debugger"))
        memory.add(self.shadow_stack, size, DATA)
        self.set_variable(Variable.TOP, self.shadow_stack)

    def write_code(self, address: int, code: bytes) -> None:
        offset = address - self.memory.layout.copy
        if offset + len(code) > _CODE_BYTES:
            raise MachineError(Message("the program's code is too large for the debugger"))
        self._code[offset : offset + len(code)] = code

    def word(self, address: int) -> int:
        size = self.image.target.bytes
        physical = address % (1 << self.memory.layout.address_bits)
        return int.from_bytes(self.memory.view(physical, size)[:size], "little")

    def variable(self, offset: int) -> int:
        return self.word(VARIABLES + offset)

    def set_variable(self, offset: int, value: int) -> None:
        size = self.image.target.bytes
        self.memory.view(VARIABLES + offset, size)[:size] = (value % (1 << 8 * size)).to_bytes(size, "little")

    @property
    def depth(self) -> int:
        return (self.variable(Variable.TOP) - self.shadow_stack) // self.record_bytes
