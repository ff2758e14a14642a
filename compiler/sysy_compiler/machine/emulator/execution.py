"""Load a program, run it in user mode, and explain its faults."""

from array import array
from collections.abc import Callable
from itertools import islice

from sysy_compiler.machine.assembler.encoder import aim
from sysy_compiler.machine.assembler.layout import AssemblyError, assemble
from sysy_compiler.machine.channel import Program
from sysy_compiler.machine.emulator import cpu as riscv
from sysy_compiler.machine.emulator.counting import COUNTERS, add_counters
from sysy_compiler.machine.emulator.memory import (
    CODE,
    DATA,
    PAGE,
    STACK,
    STACK_BYTES,
    TABLE,
    TEXT,
    Memory,
    Trap,
    bad_address,
)
from sysy_compiler.machine.findings import Fault, Rejection, Violation
from sysy_compiler.machine.runtime.library import ASSEMBLY, ENTRY, SWEEP
from sysy_compiler.target.immediates import signed

_FLOATS_ON = 0x6000
_SV39 = 8 << 60
_ECALL = 8
_AUIPC, _JALR, _JAL, _NOP = 0x17, 0x67, 0x6F, 0x13
_VERBS = {5: "read from", 13: "read from", 7: "write to", 15: "write to"}
_BAD_FETCHES = (0, 1, 12)
_FIRST_TLB, _LEAST_TLB, _MOST_TLB = 1 << 8, 1 << 14, 1 << 18
_ABOVE_MAIN = 1 << 16
"""As on Linux, reading a little past the first frame finds memory."""

_MOST_CALLS = 50

Ending = tuple[int | None, Fault | Violation | None]
"""The exit code, or else what went wrong."""


