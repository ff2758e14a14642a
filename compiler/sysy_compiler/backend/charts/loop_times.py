"""Estimate the cycles of one iteration of each loop in the finished code.

The path through the loop that has the most instructions is run several times on the model of the core, so
that an iteration also waits for the results of the one before it.
"""

from itertools import pairwise

from sysy_compiler.analysis.graphs import reverse_postorder
from sysy_compiler.backend.charts.core import Core
from sysy_compiler.backend.charts.instructions import Instructions, Step
from sysy_compiler.backend.ir import Block, Function, Loop
from sysy_compiler.backend.report import LoopTime
from sysy_compiler.target.instructions import Form

_WARM_UP = 4
_MEASURED = 4


def time_loops(function: Function, code: Instructions) -> list[LoopTime]:
    """The loops are those from before tail duplication, which can give a loop several entrances."""
    members: dict[Loop, list[Block]] = {}
    for block in function.blocks:
        loop = block.loop
        while loop is not None:
            members.setdefault(loop, []).append(block)
            loop = loop.parent
    return [time for loop, blocks in members.items() if (time := _time_loop(loop, blocks, code))]


def _time_loop(loop: Loop, blocks: list[Block], code: Instructions) -> LoopTime | None:
    own = [block for block in blocks if block.loop is loop]
    # One iteration runs the header's code once, in the header itself or in a copy.
    headers = [block for block in own if block is loop.header or loop.header in block.copied]
    rest = [block for block in blocks if block not in headers]
    cycles = [_longest_cycle([header, *rest], code) for header in headers]
    path = max(cycles, key=lambda path: sum(len(code.steps[block]) for block in path), default=[])
    if not path:
        return None
    runs, inside = _runs(path, code), set(blocks)
    steps = [step for run in runs for step in run]
    return LoopTime(
        tuple(code.labels[block] for block in path),
        sum(len(step.printed) for step in steps),
        _cycles(runs),
        any(step.uop.op.form is Form.CALL for step in steps),
        len(own) < len(blocks),
        tuple(block.uops[-1].site for block in own if not inside.issuperset(block.successors)),
    )


def _longest_cycle(blocks: list[Block], code: Instructions) -> list[Block]:
    """A path among the blocks, from the first to one that goes back to it. It is empty if there is none."""
    start, numbers = blocks[0], {block: number for number, block in enumerate(blocks)}
    graph = [[numbers[after] for after in block.successors if after in numbers] for block in blocks]
    lengths: dict[Block, int] = {}
    choices: dict[Block, Block] = {}
    for number in reversed(reverse_postorder(graph)):
        block = blocks[number]
        # A block that has no length yet lies behind an inner loop's back edge, or outside the loop.
        successors = [code.predicated[block].join] if block in code.predicated else block.successors
        if onward := [after for after in successors if after in lengths or after is start]:
            choices[block] = max(onward, key=lambda after: lengths.get(after, 0))
            lengths[block] = len(code.steps[block]) + lengths.get(choices[block], 0)
    path = [start] if start in choices else []
    while path and choices[path[-1]] is not start:
        path.append(choices[path[-1]])
    return path


def _runs(path: list[Block], code: Instructions) -> list[list[Step]]:
    """The steps of one iteration, cut after each jump or branch that is taken."""
    runs: list[list[Step]] = [[]]
    for block, after in pairwise([*path, path[0]]):
        for step in code.steps[block]:
            runs[-1].append(step)
            if step.target is after:
                runs.append([])
                break
    return runs


def _cycles(runs: list[list[Step]]) -> float:
    core, ends = Core(), []
    for _ in range(_WARM_UP + _MEASURED):
        for index, run in enumerate(runs):
            if index:
                core.end_cycle()
            for step in run:
                core.issue(step.uop)
        ends.append(core.cycle)
    return (ends[-1] - ends[_WARM_UP - 1]) / _MEASURED
