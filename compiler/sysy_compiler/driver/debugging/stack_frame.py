"""A function's frame at one instruction, with each slot named by what it holds."""

from sysy_compiler.backend.debug_code import DebugCode, SlotUse
from sysy_compiler.diagnostics.message import Message
from sysy_compiler.driver.debugging.holdings import Holdings
from sysy_compiler.driver.debugging.locations import Saved
from sysy_compiler.driver.debugging.tables import FrameSlot, Indirect, OnStack, StackFrame, Variable
from sysy_compiler.target.registers import NAMES, RA


def describe_frame(
    code: DebugCode, holdings: Holdings, variables: list[Variable], declared: set[str]
) -> StackFrame:
    """`variables` are in scope here, and `declared` has the names of all the function's own."""
    if not holdings.has_frame:
        return StackFrame(0, ())
    names: dict[object, str] = {}
    for each in variables:
        names[each.location.pointer if isinstance(each.location, Indirect) else each.location] = each.name
    slots = [FrameSlot(0, code.outgoing, Message("arguments for calls"))] if code.outgoing else []
    for use in sorted({step.slot for block in code.blocks for step in block if step.slot}):
        offset = use.cell.offset + code.frame_size
        saved = [tag.register for tag in holdings.places.get(use.cell, ()) if isinstance(tag, Saved)]
        if saved == [RA]:
            slots.append(FrameSlot(offset, use.size, Message("return address")))
        elif saved:
            name = NAMES[saved[0]]
            slots.append(FrameSlot(offset, use.size, Message("saved {register}", register=name)))
        else:
            slots.append(FrameSlot(offset, use.size, _name(use, names.get(OnStack(offset)), declared)))
    return StackFrame(code.frame_size, tuple(slots))


def _name(use: SlotUse, held: str | None, declared: set[str]) -> Message:
    if use.name in declared:
        return Message("variable {name}", name=use.name)
    if held:
        return Message("spilled {name}", name=held)
    return Message("the compiler's own data") if use.name else Message("spill slot")
