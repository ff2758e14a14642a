"""The program's address space: its regions, and the page table that guards them.

The table does three jobs. It keeps code read-only and data unexecutable. It lets Unicorn store to data
without looking for code to invalidate. And a page fault, unlike Unicorn's own errors, has an exact `pc`.
"""

import mmap
import sys
from array import array
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from sysy_compiler.diagnostics.message import Message
from sysy_compiler.machine.channel import MachineError
from sysy_compiler.machine.findings import Fault
from sysy_compiler.target.machines import Target

PAGE = 1 << 12
TABLE = range(0x10_0000, 0x10_0000 + 32 * PAGE)
"""Where the page table lies. These addresses are physical only: the program cannot see them."""
TEXT = 0x20_0000
STACK_BYTES = 1 << 30


class Layout(NamedTuple):
    """Where a target keeps what does not belong to the image, and how it pages."""

    stack: int
    """The lowest address. A wide gap lies unmapped below it."""
    library: int
    address_bits: int
    index_bits: int
    """How many bits of an address each level of the page table takes."""
    paging_mode: int
    """The top bits of `satp`, which choose Sv39 or Sv32."""

    @property
    def data_limit(self) -> int:
        return self.stack - (1 << 28)

    @property
    def counters(self) -> int:
        return self.library + (1 << 24)

    @property
    def copy(self) -> int:
        """Where a translation of the code lies."""
        return self.library + (1 << 26)

    @property
    def last_page(self) -> int:
        """The program sees it just below address zero."""
        return (1 << self.address_bits) - PAGE


LAYOUTS = {
    Target.RV64: Layout(2 << 36, 3 << 36, 39, 9, 8 << 60),
    Target.RV32: Layout(0xA000_0000, 0xF000_0000, 32, 10, 1 << 31),
}

# A page's flags: valid, for user mode, accessed and dirty, and then what it allows.
_PRESENT, _ALLOWS, _FLAGS = 0xD1, 0b1110, 0xFF
CODE, DATA, CONSTANT = _PRESENT | 0b1010, _PRESENT | 0b0110, _PRESENT | 0b0010


class Trap(Exception):
    """The program cannot go on. Its argument is the `Fault` or the `Violation`."""


class Memory:
    def __init__(self, target: Target = Target.RV64, table: range = TABLE) -> None:
        self.target, self.layout = target, LAYOUTS[target]
        self.regions: list[tuple[int, mmap.mmap, int]] = []
        self.table_start, self.table = table.start, mmap.mmap(-1, len(table))
        self._entries = memoryview(self.table).cast("Q" if target is Target.RV64 else "I")
        self._used = 1
        self.on_array: Callable[[int, int, bool], None] | None = None
        """Hears of each call of `array`."""

    def add(self, start: int, size: int, flags: int) -> mmap.mmap:
        """The host commits a page only when it is touched."""
        size += -size % PAGE
        try:
            if sys.platform == "win32":
                block = mmap.mmap(-1, size)
            else:
                block = mmap.mmap(-1, size, mmap.MAP_PRIVATE)
        except OSError:
            raise MachineError(
                Message("ran out of memory: there is no room for {size} MB", size=size >> 20)
            ) from None
        if sys.platform == "linux":
            # With huge pages, touching one element of a sparse array would commit 2 MB.
            with suppress(OSError):
                block.madvise(mmap.MADV_NOHUGEPAGE)
        self.regions.append((start, block, flags))
        self.protect(start, start + size, flags)
        return block

    def protect(self, start: int, end: int, flags: int) -> None:
        """Set what the program may do with these whole pages. The processor's TLB may still allow more."""
        self._describe(0, self.layout.address_bits - self.layout.index_bits, start, end, flags)

    def _describe(self, table: int, shift: int, start: int, end: int, flags: int) -> None:
        """Map each address to itself, with the largest pages that fit. A page that was split stays so."""
        bits = self.layout.index_bits
        if 1 << shift == PAGE:
            first = (table << bits) + (start >> shift) % (1 << bits)
            entries = array(self._entries.format, range(start >> 2 | flags, end >> 2, PAGE >> 2))
            self._entries[first : first + len(entries)] = entries
            return
        while start < end:
            slot = (table << bits) + (start >> shift) % (1 << bits)
            stop = min(end, (start >> shift) + 1 << shift)
            entry = self._entries[slot]
            is_split = entry and not entry & _ALLOWS
            if stop - start == 1 << shift and not is_split:
                self._entries[slot] = start >> 2 | flags
            else:
                if not is_split:
                    self._split(slot, shift)
                inner = (self._entries[slot] >> 10) - self.table_start // PAGE
                self._describe(inner, shift - bits, start, stop, flags)
            start = stop

    def _split(self, slot: int, shift: int) -> None:
        """Put a table of smaller pages in the place of one large page, or of none."""
        entry, table = self._entries[slot], self._used
        self._used += 1
        self._entries[slot] = self.table_start + table * PAGE >> 2 | 1
        if entry:
            start = (entry & ~_FLAGS) << 2
            self._describe(table, shift - self.layout.index_bits, start, start + (1 << shift), entry & _FLAGS)

    def view(self, address: int, size: int, is_store: bool = False) -> memoryview:
        """Data from `address` to the end of its region, of which there must be `size` bytes."""
        for start, block, flags in self.regions:
            if (flags == DATA or not is_store) and start <= address < start + len(block):
                if address + size <= start + len(block):
                    return memoryview(block)[address - start :]
                address = start + len(block)
                break
        raise Trap(bad_address(address, is_store))

    def array(self, address: int, size: int, is_store: bool = False) -> memoryview:
        """Exactly `size` bytes, all of which the host will read or write for the program."""
        view = self.view(address, size, is_store)[:size]
        if self.on_array:
            self.on_array(address, size, is_store)
        return view


def bad_address(address: int, is_store: bool) -> Fault:
    if is_store:
        return Fault(
            Message("bad address: cannot write to {address:#x}", address=address), cause="bad-address"
        )
    return Fault(Message("bad address: cannot read from {address:#x}", address=address), cause="bad-address")
