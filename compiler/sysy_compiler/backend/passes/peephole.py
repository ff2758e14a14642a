"""Peephole optimisation after allocation: local copy propagation, store-to-load forwarding, dead code.

sd t0, 8(sp)          sd t0, 8(sp)
ld t1, 8(sp)     →    mv a0, t0
mv a0, t1
"""

from sysy_compiler.analysis.dataflow import solve
from sysy_compiler.backend.flow import graph_of
from sysy_compiler.backend.ir import Block, Function, Slot, Uop
from sysy_compiler.target.instructions import Op, Unit
from sysy_compiler.target.registers import CALLEE_SAVED, RA, SP, ZERO, mask_of

_LIVE_AT_EXIT = mask_of((RA, SP, *CALLEE_SAVED))


def remove_redundant(function: Function) -> None:
    for block in function.blocks:
        _forward_values(block)
    for block, live in zip(function.blocks, _live_out(function), strict=True):
        _remove_dead(block, live)


def _forward_values(block: Block) -> None:
    """Read a copy's original, and take a spilled value from the register that still has it."""
    copies: dict[int | Slot, int] = {}
    kept = []
    for uop in block.uops:
        op, spill = uop.op, uop.slot if uop.slot and uop.slot.is_spill and uop.op.bytes else None
        if copies and op is not Op.CALL and op is not Op.TAIL and op is not Op.RET:
            uop.sources = tuple([copies.get(source, source) for source in uop.sources])
        # A float register may be carrying the 8 bytes of an integer between slots.
        if op is Op.LD and spill and copies.get(spill, -1) >= 0:
            op, uop.op, uop.sources, uop.immediate, uop.slot = Op.MV, Op.MV, (copies[spill],), 0, None
            spill = None
        is_move = op is Op.MV or op is Op.FMV
        if is_move and uop.sources[0] in (uop.dest, copies.get(uop.dest)):
            continue
        kept.append(uop)
        if uop.clobbers:
            copies = {}
        elif copies and uop.dest:
            copies = {key: value for key, value in copies.items() if uop.dest not in (key, value)}
        if is_move:
            copies[uop.dest] = uop.sources[0]
        elif op is Op.LI and not uop.immediate and not uop.symbol:
            copies[uop.dest] = ZERO
        elif spill and (op is Op.SD or op is Op.LD):
            copies[spill] = uop.dest or uop.sources[1]
        elif spill and op.stores:
            copies.pop(spill, None)
    block.uops = kept


def _live_before(uop: Uop, live: int) -> int:
    live &= ~(1 << uop.dest | uop.clobbers)
    for source in uop.sources:
        live |= 1 << source
    return live | 1 << SP


def _live_out(function: Function) -> list[int]:
    """The machine registers that are live after each block, a bit for each."""
    uses, defs = [], []
    for block in function.blocks:
        read = written = 0
        for uop in reversed(block.uops):
            read, written = _live_before(uop, read), written | 1 << uop.dest | uop.clobbers
        uses.append(read)
        defs.append(written)
    at_exits = [0 if block.successors else _LIVE_AT_EXIT for block in function.blocks]
    return solve(graph_of(function), lambda n, out: uses[n] | (out & ~defs[n]), at_exits, backward=True)[1]


def _remove_dead(block: Block, live: int) -> None:
    """Also make a result where it is wanted, if it is only made to be moved there."""
    kept: list[Uop] = []
    moved = 0  # the register that the instruction after this one moves and is the last to read
    for uop in reversed(block.uops):
        if uop.dest and uop.op.unit is not Unit.BRANCH:
            if not live >> uop.dest & 1:
                continue
            if uop.dest == moved:
                live, uop.dest = live & ~(1 << moved), kept.pop().dest
        is_last_read = (uop.op is Op.MV or uop.op is Op.FMV) and not live >> uop.sources[0] & 1
        moved = uop.sources[0] if is_last_read else 0
        live = _live_before(uop, live)
        kept.append(uop)
    block.uops = kept[::-1]
