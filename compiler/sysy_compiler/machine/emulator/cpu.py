"""Unicorn's RISC-V processor, through its C interface. No other module loads Unicorn.

Unicorn's own Python binding takes longer to import than most programs take to run. The numbers here are
those of its headers, and a test holds them equal to the binding's.
"""

import ctypes
import mmap
import sys
from collections.abc import Callable
from ctypes import byref, c_char_p, c_int, c_size_t, c_uint32, c_uint64, c_void_p
from functools import cache

from sysy_compiler.diagnostics.message import Message
from sysy_compiler.machine.channel import MachineError
from sysy_compiler.machine.emulator.installation import find_unicorn
from sysy_compiler.target.machines import Target

ARCH_RISCV, MODE_RISCV32, MODE_RISCV64 = 8, 4, 8
PROT_READ, PROT_WRITE, PROT_EXEC = 1, 2, 4
HOOK_INTR = 1
ERR_INSN_INVALID = 10
CTL_UC_USE_EXITS, CTL_TB_REMOVE_CACHE, CTL_TLB_FLUSH, CTL_IO_WRITE = 4, 9, 11, 1
REG_X0, REG_SP, REG_A0, REG_A1 = 1, 3, 11, 12
REG_MSTATUS, REG_SATP, REG_F0, REG_PC, REG_PRIV = 116, 146, 158, 190, 191

_BREAKPOINT = 3
_TrapHook = ctypes.CFUNCTYPE(None, c_void_p, c_uint32, c_void_p)
_PARAMETERS = {
    "uc_open": (c_int, c_int, c_void_p),
    "uc_mem_map_ptr": (c_void_p, c_uint64, c_uint64, c_uint32, c_void_p),
    "uc_reg_read": (c_void_p, c_int, c_void_p),
    "uc_reg_write": (c_void_p, c_int, c_void_p),
    "uc_hook_add": (c_void_p, c_void_p, c_int, _TrapHook, c_void_p, c_uint64, c_uint64),
    "uc_ctl": (c_void_p, c_uint32),
    "uc_emu_start": (c_void_p, c_uint64, c_uint64, c_uint64, c_size_t),
    "uc_emu_stop": (c_void_p,),
    "uc_context_alloc": (c_void_p, c_void_p),
    "uc_context_save": (c_void_p, c_void_p),
    "uc_context_restore": (c_void_p, c_void_p),
    "uc_context_free": (c_void_p,),
}


@cache
def load_unicorn() -> ctypes.CDLL:
    library = ctypes.CDLL(find_unicorn())
    for name, parameters in _PARAMETERS.items():
        getattr(library, name).argtypes = parameters
    library.uc_strerror.restype = c_char_p
    return library


def _require_room() -> None:
    """Unicorn reserves 1 GB of addresses for translated code, and ends the process if it cannot."""
    if sys.platform == "linux":
        try:
            mmap.mmap(-1, 1 << 30, access=mmap.ACCESS_READ).close()
        except OSError:
            raise MachineError(Message("ran out of memory: the emulator needs 2.5 GB of addresses")) from None


class Cpu:
    def __init__(self, target: Target) -> None:
        self._library = load_unicorn()
        _require_room()
        self._engine = c_void_p()
        mode = MODE_RISCV64 if target is Target.RV64 else MODE_RISCV32
        self._check(self._library.uc_open(ARCH_RISCV, mode, byref(self._engine)))
        self._goes_on: Callable[[int], bool] = lambda cause: False
        self._hook = _TrapHook(self._on_trap)
        self._check(
            self._library.uc_hook_add(self._engine, byref(c_size_t()), HOOK_INTR, self._hook, None, 1, 0)
        )
        self._control(CTL_UC_USE_EXITS, 1)  # with none listed, no address ends a run

    def map(self, address: int, block: mmap.mmap, permissions: int) -> None:
        first = byref(ctypes.c_char.from_buffer(block))
        self._check(self._library.uc_mem_map_ptr(self._engine, address, len(block), permissions, first))

    def read(self, register: int) -> int:
        value = c_uint64()
        self._check(self._library.uc_reg_read(self._engine, register, byref(value)))
        return value.value

    def write(self, register: int, value: int) -> None:
        self._check(self._library.uc_reg_write(self._engine, register, byref(c_uint64(value))))

    def flush_tlb(self) -> None:
        self._control(CTL_TLB_FLUSH)

    def forget_code(self, start: int, end: int) -> None:
        """The host has changed these instructions, so Unicorn must translate them again."""
        self._control(CTL_TB_REMOVE_CACHE, c_uint64(start), c_uint64(end))

    def save(self) -> c_void_p:
        """A copy of all the registers. It takes memory until it is given to `discard`."""
        context = c_void_p()
        self._check(self._library.uc_context_alloc(self._engine, byref(context)))
        self._check(self._library.uc_context_save(self._engine, context))
        return context

    def restore(self, context: c_void_p) -> None:
        self._check(self._library.uc_context_restore(self._engine, context))

    def discard(self, context: c_void_p) -> None:
        self._check(self._library.uc_context_free(context))

    def run(self, address: int, goes_on: Callable[[int], bool]) -> None:
        """`goes_on` gets the cause of each trap, and must not raise."""
        self._goes_on = goes_on
        while (status := self._library.uc_emu_start(self._engine, address, 0, 0, 0)) == ERR_INSN_INVALID:
            # Unicorn stops at an `ebreak` without calling the hook. Make it look like any other trap.
            self.write(REG_PC, self.read(REG_PC) + 4)
            if not goes_on(_BREAKPOINT):
                return
            address = self.read(REG_PC)
        self._check(status)

    def _on_trap(self, _engine: int, cause: int, _data: int) -> None:
        if not self._goes_on(cause):
            self._library.uc_emu_stop(self._engine)

    def _control(self, request: int, *values: int | c_uint64) -> None:
        code = request | len(values) << 26 | CTL_IO_WRITE << 30
        self._check(self._library.uc_ctl(self._engine, code, *values))

    def _check(self, status: int) -> None:
        if status:
            raise MachineError(self._library.uc_strerror(status).decode())