class Emulator:
    def __init__(self, memory: Memory) -> None:
        self._memory = memory
        self._cpu = riscv.Cpu()
        self._cpu.map(TABLE, memory.table, riscv.PROT_READ)
        self._blocks: list[list[int]] = []
        self._ending: Ending | Exception = None, Fault("the processor halted")

    def load(self, program: Program) -> Rejection | None:
        memory, lines = self._memory, program.assembly.split("\n")
        self._origins: range | list[int] = range(len(lines))
        if program.profile:
            lines, self._origins, self._blocks = add_counters(lines)
            self._counters = memoryview(memory.add(COUNTERS, 8 * len(self._blocks) + 8, DATA)).cast("Q")
        self._assembly = "\n".join([*lines, ASSEMBLY])
        try:
            image = self._image = assemble(self._assembly, TEXT)
        except AssemblyError as error:
            return Rejection(
                error.message, self._origins[error.line] if error.line < len(self._origins) else None
            )
        memory.add(TEXT, len(image.text), CODE).write(_shorten_calls(image.text))
        data = memory.add(image.data_start, image.end - image.data_start + 1, DATA)
        for address, contents in image.data:
            data.seek(address - image.data_start)
            data.write(contents)
        memory.add(STACK, STACK_BYTES, DATA)
        for start, block, flags in memory.regions:
            allowed = riscv.PROT_EXEC if flags == CODE else riscv.PROT_WRITE
            self._cpu.map(start, block, riscv.PROT_READ | allowed)
        return None

    def run(self, serve: Callable[[], int | None]) -> Ending:
        def goes_on(cause: int) -> bool:
            try:
                if cause != _ECALL:
                    self._ending = None, self._explain(cause)
                elif (code := serve()) is None:
                    return True
                else:
                    self._ending = code, None
            except Trap as trap:
                self._ending = None, self._place(trap.args[0], self._cpu.read(riscv.REG_PC) - 4)
            except Exception as error:
                self._ending = error
            return False

        self._cpu.write(riscv.REG_MSTATUS, _FLOATS_ON)
        self._cpu.write(riscv.REG_SATP, _SV39 | TABLE // PAGE)
        self._cpu.write(riscv.REG_PRIV, 0)
        self._cpu.write(riscv.REG_SP, STACK + STACK_BYTES - _ABOVE_MAIN)
        self._grow_tlb()
        self._cpu.run(self._image.symbols[ENTRY], goes_on)
        if isinstance(self._ending, Exception):
            raise self._ending
        return self._ending

    def _grow_tlb(self) -> None:
        """A miss costs dozens of loads, and Unicorn doubles its TLB only if it is full when flushed."""
        cpu, entries = self._cpu, _FIRST_TLB
        wanted = min(max((self._image.end - TEXT) // PAGE, _LEAST_TLB), _MOST_TLB)
        while entries < wanted:
            cpu.write(riscv.REG_A0, STACK)
            cpu.write(riscv.REG_A1, STACK + entries * PAGE * 3 // 4)
            cpu.run(self._image.symbols[SWEEP], lambda cause: False)
            cpu.flush_tlb()
            entries *= 2

    def counts(self) -> dict[int, int]:
        return {
            line: self._counters[index]
            for index, block in enumerate(self._blocks)
            if self._counters[index]
            for line in block
        }

    def _explain(self, cause: int) -> Fault:
        pc = self._cpu.read(riscv.REG_PC) - 4  # Unicorn steps over whatever traps
        if cause in _BAD_FETCHES:
            hint = "a write outside a local array may have replaced a return address"
            fault = bad_address("jump to", pc % (1 << 64))
            return fault._replace(message=f"{fault.message}; {hint}")
        if cause not in _VERBS:
            return self._place(Fault("illegal instruction"), pc)
        address = self._address_used(pc)
        if self._cpu.read(riscv.REG_SP) - PAGE <= address < STACK:
            message = f"stack overflow: calls and local arrays need more than {STACK_BYTES >> 30} GB"
            return self._place(Fault(message, cause="stack-overflow"), pc)
        return self._place(bad_address(_VERBS[cause], address), pc)

    def _address_used(self, pc: int) -> int:
        """Unicorn does not show the address of a page fault, so work it out from the load or store."""
        word = int.from_bytes(self._image.text[pc - TEXT : pc - TEXT + 4], "little", signed=True)
        offset = word >> 25 << 5 | word >> 7 & 31 if word & 0x20 else word >> 20
        return (self._cpu.read(riscv.REG_X0 + (word >> 15 & 31)) + offset) % (1 << 64)

    def _place(self, fault: Fault, pc: int) -> Fault:
        """A fault in the library, or in a fill or a copy, belongs to the call that led there."""
        from sysy_compiler.machine.emulator.unwinding import Registers, Unwinder

        symbols, line = self._image.symbols, self._line_at(pc)
        if line is None:
            return fault
        registers = Registers(self._cpu.read(riscv.REG_SP), self._cpu.read(riscv.REG_RA))
        unwinder = Unwinder(self._assembly.split("\n"))
        calls = unwinder.calls(line, registers, self._load, lambda address: self._line_at(address - 4))
        lines = [line, *islice(calls, _MOST_CALLS)]
        start, name = max(((at, n) for n, at in symbols.items() if at <= pc and n[0] != "."), default=(0, ""))
        if start > symbols[ENTRY]:
            fault = fault._replace(message=f"{fault.message}, in {name}")
        if start > symbols[ENTRY] or name.startswith("sysy."):
            del lines[0]
        # The library comes after the program, and its only call is the one of `main`.
        own = [self._origins[each] for each in lines if each < len(self._origins)]
        is_cut = len(own) == len(lines)
        return fault._replace(line=own[0] if own else None, callers=tuple(own[1:]), is_cut=is_cut)

    def _line_at(self, pc: int) -> int | None:
        """In the text that was assembled."""
        return self._image.line_at(pc)

    def _load(self, address: int) -> int | None:
        try:
            return int.from_bytes(self._memory.view(address, 8)[:8], "little")
        except Trap:
            return None


def _shorten_calls(text: bytes) -> bytes:
    """Turn `auipc; jalr` into `nop; jal` where that reaches: Unicorn chains only direct jumps."""
    words = array("I", text)
    for index in [n for n, word in enumerate(words[:-1]) if word & 0x7F == _AUIPC]:
        upper, lower = words[index], words[index + 1]
        if lower & 0x707F == _JALR and lower >> 15 & 31 == upper >> 7 & 31:
            reach = signed(upper & ~0xFFF, 32) + signed(lower >> 20, 12) - 4
            if abs(reach) < 1 << 20:
                (jump,) = aim((_JAL,), reach)
                words[index], words[index + 1] = _NOP, jump | lower & 0xF80
    return words.tobytes()
