"""The stack frame of one call, slot by slot."""

from collections.abc import Mapping
from dataclasses import replace

from sysy_compiler.diagnostics.message import Message
from sysy_compiler.driver.debugging.tables import StackFrame
from sysy_compiler.machine.debugging.records import Frame
from sysy_compiler.semantics.arithmetic import make_int
from sysy_lsp.debugger.inspection.entries import Entry, format_word, paged
from sysy_lsp.debugger.inspection.state import State
from sysy_lsp.debugger.inspection.values import InspectionError, Word


def named_slots(state: State, frame: Frame, layout: StackFrame, held: Mapping[int, Entry]) -> list[Entry]:
    """`held` has the variables in scope that lie in the frame, by their offsets."""
    entries = []
    for slot in layout.slots:
        entry = held.get(slot.offset) or _bytes_at(state, frame, slot.offset, slot.size)
        entries.append(replace(entry, name=f"{slot.offset}(sp)", note=slot.name))
    return entries


def plain_slots(state: State, frame: Frame) -> list[Entry]:
    """An assembly file does not say what its slots are, so each is as wide as a register."""
    return _words(state, frame, range(0, frame.entry_sp - frame.sp))


def _words(state: State, frame: Frame, offsets: range) -> list[Entry]:
    width = state.image.target.bytes
    starts = offsets[::width]
    return paged(starts, lambda offset: _bytes_at(state, frame, offset, min(width, offsets.stop - offset)))


def _bytes_at(state: State, frame: Frame, offset: int, size: int) -> Entry:
    address = frame.sp + offset
    entry = Entry(f"{offset}(sp)", address=address, memory=range(address, address + size))
    if size > state.image.target.bytes:
        value = Message("{size:,} bytes", size=size)
        return replace(
            entry, value=value, children=lambda: _words(state, frame, range(offset, offset + size))
        )
    try:
        bits = state.read_unsigned(address, size)
    except InspectionError as error:
        return replace(entry, value=f"<{error.message}>")
    original = state.debuggee.as_return_address(bits)
    if original is not None and frame.return_address in (original, None):
        return replace(entry, value=f"{original:#x}", note=Message("return address"))
    word = Word.wrap(bits, 8 * size)
    entry = replace(entry, value=format_word(word))
    if make_int(bits).bits == word.number:
        return entry
    low, high = make_int(bits).bits, make_int(bits >> 32).bits
    return replace(entry, note=Message("as two ints: {low}, {high}", low=low, high=high))
