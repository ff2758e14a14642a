"""Assemble a program with the library, and put it in memory."""

import struct
from functools import cached_property
from itertools import pairwise
from typing import TYPE_CHECKING

from sysy_compiler.diagnostics.message import Message
from sysy_compiler.machine.assembler.layout import assemble
from sysy_compiler.machine.channel import MachineError, Program, Watch
from sysy_compiler.machine.emulator.bit_manipulation import may_need_expansion
from sysy_compiler.machine.emulator.memory import CODE, CONSTANT, DATA, PAGE, STACK_BYTES, TEXT, Memory
from sysy_compiler.machine.runtime.linking import library_for
from sysy_compiler.target.fields import FIELDS
from sysy_compiler.target.immediates import signed

if TYPE_CHECKING:
    from sysy_compiler.machine.assembler.decoder import Instruction
    from sysy_compiler.machine.emulator.flow import Flow
    from sysy_compiler.machine.emulator.translation import Translation
    from sysy_compiler.machine.watch.watcher import Watcher

_AUIPC, _JALR, _JAL = 0x17, 0x67, 0x6F
_PAIR = struct.Struct("<II")


class Loaded:
    """A program in memory. Making one raises `AssemblyError` if the text is wrong."""

    def __init__(self, program: Program, memory: Memory) -> None:
        target = program.target
        self.memory = memory
        self.image = assemble(program.assembly, TEXT, target, library_for(program.assembly, target))
        self.translation: Translation | None = None
        """What runs in place of the image's code, if that cannot run as it is."""
        self.watcher: Watcher | None = None
        self._blocks: list[list[Instruction]] = []
        self._load_data()
        self._load_code(program)
        memory.add(memory.layout.stack, STACK_BYTES, DATA)

    def _load_code(self, program: Program) -> None:
        if program.watch is not Watch.OFF:
            self._load_watcher(program)
        elif program.profile or may_need_expansion(self.image.text, program.target):
            self._load_translation(program)
        else:
            self.memory.add(TEXT, len(self.image.text), CODE).write(self._with_short_calls())

    @cached_property
    def flow(self) -> "Flow":
        from sysy_compiler.machine.emulator.flow import Flow

        return Flow(self.image)

    def original(self, address: int) -> int:
        """The address in the image that a `pc` or a return address stands for."""
        if self.watcher:
            return self.watcher.original_address(address)
        return self.translation.original(address) if self.translation else address

    def place_of(self, label: str) -> int:
        """The `pc` at which a routine of the library begins."""
        address = self.image.library_symbols[label]
        return (self.translation and self.translation.resumption(address)) or address

    def counts(self) -> dict[int, int]:
        """How often each line has run, in a profile."""
        if not self._blocks:
            return {}
        from sysy_compiler.machine.emulator.counting import count_lines

        return count_lines(self._blocks, self.watcher.block_counts() if self.watcher else self._counters)

    def functions(self) -> dict[int, str]:
        """The function that holds each line that is counted."""
        return {each.line: self.flow.name_at(each.address) for block in self._blocks for each in block}

    def _load_data(self) -> None:
        image, memory = self.image, self.memory
        if image.end > memory.layout.data_limit:
            size = image.end - image.data_start >> 20
            raise MachineError(Message("its {size} MB of data do not fit the machine's memory", size=size))
        variables = image.data_start + len(image.read_only)
        constants = memory.add(image.data_start, len(image.read_only), CONSTANT) if image.read_only else None
        block = memory.add(variables, max(image.end - variables, 0) + 1, DATA)
        for address, contents in image.data:
            if constants and address < variables:
                constants.seek(address - image.data_start)
                constants.write(contents)
            else:
                block.seek(address - variables)
                block.write(contents)

    def _load_watcher(self, program: Program) -> None:
        from sysy_compiler.machine.emulator.counting import statements_of
        from sysy_compiler.machine.watch.watcher import Watcher

        self.memory.add(TEXT, len(self.image.text), CODE).write(self.image.text)
        self.watcher = Watcher(self.flow, self.memory, is_strict=program.watch is Watch.ABI)
        self.memory.on_array = self.watcher.host_access
        if program.profile:
            self._blocks = statements_of(self.watcher.blocks(), self.image, program.assembly)

    def _load_translation(self, program: Program) -> None:
        from sysy_compiler.machine.emulator.counting import statements_of
        from sysy_compiler.machine.emulator.translation import Translation

        memory, layout = self.memory, self.memory.layout
        copy = self.translation = Translation(
            self.flow, layout.copy, layout.counters if program.profile else None
        )
        memory.add(TEXT, len(self.image.text), CONSTANT).write(self.image.text)
        memory.add(layout.copy, len(copy.code), CODE).write(copy.code)
        if copy.saves_registers:
            memory.add(layout.last_page, PAGE, DATA)
        if copy.blocks:
            self._counters = memoryview(memory.add(layout.counters, 8 * len(copy.blocks), DATA)).cast("Q")
            self._blocks = statements_of(copy.blocks, self.image, program.assembly)

    def _with_short_calls(self) -> bytearray:
        """Turn each `call`'s `jalr` into a `jal` where that reaches: Unicorn chains only direct jumps."""
        image, jump = self.image, FIELDS["jump"]
        text = bytearray(image.text)
        for start, stop in pairwise([*image.starts, image.library_start]):
            if stop - start == _PAIR.size and start not in image.tables:
                upper, lower = _PAIR.unpack_from(text, start - TEXT)
                if upper & 0x7F == _AUIPC and lower & 0x707F == _JALR and lower >> 15 & 31 == upper >> 7 & 31:
                    reach = signed(upper & ~0xFFF, 32) + signed(lower >> 20, 12) - 4
                    if jump.holds(reach):
                        _PAIR.pack_into(text, start - TEXT, upper, _JAL | lower & 0xF80 | jump.insert(reach))
        return text
