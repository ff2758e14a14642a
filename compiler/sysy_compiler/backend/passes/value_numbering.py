"""Dominator-based value numbering: compute a value once where one computation dominates another.

v1 = lla table
v2 = lla table      →    (reads of v2 become reads of v1)
"""

from itertools import accumulate

from sysy_compiler.backend.ir import Block, Function, Uop
from sysy_compiler.backend.passes.loop_invariants import is_movable

_FARTHEST = 3000
"""In Uops. A value from further back is computed again, which bounds how many are live at once."""


def number_values(function: Function) -> None:
    children: dict[Block | None, list[Block]] = {}
    for block in function.blocks:
        children.setdefault(block.dominator, []).append(block)
    starts = [0, *accumulate(len(block.uops) for block in function.blocks)]
    available: dict[object, tuple[Uop, int]] = {}
    replacements: dict[int, int] = {}
    # A block to visit, or the keys to forget once all that it dominates is done.
    stack: list[Block | list[object]] = [function.blocks[0]]
    while stack:
        top = stack.pop()
        if isinstance(top, list):
            for key in top:
                available.pop(key, None)
            continue
        added: list[object] = []
        kept = []
        for place, uop in enumerate(top.uops, starts[top.number]):
            if is_movable(uop):
                sources = tuple([replacements.get(source, source) for source in uop.sources])
                key = (uop.op, sources, uop.immediate, uop.symbol, uop.slot)
                if key in available and place - available[key][1] <= _FARTHEST:
                    earlier = available[key][0]
                    replacements[uop.dest] = earlier.dest
                    earlier.exact &= uop.exact
                    continue
                available[key] = uop, place
                added.append(key)
            kept.append(uop)
        top.uops = kept
        stack += [added, *children.get(top, ())]
    function.replace(replacements)
