"""The program's address space: its regions, and the Sv39 page table that guards them.

The table does three jobs. It keeps code read-only and data unexecutable. It lets Unicorn store to data
without looking for code to invalidate. And a page fault, unlike Unicorn's own errors, has an exact `pc`.
"""

import mmap
import sys
from contextlib import suppress

from sysy_compiler.machine.channel import MachineError
from sysy_compiler.machine.findings import Fault

PAGE = 1 << 12
TABLE = 0x10_0000
"""Physical only: the program cannot see it."""
TEXT = 0x20_0000
STACK_BYTES = 1 << 30
STACK = 2 << 36
"""The lowest address. Far more than any frame lies unmapped below it."""
LIBRARY = 3 << 36

# A page's flags: valid, for user mode, accessed and dirty, and then what it allows.
_PRESENT = 0xD1
CODE, DATA = _PRESENT | 0b1010, _PRESENT | 0b0110


class Trap(Exception):
    """The program cannot go on. Its argument is the `Fault`."""


class Memory:
    def __init__(self) -> None:
        self.regions: list[tuple[int, mmap.mmap, int]] = []
        self.table = mmap.mmap(-1, 32 * PAGE)
        self._entries = memoryview(self.table).cast("Q")
        self._used = 1

    def add(self, start: int, size: int, flags: int) -> mmap.mmap:
        """The host commits a page only when it is touched."""
        size += -size % PAGE
        try:
            if sys.platform == "win32":
                block = mmap.mmap(-1, size)
            else:
                block = mmap.mmap(-1, size, mmap.MAP_PRIVATE)
        except OSError:
            raise MachineError(f"ran out of memory: there is no room for {size >> 20} MB") from None
        if sys.platform == "linux":
            # With huge pages, touching one element of a sparse array would commit 2 MB.
            with suppress(OSError):
                block.madvise(mmap.MADV_NOHUGEPAGE)
        self.regions.append((start, block, flags))
        self._describe(0, 30, start, start + size, flags)
        return block

    def _describe(self, table: int, shift: int, start: int, end: int, flags: int) -> None:
        """Map each address to itself, with the largest pages that fit."""
        while start < end:
            slot = table * 512 + (start >> shift & 511)
            stop = min(end, (start >> shift) + 1 << shift)
            if stop - start == 1 << shift:
                self._entries[slot] = start >> 2 | flags
            else:
                if not self._entries[slot]:
                    self._entries[slot] = TABLE + self._used * PAGE >> 2 | 1
                    self._used += 1
                self._describe((self._entries[slot] >> 10) - TABLE // PAGE, shift - 9, start, stop, flags)
            start = stop

    def view(self, address: int, size: int, verb: str = "read from") -> memoryview:
        """Data from `address` to the end of its region, of which there must be `size` bytes."""
        for start, block, flags in self.regions:
            if flags == DATA and start <= address < start + len(block):
                if address + size <= start + len(block):
                    return memoryview(block)[address - start :]
                address = start + len(block)
                break
        raise Trap(bad_address(verb, address))


def bad_address(verb: str, address: int) -> Fault:
    return Fault(f"bad address: cannot {verb} {address:#x}", cause="bad-address")
