"""The second pass: give the sections of one object file addresses, and fill their holes."""

from __future__ import annotations

from sysy_compiler.diagnostics.message import Message
from sysy_compiler.machine.assembler.errors import AssemblyError, StatementError, shown
from sysy_compiler.machine.assembler.expressions import evaluate
from sysy_compiler.machine.assembler.objects import ObjectFile, Region, Section
from sysy_compiler.machine.assembler.operands import REGISTERS, misfit
from sysy_compiler.machine.assembler.relaxation import relax
from sysy_compiler.machine.assembler.relocations import Part, Relocation, data_bytes, high, low

_NOP, _COMPRESSED_NOP = b"\x13\0\0\0", b"\x01\0"


class Linker:
    def __init__(self, file: ObjectFile) -> None:
        self.file = file
        self.addresses: dict[Section, list[int]] = {}
        """Of each piece of a section, and of its end."""
        self._values: dict[str, int] = {}
        self._imports: dict[str, int] = {}
        self._evaluating: set[str] = set()
        # The distance that each `auipc` begins, by its address.
        self._distances: dict[int, int] = {}

    def place(self, section: Section, address: int) -> int:
        """Put the section at the first aligned address from this one, and give its end."""
        start = address + -address % section.alignment
        self.addresses[section] = [start + offset for offset in relax(section, self.file)]
        for index, (_, _, fill) in section.paddings.items():
            size = section.sizes[index]
            if fill is None and section.region is Region.CODE:
                section.contents[index] = (
                    bytes(size & 1) + _COMPRESSED_NOP * (size >> 1 & 1) + _NOP * (size >> 2)
                )
            elif fill or section.region is Region.CODE:
                section.contents[index] = bytes([fill or 0]) * size
        return self.addresses[section][-1]

    def symbols(self) -> dict[str, int]:
        """The labels that have names, and other names for them, once every section has its place."""
        for name, (section, index) in self.file.labels.items():
            if section in self.addresses:
                self._values[name] = self.addresses[section][index]
        symbols = {name: address for name, address in self._values.items() if "\n" not in name}
        return symbols | {
            name: symbols[label]
            for name, label in self.file.equates.items()
            if isinstance(label, str) and label in symbols
        }

    def fill(self, imports: dict[str, int]) -> None:
        """`imports` gives the names that this file uses and does not define."""
        self._imports = imports
        # A `%pcrel_lo` needs its `auipc`, which may come later in the file.
        postponed = []
        for section in self.addresses:
            for index, holes in section.relocations.items():
                section.contents[index] = bytearray(section.contents[index])
                for hole in holes:
                    if hole.part is Part.PCREL_LO:
                        postponed.append((section, index, hole))
                    else:
                        self._fill(section, index, hole)
        for each in postponed:
            self._fill(*each)

    def _fill(self, section: Section, index: int, hole: Relocation) -> None:
        try:
            filling = self._filling(hole, self.addresses[section][index] + hole.offset)
        except StatementError as error:
            raise AssemblyError(section.lines[index], error.cause) from None
        except RecursionError:
            raise AssemblyError(
                section.lines[index], Message("this expression is nested too deeply")
            ) from None
        contents, place = section.contents[index], slice(hole.offset, hole.offset + hole.size)
        assert isinstance(contents, bytearray)
        contents[place] = (int.from_bytes(contents[place], "little") | filling).to_bytes(hole.size, "little")

    def _filling(self, hole: Relocation, address: int) -> int:
        value = evaluate(hole.expression, self._value_of)
        if hole.field is None:
            return int.from_bytes(data_bytes(value, hole.size), "little")
        match hole.part:
            case Part.DISTANCE:
                value -= address
            case Part.PCREL_HI:
                self._distances[address] = value - address
                value = high(value - address, self.file.target)
            case Part.PAIRED_LO:
                value = low(value - (address - 4))
            case Part.HI:
                value = high(value, self.file.target)
            case Part.LO:
                value = low(value)
            case Part.PCREL_LO:
                if value not in self._distances:
                    raise StatementError(
                        Message("`%pcrel_lo` takes the label of an `auipc` with `%pcrel_hi`")
                    )
                value = low(self._distances[value])
        if not hole.field.holds(value):
            if hole.part is Part.WHOLE and hole.expression in self.file.labels:
                name = shown(str(hole.expression))
                raise StatementError(
                    Message("the address of `{name}` does not fit here: load it with `la`", name=name)
                )
            raise misfit(value, hole.field, hole.mnemonic)
        return hole.field.insert(value)

    def _value_of(self, name: str) -> int:
        if name not in self._values:
            self._values[name] = self._resolve(name)
        return self._values[name]

    def _resolve(self, name: str) -> int:
        written = shown(name.partition("\n")[0])
        if name in self._evaluating:
            raise StatementError(Message("`{name}` is defined in terms of itself", name=written))
        if name in self.file.equates:
            self._evaluating.add(name)
            return evaluate(self.file.equates[name], self._value_of)
        if name in self.file.labels:
            raise StatementError(Message("`{name}` is in a section that is not loaded", name=written))
        if name in self._imports or name in self.file.weak:
            return self._imports.get(name, 0)
        if "\n" in name:
            raise StatementError(Message("no label `{name}:` comes after this line", name=written))
        if name in REGISTERS:
            raise StatementError(Message("`{name}` is a register, and a label is needed here", name=name))
        raise StatementError(Message("`{name}` is not defined", name=written))
