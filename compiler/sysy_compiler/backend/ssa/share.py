"""Compute a value once where one computation dominates another.

v1 = lla table
v2 = lla table      →    (reads of v2 become reads of v1)
"""

from sysy_compiler.backend.ssa.hoist import is_movable
from sysy_compiler.backend.uops import Block, Function, Uop


def share_repeats(function: Function) -> None:
    children: dict[Block | None, list[Block]] = {}
    for block in function.blocks:
        children.setdefault(block.dominator, []).append(block)
    available: dict[object, Uop] = {}
    replacements: dict[int, int] = {}
    # A block to visit, or the keys to forget once all that it dominates is done.
    stack: list[Block | list[object]] = [function.blocks[0]]
    while stack:
        top = stack.pop()
        if isinstance(top, list):
            for key in top:
                del available[key]
            continue
        added: list[object] = []
        kept = []
        for uop in top.uops:
            if is_movable(uop):
                sources = tuple([replacements.get(source, source) for source in uop.sources])
                key = (uop.op, sources, uop.immediate, uop.symbol, uop.slot)
                if key in available:
                    replacements[uop.dest] = available[key].dest
                    available[key].exact &= uop.exact
                    continue
                available[key] = uop
                added.append(key)
            kept.append(uop)
        top.uops = kept
        stack += [added, *children.get(top, ())]
    function.replace(replacements)
