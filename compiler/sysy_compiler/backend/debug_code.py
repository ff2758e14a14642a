"""A finished function as plain data, from which a debugger's tables are made outside the worker."""

from dataclasses import dataclass
from typing import NamedTuple

from sysy_compiler.backend.ir import FIRST_VREG, Function, Slot, Uop
from sysy_compiler.llvm.ir import Mention, OptimisedOut, Site
from sysy_compiler.summaries.unit import Knowledge, Unit
from sysy_compiler.target.instructions import Op
from sysy_compiler.target.registers import SP
from sysy_compiler.tuples.remarks import Remark

_MOVES = (Op.MV, Op.FMV, Op.FMV_W_X, Op.FMV_X_W)


class Cell(NamedTuple):
    """A place on the stack. Its offset is from the `sp` that the function was entered with."""

    offset: int


Place = int | Cell
"""A machine register, or a cell."""


class SlotUse(NamedTuple):
    cell: Cell
    size: int
    name: str
    """The variable's. A spill slot has none."""


@dataclass(frozen=True, slots=True)
class Step:
    """What one instruction does to the places that hold values."""

    line: int
    """In the function's listing. It is -1 for a jump or a move that needed no instruction."""
    site: Site
    is_jump: bool
    is_store: bool
    is_added: bool
    """The register allocator added it, to carry a value from one place to another."""
    dest: Place | None
    source: Place | None
    """The place that it copies to `dest`, if it only copies."""
    clobbers: int
    result: int
    """The VReg that it computes, or 0."""
    operands: tuple[tuple[int, int], ...]
    """Each VReg that it reads, with the register that holds it."""
    slot: SlotUse | None


@dataclass(frozen=True, slots=True)
class DebugCode:
    blocks: list[list[Step]]
    successors: list[list[int]]
    frame_size: int
    outgoing: int
    arguments: dict[str, Place]
    """Where each parameter arrives."""
    values: dict[Mention, set[int | str | OptimisedOut]]
    """Each mention's VRegs, its constants, and the reasons why it has neither in some copy of its code."""
    knowledge: Knowledge
    bodies: tuple[str, ...]
    """The function itself, then those that may have been inlined into it."""
    remarks: list[Remark]
    """On what the passes before LLVM changed."""


def describe_code(function: Function, unit: Unit, knowledge: Knowledge, remarks: list[Remark]) -> DebugCode:
    numbers = {block: number for number, block in enumerate(function.blocks)}
    uops = [uop for block in function.blocks for uop in block.uops]
    escaping = {uop.slot for uop in uops if uop.slot and not (uop.op.loads or uop.op.stores)}
    # Later passes move and remove instructions, so only in readable code do the dropped moves keep a place.
    dropped = function.dropped_moves if function.is_readable else {}
    blocks = [
        [_step(each, function, escaping) for uop in block.uops for each in (*dropped.get(uop, ()), uop)]
        for block in function.blocks
    ]
    values: dict[Mention, set[int | str | OptimisedOut]] = {}
    for vreg, mentions in function.mentions.items():
        for mention in mentions:
            values.setdefault(mention, set()).add(vreg)
    for mention, value in function.debug_values:
        values.setdefault(mention, set()).add(value)
    return DebugCode(
        blocks,
        [[numbers[successor] for successor in block.successors] for block in function.blocks],
        function.frame_size,
        function.outgoing,
        {name: place if place >= 0 else Cell(~place) for name, place in reversed(function.arguments)},
        values,
        knowledge,
        tuple([body.key for body in (unit.function, *unit.imports, *unit.guarded)]),
        [remark for remark in remarks if not remark.is_refusal],
    )


def _step(uop: Uop, function: Function, escaping: set[Slot]) -> Step:
    """Only a slot that holds one value, and that no pointer can reach, counts as a place."""
    dest: Place | None = uop.dest or None
    source: Place | None = uop.sources[0] if uop.op in _MOVES else None
    use = None
    if slot := uop.slot:
        cell = Cell(slot.offset - function.frame_size)
        use = SlotUse(cell, slot.size, "" if slot.is_spill else slot.name.rpartition(".")[0])
        if slot.is_spill or (slot.size == 4 and slot not in escaping):
            dest, source = (cell, uop.sources[1]) if uop.op.stores else (dest, cell)
    result, *read = uop.values or (0,)
    if function.is_readable and uop.op.loads and not slot and uop.sources[0] == SP:
        # It fetches an argument. Readable code has made its frame by then.
        source = Cell(uop.immediate - function.frame_size)
    operands = [pair for pair in zip(read, uop.sources, strict=False) if pair[0] in function.mentions]
    return Step(
        uop.line,
        uop.site,
        is_jump=uop.op is Op.J,
        is_store=uop.op.stores,
        is_added=source is not None and not uop.values and uop.op is not Op.FMV_W_X,
        dest=dest,
        source=source,
        clobbers=uop.clobbers,
        result=result if result >= FIRST_VREG and uop.dest not in (0, SP) else 0,
        operands=tuple(operands),
        slot=use,
    )
