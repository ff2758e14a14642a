"""The registers of one frame."""

import struct
from collections.abc import Mapping

from sysy_compiler.diagnostics.message import Message
from sysy_compiler.machine.debugging.records import Frame
from sysy_compiler.semantics.arithmetic import format_const, make_float, make_int
from sysy_compiler.semantics.values import Const
from sysy_compiler.syntax.tree import Scalar
from sysy_compiler.target.registers import FIRST_FLOAT, NAMES, ZERO
from sysy_lsp.debugger.inspection.entries import Entry, format_word
from sysy_lsp.debugger.inspection.values import Number, Word

_BOX = 0xFFFFFFFF
"""The upper half of a float register that holds a single-precision number."""


def _as_double(bits: int) -> float:
    number: float = struct.unpack("<d", bits.to_bytes(8, "little"))[0]
    return number


def register_value(number: int, bits: int, width: int) -> Number:
    """SysY has no `double`, so in an expression one is rounded to a `float`."""
    if number < FIRST_FLOAT:
        return Word.wrap(bits, width)
    return Const(Scalar.FLOAT, make_int(bits).bits) if bits >> 32 == _BOX else make_float(_as_double(bits))


def register_entries(frame: Frame, width: int, holders: Mapping[str, str]) -> list[Entry]:
    """Those that are known. `holders` gives the variables that a register holds, by its name."""

    def entry(number: int) -> Entry:
        name, bits = NAMES[number], frame.registers[number]
        value, note = register_value(number, bits, width), holders.get(name, "")
        if isinstance(value, Word):
            return Entry(name, format_word(value), note=note, address=value.unsigned)
        if bits >> 32 == _BOX:
            return Entry(name, format_const(value), "float", note)
        return Entry(name, repr(_as_double(bits)), "double", note)

    known = sorted(frame.registers.keys() - {ZERO})
    floats = [entry(number) for number in known if number >= FIRST_FLOAT]
    return [
        Entry("pc", f"{frame.pc:#x}", address=frame.pc),
        *(entry(number) for number in known if number < FIRST_FLOAT),
        Entry(Message("float registers"), children=lambda: floats),
    ]
