"""The names of an assembly file: its registers and its labels."""

import re
from bisect import bisect_right
from dataclasses import replace

from sysy_compiler.diagnostics.message import Message
from sysy_compiler.machine.debugging.records import Frame
from sysy_compiler.semantics.values import Type
from sysy_compiler.syntax.tree import Scalar
from sysy_compiler.target.registers import FIRST_FLOAT, NUMBERS
from sysy_lsp.debugger.inspection.entries import Entry, describe
from sysy_lsp.debugger.inspection.registers import register_value
from sysy_lsp.debugger.inspection.state import State
from sysy_lsp.debugger.inspection.values import ELEMENT_BYTES, InMemory, InspectionError, Value, Word

_REGISTERS = {
    **NUMBERS,
    **{f"x{number}": number for number in range(FIRST_FLOAT)},
    **{f"f{number}": FIRST_FLOAT + number for number in range(FIRST_FLOAT)},
    "fp": NUMBERS["s0"],
}
_SYSY_NAME = re.compile(r"[A-Za-z_]\w*", re.ASCII)


class AssemblyNames:
    """A label stands for its address. `label[2]` and `sp[2]` are the `int` 8 bytes further on."""

    def __init__(self, state: State, frame: Frame) -> None:
        self._image, self._frame = state.image, frame
        self._bits = state.image.target.bits
        self.read = state.read

    def find(self, name: str) -> Value:
        if name in _REGISTERS:
            bits = self._frame.registers.get(_REGISTERS[name])
            if bits is None:
                raise InspectionError(Message("a callee may have changed `{name}`", name=name))
            return register_value(_REGISTERS[name], bits, self._bits)
        if name in self._image.symbols:
            return Word.wrap(self._image.symbols[name], self._bits)
        if name == "pc":
            return Word.wrap(self._frame.pc, self._bits)
        raise InspectionError(Message("`{name}` is neither a register nor a label", name=name))

    def integer(self, literal: str) -> Word:
        base = 16 if literal[:2].lower() == "0x" else 8 if literal[0] == "0" else 10
        return Word.wrap(int(literal, base), self._bits)

    def data(self) -> list[Entry]:
        """Each label of the program's data, with the `int`s from there to the next label."""
        image = self._image
        ends = sorted({*image.symbols.values(), *image.library_symbols.values(), image.end})
        entries = []
        for label, address in sorted(image.symbols.items(), key=lambda pair: pair[1]):
            if image.data_start <= address < image.end and image.library_symbols.get(label) != address:
                length = max(1, (ends[bisect_right(ends, address)] - address) // ELEMENT_BYTES)
                array = InMemory(Type(Scalar.INT, (length,)), address, (ELEMENT_BYTES,))
                entry = describe(label, array, self, label if _SYSY_NAME.fullmatch(label) else None)
                entries.append(replace(entry, note=f"{address:#x}"))
        return entries
