"""Find the instructions that stand above their `if`, but still have a line from inside it.

    if (c) x = a[0];            lw   t0, 0(s1)      # the line of `y = a[0] + 1`
    else y = a[0] + 1;     →    beq  s0, zero, .Lelse

When LLVM joins the same load from two paths, it keeps the position of one. A debugger must not stop there.
"""

from dataclasses import replace

from sysy_compiler.backend.debug_code import DebugCode, Step
from sysy_compiler.driver.debugging.source import Source
from sysy_compiler.llvm.ir import Moved
from sysy_compiler.syntax import tree


def mark_speculated(source: Source, code: DebugCode) -> DebugCode:
    blocks = [
        _mark(source, block) if len(successors) == 2 and block[-1].site else block
        for block, successors in zip(code.blocks, code.successors, strict=True)
    ]
    return replace(code, blocks=blocks)


def _mark(source: Source, block: list[Step]) -> list[Step]:
    """The block ends with a branch."""
    branch = block[-1].site
    key, statement = source.statement_of(branch[0])
    nodes = source.outline(key).nodes
    test = nodes[statement]
    if not isinstance(test, tree.If):
        return block

    def is_inside(step: Step) -> bool:
        site = step.site[-len(branch) :]
        if len(site) < len(branch) or site[0].item != key or site[1:] != branch[1:]:
            return False
        return test.then.start <= nodes[site[0].node].start < test.end

    return [replace(step, site=Moved(step.site)) if is_inside(step) else step for step in block]
