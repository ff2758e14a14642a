"""The calls that are under way, with the registers that each will find when it goes on.

The shadow stack has each call's address and `sp`, whatever the program has done to its own stack. Constant
propagation tells where a function has put its caller's saved registers.
"""

from collections.abc import Iterator

from sysy_compiler.machine.debugging.instrumentation import Variable
from sysy_compiler.machine.debugging.loading import DebugLoaded
from sysy_compiler.machine.debugging.records import Frame
from sysy_compiler.machine.emulator.memory import Trap
from sysy_compiler.machine.emulator.unwinding import Slot, Unwinder
from sysy_compiler.target.registers import CALLEE_SAVED, FIRST_FLOAT, SP

_NAN_BOX = 0xFFFF_FFFF << 32
"""The upper half of a register that holds a `float`."""


class CallStack:
    def __init__(self, loaded: DebugLoaded) -> None:
        self._loaded = loaded
        self._unwinder = Unwinder(loaded.flow, loaded.word, loaded.original, CALLEE_SAVED)

    def frames(self, pc: int, registers: dict[int, int]) -> Iterator[Frame]:
        """Innermost first."""
        loaded, flow = self._loaded, self._loaded.flow
        for record in range(loaded.variable(Variable.TOP), loaded.shadow_stack, -loaded.record_bytes):
            call, entry_sp = loaded.word(record), loaded.word(record + loaded.image.target.bytes)
            is_own = call < loaded.image.library_start
            return_address = call + flow.instructions[call].size if is_own else None
            yield Frame(pc, flow.name_at(pc), registers[SP], entry_sp, return_address, registers)
            values = {
                register: self._reload(register, entry_sp, slot) if slot else registers.get(register)
                for register, slot in self._unwinder.kept(pc).items()
            }
            pc = call
            registers = {SP: entry_sp} | {key: value for key, value in values.items() if value is not None}

    def _reload(self, register: int, entry_sp: int, slot: Slot) -> int | None:
        """What loading the slot would put in the register."""
        try:
            saved = self._loaded.memory.view(entry_sp + slot.offset, slot.size)[: slot.size]
        except Trap:
            return None
        if register >= FIRST_FLOAT:
            return int.from_bytes(saved, "little") | (_NAN_BOX if slot.size == 4 else 0)
        return int.from_bytes(saved, "little", signed=True) % (1 << self._loaded.image.target.bits)
