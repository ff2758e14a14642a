"""Code sinking: move a computation to the one block that reads it, if that block runs less often.

  v2 = addiw v1, 1                 blt v1, v0, pick
  blt v1, v0, pick          →    pick:
pick:                              v2 = addiw v1, 1
"""

from sysy_compiler.backend.ir import Block, Function, Uop
from sysy_compiler.backend.passes.loop_invariants import is_movable


def sink_values(function: Function) -> None:
    users: dict[int, Block | None] = {}  # None where there are several

    def use(vreg: int, block: Block) -> None:
        users[vreg] = block if users.get(vreg, block) is block else None

    for block in function.blocks:
        for phi in block.phis:
            for predecessor, source in phi.sources.items():
                use(source, predecessor)
    arriving: dict[Block, list[Uop]] = {}
    for block in reversed(function.blocks):
        kept = []
        for uop in reversed(block.uops):
            home = users.get(uop.dest)
            if (
                home
                and home.loop is block.loop
                and home.frequency < 0.9 * block.frequency
                and is_movable(uop)
                # The core predicates the arm of a `select` only while it is one ALU instruction.
                and not (home.name == "pick" and (uop.op.pipe or home in arriving))
            ):
                arriving.setdefault(home, []).append(uop)
            else:
                home = block
                kept.append(uop)
            for source in uop.sources:
                use(source, home)
        block.uops = kept[::-1]
    for block, uops in arriving.items():
        block.uops[:0] = reversed(uops)
