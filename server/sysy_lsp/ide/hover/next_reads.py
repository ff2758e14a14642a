"""Follow a variable's value forward to the first read on each path."""

from sysy_compiler.tuples.ir import Op, Quad, Var
from sysy_compiler.tuples.passes.liveness import Name
from sysy_lsp.ide.hover.facts import Facts


def next_reads(facts: Facts, points: list[int], variable: Var, frame: Name) -> list[int]:
    """Find the tuples that next read the value which `frame` of `variable` has at `points`."""
    found = set()
    work = [(point, frame) for point in points]
    seen = set(work)
    while work:
        point, start = work.pop()
        block = facts.block_at(point)
        name: Name | None = start
        for index in range(point, facts.block_starts[block.number] + len(block.quads)):
            quad = facts.function.quads[index]
            if name is variable and quad.op is not Op.PUSH and any(arg is variable for arg in quad.args):
                found.add(index)
                break
            if quad.dest is variable:
                name = _frame_after(quad, variable, name)
                if name is None:
                    break
        else:
            assert name is not None
            for number in block.successors:
                entry = (facts.block_starts[number], name)
                if entry not in seen and facts.liveness.is_live_in(facts.graph.blocks[number], name):
                    seen.add(entry)
                    work.append(entry)
    return sorted(found)


def _frame_after(quad: Quad, variable: Var, frame: Name | None) -> Name | None:
    """Return where the value is after `quad` writes `variable`, or None if it is gone."""
    if frame is variable:
        return quad.slot if quad.op is Op.PUSH else None
    return variable if quad.op is Op.POP and quad.slot == frame else frame
