"""A program as it lies in memory.

base              library_start     data_start                              end
| program's code  | library's code  | constants  | variables               |
                                    '-read_only--'
"""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from sysy_compiler.target.machines import Target

if TYPE_CHECKING:
    from sysy_compiler.machine.assembler.decoder import Instruction

PAGE = 4096


class Image(NamedTuple):
    target: Target
    base: int
    text: bytes
    """The program's code and then the library's, which lie from `base`."""
    library_start: int
    data: list[tuple[int, bytes]]
    """Addresses and contents. All else from `data_start` to `end` is zero."""
    data_start: int
    read_only: range
    """The constants: whole pages from `data_start`, or none."""
    end: int
    symbols: dict[str, int]
    """The labels of the program, and those of the library whose names the program does not use."""
    library_symbols: dict[str, int]
    """All the labels of the library."""
    starts: list[int]
    """The address of each statement in the program's code, in rising order. Some make no bytes."""
    lines: list[int]
    """The zero-based line of each of those statements."""
    tables: frozenset[int]
    """Those of `starts` at which data lies among the code."""

    def line_at(self, address: int) -> int | None:
        """The line that made this byte of code. None outside the program's own code."""
        index = bisect_right(self.starts, address) - 1
        return self.lines[index] if index >= 0 and address < self.library_start else None

    def instruction_at(self, address: int) -> Instruction | None:
        """None outside the code, or if the bits are no instruction. In the library, the line is -1."""
        from sysy_compiler.machine.assembler.decoder import decode, size_of

        at = address - self.base
        if not 0 <= at < len(self.text):
            return None
        found = decode(int.from_bytes(self.text[at : at + size_of(self.text[at])], "little"), self.target)
        line = self.line_at(address)
        return found and found._replace(address=address, line=-1 if line is None else line)

    def instructions(self) -> Iterator[Instruction]:
        """The program's own, by address, with the `nop`s that align them."""
        for address, stop in zip(self.starts, [*self.starts[1:], self.library_start], strict=False):
            if address not in self.tables:
                while address < stop and (instruction := self.instruction_at(address)):
                    yield instruction
                    address += instruction.size
