"""Tail duplication: replace a jump by a copy of its target, if that is short and branches or returns.

    j B2                 addiw a0, a0, 1
    …               →    ret
B2: addiw a0, a0, 1
    ret
"""

from sysy_compiler.backend.ir import Function

_LONGEST_COPIED = 6


def copy_tails(function: Function) -> None:
    for block, after in zip(function.blocks, [*function.blocks[1:], None], strict=True):
        if len(block.successors) != 1 or (target := block.successors[0]) is after:
            continue
        if len(target.successors) != 1 and len(target.uops) <= _LONGEST_COPIED:
            copies = [uop.copy(uop.dest) for uop in target.uops]
            for copy, uop in zip(copies, target.uops, strict=True):
                copy.values = uop.values
            block.uops[-1:], block.successors = copies, target.successors[:]
    reached = {successor for block in function.blocks for successor in block.successors}
    function.blocks[1:] = [block for block in function.blocks[1:] if block in reached]
