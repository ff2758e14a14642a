"""Tail merging: let all the paths that return in the same way share one block.

    beq a0, zero, B2            beq a0, zero, B1
    …                           …
B1: li a0, -1           →   B1: li a0, -1
    ret                         ret
B2: li a0, -1
    ret
"""

from sysy_compiler.backend.ir import Block, Function, Uop
from sysy_compiler.backend.passes.jumps import simplify_jumps
from sysy_compiler.target.registers import SP


def merge_tails(function: Function) -> None:
    firsts: dict[tuple[object, ...], Block] = {}
    merged: dict[Block, Block] = {}
    for block in function.blocks:
        if block.successors:
            continue
        first = firsts.setdefault(tuple(map(_identity, block.uops)), block)
        if first is not block:
            merged[block] = first
            for kept, dropped in zip(first.uops, block.uops, strict=True):
                if kept.values != dropped.values:
                    kept.values = ()
                if kept.site != dropped.site:
                    kept.site = ()
    if merged:
        for block in function.blocks:
            block.successors = [merged.get(successor, successor) for successor in block.successors]
        simplify_jumps(function)


def _identity(uop: Uop) -> object:
    """A crash names the line of an access or a call, so those of different lines stay apart."""
    may_crash = uop.symbol or (uop.op.bytes and uop.sources[0] != SP)
    place = uop.slot, uop.region, uop.site if may_crash else ()
    return uop.op, uop.dest, uop.sources, uop.immediate, uop.symbol, place
