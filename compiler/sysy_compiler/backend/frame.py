"""The stack map: lay out the frame, make and undo it, and turn what is left into real instructions.

From `sp` upward a frame holds outgoing arguments, saved registers, spills, and arrays by size, so that
what is used most is within an instruction's reach.
"""

from sysy_compiler.backend.flow import analyse, framed_blocks, split_edge
from sysy_compiler.backend.ir import Block, Function, Slot, Uop
from sysy_compiler.target.constants import steps_to
from sysy_compiler.target.immediates import fits, signed
from sysy_compiler.target.instructions import Op
from sysy_compiler.target.registers import CALLEE_SAVED, FIRST_FLOAT, RA, SCRATCH, SP, STACK_ALIGNMENT, ZERO

_PRESERVED = frozenset((RA, *CALLEE_SAVED))
_ARGUMENT_LOADS = {Op.ARGUMENT: Op.LD, Op.FARGUMENT: Op.FLW}


def map_stack(function: Function) -> None:
    analyse(function)
    written = {uop.dest for block in function.blocks for uop in block.uops}
    if any(uop.op is Op.CALL for block in function.blocks for uop in block.uops):
        written.add(RA)
    saves = {register: Slot("saved", 8, is_spill=True) for register in sorted(written & _PRESERVED)}
    used = {uop.slot for block in function.blocks for uop in block.uops}
    function.slots = [slot for slot in function.slots if slot in used]
    size = function.outgoing
    for slot in [*saves.values(), *sorted(function.slots, key=lambda slot: (not slot.is_spill, slot.size))]:
        size += -size % (8 if slot.size > 4 else 4)
        slot.offset, size = size, size + slot.size
    size = function.frame_size = size + -size % STACK_ALIGNMENT
    framed = framed_blocks(function, filter(_needs_frame, function.blocks)) if size else set()
    for block in function.blocks:
        if block in framed and not block.successors:
            restores = [_access(Op.FLD, Op.LD, register, slot) for register, slot in saves.items()]
            block.uops[-1:-1] = [*restores, Uop(Op.ADDI, SP, (SP,), size)]
    for block in _entrances(function, framed):
        stores = [_access(Op.FSD, Op.SD, register, slot) for register, slot in saves.items()]
        block.uops[:0] = [Uop(Op.ADDI, SP, (SP,), -size, function.site), *stores]
        framed.add(block)
    for block in function.blocks:
        _expand_block(function, block, size if block in framed else 0)


def _needs_frame(block: Block) -> bool:
    return any(
        uop.slot or uop.op is Op.CALL or uop.dest in _PRESERVED or (uop.op.stores and uop.sources[0] == SP)
        for uop in block.uops
    )


def _entrances(function: Function, framed: set[Block]) -> list[Block]:
    """The blocks that begin by making the frame. Paths that reach none of them run without it."""
    if function.blocks[0] in framed:
        return function.blocks[:1]
    edges = [
        (p, block)
        for block in function.blocks
        if block in framed
        for p in block.predecessors
        if p not in framed
    ]
    return [block if len(block.predecessors) == 1 else split_edge(function, p, block) for p, block in edges]


def _access(float_op: Op, int_op: Op, register: int, slot: Slot) -> Uop:
    op = float_op if register >= FIRST_FLOAT else int_op
    return Uop(op, register if op.loads else 0, (SP,) if op.loads else (SP, register), slot=slot, region=slot)


def _constant(dest: int, value: int, uop: Uop) -> list[Uop]:
    return [
        Uop(op, dest, (dest,) if n else (), step, uop.site) for n, (op, step) in enumerate(steps_to(value))
    ]


def _expand_block(function: Function, block: Block, frame_size: int) -> None:
    uops: list[Uop] = []
    dropped: list[Uop] = []
    for uop in block.uops:
        if (uop.op is Op.MV or uop.op is Op.FMV) and uop.dest == uop.sources[0]:
            dropped.append(uop)
            continue
        real = _expand(uop, frame_size)
        if dropped:
            function.dropped_moves[real[0]], dropped = dropped, []
        uops += real
    block.uops = uops


def _expand(uop: Uop, frame_size: int) -> list[Uop]:
    op = uop.op
    if op is Op.MV or op is Op.FMV:
        return [uop]
    if op is Op.LI and not fits(uop.immediate):
        steps = _constant(uop.dest, uop.immediate, uop)
        steps[-1].values = uop.values[:1]
        return steps
    if op is Op.FLI:
        bits = _constant(SCRATCH, uop.immediate, uop) if uop.immediate else []
        uop.op, uop.sources, uop.immediate = Op.FMV_W_X, (SCRATCH if bits else ZERO,), 0
        return [*bits, uop]
    if op in _ARGUMENT_LOADS:
        uop.op, uop.sources, uop.immediate = _ARGUMENT_LOADS[op], (SP,), uop.immediate + frame_size
    elif op is Op.FRAME:
        uop.op, uop.sources = Op.ADDI, (SP,)
    if uop.slot:
        uop.immediate += uop.slot.offset
    if uop.sources[:1] != (SP,) or fits(uop.immediate):
        return [uop]
    if uop.op is Op.ADDI:
        far, uop.op, uop.sources, uop.immediate = uop.immediate, Op.ADD, (SP, SCRATCH), 0
        return [*_constant(SCRATCH, far, uop), uop]
    near = signed(uop.immediate, 12)
    far, uop.sources, uop.immediate = uop.immediate - near, (SCRATCH, *uop.sources[1:]), near
    return [*_constant(SCRATCH, far, uop), Uop(Op.ADD, SCRATCH, (SCRATCH, SP), site=uop.site), uop]
