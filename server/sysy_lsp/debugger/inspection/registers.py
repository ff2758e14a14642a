"""The registers of one frame."""

from collections.abc import Mapping

from sysy_compiler.diagnostics.message import Message
from sysy_compiler.machine.debugging.records import Frame
from sysy_compiler.semantics.arithmetic import format_const, make_int
from sysy_compiler.semantics.values import Const
from sysy_compiler.syntax.tree import Scalar
from sysy_compiler.target.registers import FIRST_FLOAT, NAMES, ZERO
from sysy_lsp.debugger.inspection.entries import Entry, format_word
from sysy_lsp.debugger.inspection.values import Number, Word


def register_value(number: int, bits: int, width: int) -> Number:
    """SysY has no `double`, so a float register is read as a `float`."""
    return Word.wrap(bits, width) if number < FIRST_FLOAT else Const(Scalar.FLOAT, make_int(bits).bits)


def register_entries(frame: Frame, width: int, holders: Mapping[str, str]) -> list[Entry]:
    """Those that are known. `holders` gives the variables that a register holds, by its name."""

    def entry(number: int) -> Entry:
        name, bits = NAMES[number], frame.registers[number]
        value, note = register_value(number, bits, width), holders.get(name, "")
        if isinstance(value, Word):
            return Entry(name, format_word(value), note=note, address=value.unsigned)
        return Entry(name, format_const(value), value.type.value, note)

    known = sorted(frame.registers.keys() - {ZERO})
    floats = [entry(number) for number in known if number >= FIRST_FLOAT]
    return [
        Entry("pc", f"{frame.pc:#x}", address=frame.pc),
        *(entry(number) for number in known if number < FIRST_FLOAT),
        Entry(Message("float registers"), children=lambda: floats),
    ]
