"""The chart of a schedule: each block of the finished code, cycle by cycle.

A block is timed alone, with all its inputs ready. Blocks with only a predicated branch between them always
run together, so they are timed as one.
"""

from dataclasses import dataclass, replace
from itertools import groupby

from sysy_compiler.backend.charts.core import Core, Issue
from sysy_compiler.backend.charts.instructions import Instructions, Printed, Step
from sysy_compiler.backend.charts.loop_times import time_loops
from sysy_compiler.backend.ir import Block, Function
from sysy_compiler.backend.report import LoopTime
from sysy_compiler.diagnostics.message import Message
from sysy_compiler.llvm.ir import Site
from sysy_compiler.target.instructions import Unit
from sysy_compiler.target.registers import NAMES


@dataclass(frozen=True, slots=True)
class Issued:
    printed: Printed
    is_critical: bool


@dataclass(frozen=True, slots=True)
class Cycles:
    """One cycle in which something issues, or a stall of one or more. They count from 1."""

    first: int
    last: int
    pipes: tuple[Issued | None, Issued | None]
    remark: Message | None

    @property
    def span(self) -> str:
        return str(self.first) if self.first == self.last else f"{self.first}-{self.last}"


@dataclass(frozen=True, slots=True)
class BlockTime:
    label: str
    cycles: list[Cycles]
    critical_path: int
    """The sum of the latencies along its longest chain of results."""
    loops: list[LoopTime]
    """Those whose timed path begins here."""


@dataclass(frozen=True, slots=True)
class ScheduleChart:
    function: str
    site: Site
    blocks: list[BlockTime]

    @property
    def loops(self) -> list[LoopTime]:
        return [loop for block in self.blocks for loop in block.loops]


def chart_schedule(function: Function) -> ScheduleChart:
    code = Instructions(function)
    arms = {hammock.arms[0] for hammock in code.predicated.values()}
    joins = {hammock.join for hammock in code.predicated.values() if hammock.is_closed}
    stretches: list[list[Block]] = []
    for block in function.blocks:
        if block in joins:
            stretches[-1].append(block)
        elif block not in arms:
            stretches.append([block])
    loops = {loop.path[0]: loop for loop in time_loops(function, code)}
    return ScheduleChart(function.name, function.site, [_time(blocks, code, loops) for blocks in stretches])


def _time(blocks: list[Block], code: Instructions, loops: dict[str, LoopTime]) -> BlockTime:
    core, labels = Core(), [code.labels[block] for block in blocks]
    steps = [step for block in blocks for step in code.steps[block]]
    issues = [core.issue(step.uop) for step in steps]
    length, critical = _critical_path(steps, issues)
    cycles: list[Cycles] = []
    for cycle, members in groupby(range(len(steps)), lambda index: issues[index].cycle + 1):
        group, done = list(members), cycles[-1].last if cycles else 0
        leader = issues[group[0]]
        if cycle > done + 1:
            cycles.append(Cycles(done + 1, cycle - 1, (None, None), _stall(leader, steps, issues)))
        elif leader.awaited is not None and leader.register:
            remark = Message("the next needs {register}", register=NAMES[leader.register])
            if cycles[-1].remark:
                remark = Message("{first}; {second}", first=cycles[-1].remark, second=remark)
            cycles[-1] = replace(cycles[-1], remark=remark)
        is_late = any(issues[index].is_late and not steps[index].uop.op.stores for index in group)
        pipes = _fill_pipes([(steps[index], index in critical) for index in group])
        cycles.append(Cycles(cycle, cycle, pipes, Message("late ALU") if is_late else None))
    return BlockTime(labels[0], cycles, length, [loops[label] for label in labels if label in loops])


def _critical_path(steps: list[Step], issues: list[Issue]) -> tuple[int, set[int]]:
    """The length of the longest chain in which each step reads the register that the one before wrote."""
    lengths: list[int] = []
    for step, issue in zip(steps, issues, strict=True):
        lengths.append(step.uop.op.latency + max([lengths[n] for n in issue.producers], default=0))
    path, candidates = set[int](), tuple(range(len(steps)))
    while candidates:
        path.add(last := max(candidates, key=lengths.__getitem__))
        candidates = issues[last].producers
    return max(lengths, default=0), path


def _stall(issue: Issue, steps: list[Step], issues: list[Issue]) -> Message:
    assert issue.awaited is not None
    awaited = steps[issue.awaited].printed[-1]
    origin = Message(
        "the {mnemonic} of cycle {cycle}",
        mnemonic=awaited.text.split()[0],
        cycle=issues[issue.awaited].cycle + 1,
    )
    if not issue.register:
        return Message("stall: waits for the divider, busy with {origin}", origin=origin)
    variables = f" ({awaited.variables})" if awaited.variables else ""
    return Message(
        "stall: waits for {value} from {origin}", value=NAMES[issue.register] + variables, origin=origin
    )


def _fill_pipes(group: list[tuple[Step, bool]]) -> tuple[Issued | None, Issued | None]:
    """Those that can use only one of the pipes choose first."""
    pipes: list[Issued | None] = [None, None]
    for step, is_critical in sorted(group, key=lambda entry: entry[0].uop.op.unit is Unit.ALU):
        own, *skipped = [Issued(printed, is_critical) for printed in step.printed]
        needs_second = step.uop.op.unit in (Unit.LONG, Unit.BRANCH)
        pipes[1 if needs_second else pipes.index(None)] = own
        if skipped:
            pipes[0] = skipped[0]
    return pipes[0], pipes[1]
