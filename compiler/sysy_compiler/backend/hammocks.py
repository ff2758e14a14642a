"""Hammocks: a branch whose two paths only compute one value, and then meet again.

head: blt v1, v0, join
arm:  v2 = addiw v1, 1
join: v3 = phi v0, v2

The U74 predicates a branch over one ALU instruction. The two then run as one, and are never mispredicted.
"""

from collections import Counter
from dataclasses import dataclass

from sysy_compiler.backend.ir import Block, Function, Uop
from sysy_compiler.target.instructions import Unit
from sysy_compiler.target.registers import SP


@dataclass(frozen=True, slots=True)
class Hammock:
    head: Block
    arms: list[Block]
    """One or two blocks. Only the head leads to them, and they lead only to the join."""
    join: Block
    is_closed: bool
    """No other path leads to the join."""

    @property
    def work(self) -> list[Uop]:
        return [uop for arm in self.arms for uop in arm.uops[:-1]]

    @property
    def is_predicated(self) -> bool:
        return len(self.arms) == len(self.work) == 1


def is_simple(uop: Uop) -> bool:
    """It is one ALU instruction, which cannot fault."""
    return uop.op.unit is Unit.ALU and uop.op.latency == 1 and uop.dest != SP


def find_hammocks(function: Function) -> list[Hammock]:
    """Those whose arms hold only simple Uops."""
    entrances = Counter([after for block in function.blocks for after in block.successors])
    hammocks = []
    for head in function.blocks:
        if len(head.successors) != 2:
            continue
        arms = [
            block
            for block in head.successors
            if entrances[block] == len(block.successors) == 1
            and not block.phis
            and all(map(is_simple, block.uops[:-1]))
        ]
        first, second = [block.successors[0] if block in arms else block for block in head.successors]
        if first is second and first is not head:
            hammocks.append(Hammock(head, arms, first, entrances[first] == 2))
    return hammocks
