"""Run a loaded program on the processor, in user mode."""

import time
from collections.abc import Callable
from typing import TYPE_CHECKING

from sysy_compiler.diagnostics.message import Message
from sysy_compiler.machine.emulator import cpu as riscv
from sysy_compiler.machine.emulator.loading import Loaded
from sysy_compiler.machine.emulator.memory import CODE, DATA, PAGE, STACK_BYTES, TEXT, Trap
from sysy_compiler.machine.findings import Fault, Violation
from sysy_compiler.machine.runtime.library import ENTRY, SWEEP

if TYPE_CHECKING:
    from sysy_compiler.machine.emulator.postmortem import Postmortem

_FLOATS_ON = 0x6000
ECALL = 8
_FIRST_TLB, _LEAST_TLB, _MOST_TLB = 1 << 8, 1 << 14, 1 << 18
_SWEEP_SECONDS = 0.05
"""Unicorn shrinks a TLB that has been little used for twice as long."""
_ABOVE_MAIN = 1 << 16
"""As on Linux, reading a little past the first frame finds memory."""

Ending = tuple[int | None, Fault | Violation | None]
"""The exit code, or else what went wrong."""


def prepare() -> None:
    """Do the slow part of starting, which needs no program."""
    riscv.load_unicorn()


class Emulator:
    def __init__(self, loaded: Loaded) -> None:
        self._loaded, self._memory, self._image = loaded, loaded.memory, loaded.image
        self._cpu = riscv.Cpu(loaded.image.target)
        self._cpu.map(self._memory.table_start, self._memory.table, riscv.PROT_READ)
        for start, block, flags in self._memory.regions:
            allowed = {CODE: riscv.PROT_EXEC, DATA: riscv.PROT_WRITE}.get(flags, 0)
            self._cpu.map(start, block, riscv.PROT_READ | allowed)
        self._ending: Ending | Exception = None, Fault(Message("the processor halted"))
        self._tlb_entries, self._swept_at = _FIRST_TLB, 0.0

    def run(self, serve: Callable[[], int | None]) -> Ending:
        watcher = self._loaded.watcher

        def goes_on(cause: int) -> bool:
            try:
                if watcher and (finding := watcher.finding(self._trapped_at())):
                    self._ending = None, finding
                elif cause != ECALL:
                    if self._resume():
                        return True
                    self._ending = None, self._postmortem().explain(cause, self._trapped_at())
                elif (code := serve()) is None:
                    return True
                else:
                    self._ending = code, None
            except Trap as trap:
                (finding,) = trap.args
                if isinstance(finding, Fault):
                    finding = self._postmortem().place(finding, self._trapped_at())
                self._ending = None, finding
            except Exception as error:
                self._ending = error
            return False

        self.power_on()
        start = watcher.start(self._read, self._write) if watcher else self._loaded.place_of(ENTRY)
        self._cpu.run(start, goes_on)
        if isinstance(self._ending, Exception):
            raise self._ending
        return self._ending

    def power_on(self) -> riscv.Cpu:
        """Make the processor ready for the first instruction, and give it."""
        layout = self._memory.layout
        self._cpu.write(riscv.REG_MSTATUS, _FLOATS_ON)
        self._cpu.write(riscv.REG_SATP, layout.paging_mode | self._memory.table_start // PAGE)
        self._cpu.write(riscv.REG_PRIV, 0)
        self._cpu.write(riscv.REG_SP, layout.stack + STACK_BYTES - _ABOVE_MAIN)
        self._grow_tlb()
        return self._cpu

    def flush_tlb(self) -> None:
        """Flush it so that it keeps its size."""
        if time.monotonic() - self._swept_at > _SWEEP_SECONDS:
            registers = self._cpu.save()
            self._sweep(self._tlb_entries * 3 // 8)
            self._cpu.restore(registers)
            self._cpu.discard(registers)
        self._cpu.flush_tlb()

    def _grow_tlb(self) -> None:
        """A miss costs dozens of loads, and Unicorn doubles its TLB only if it is full when flushed."""
        wanted = min(max((self._image.end - TEXT) // PAGE, _LEAST_TLB), _MOST_TLB)
        while self._tlb_entries < wanted:
            self._sweep(self._tlb_entries * 3 // 4)
            self._cpu.flush_tlb()
            self._tlb_entries *= 2

    def _sweep(self, pages: int) -> None:
        """Fill this many entries of the TLB."""
        stack = self._memory.layout.stack
        self._cpu.write(riscv.REG_A0, stack)
        self._cpu.write(riscv.REG_A1, stack + pages * PAGE)
        self._cpu.run(self._loaded.place_of(SWEEP), lambda cause: False)
        self._swept_at = time.monotonic()

    def _trapped_at(self) -> int:
        """Unicorn steps four bytes over whatever traps."""
        return (self._cpu.read(riscv.REG_PC) - 4) % (1 << self._image.target.bits)

    def _resume(self) -> bool:
        """Finish a jump that the translation left to us, if that is what trapped."""
        translation = self._loaded.translation
        address = translation.resumption(self._trapped_at()) if translation else None
        if address is not None:
            self._cpu.write(riscv.REG_PC, address)
        return address is not None

    def _postmortem(self) -> "Postmortem":
        from sysy_compiler.machine.emulator.postmortem import Postmortem

        watcher = self._loaded.watcher
        return Postmortem(self._loaded, watcher.register if watcher else self._read)

    def _read(self, register: int) -> int:
        return self._cpu.read(riscv.REG_X0 + register)

    def _write(self, register: int, value: int) -> None:
        self._cpu.write(riscv.REG_X0 + register, value)
