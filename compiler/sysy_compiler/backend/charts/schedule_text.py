"""Show a schedule as text, with one line for each cycle or stall."""

from sysy_compiler.backend.charts.schedule import BlockTime, Issued, ScheduleChart
from sysy_compiler.backend.report import LoopTime
from sysy_compiler.syntax.positions import Listing

PIPES = ("pipe A: ALU, memory", "pipe B: ALU, branch, mul, div, float")
LEFT_OUT = "These times leave out cache misses, mispredicted branches and the time in callees."


def _counted(count: float, noun: str) -> str:
    return f"{count:g} {noun}{'' if count == 1 else 's'}"


def summarise_block(block: BlockTime) -> str:
    if not block.cycles:
        return f"{block.label}: empty"
    issue, path = _counted(block.cycles[-1].last, "cycle"), _counted(block.critical_path, "cycle")
    return f"{block.label}: issues in {issue}; critical path of {path}"


def summarise_loop(loop: LoopTime) -> str:
    cycles, instructions = _counted(loop.cycles, "cycle"), _counted(loop.instructions, "instruction")
    repeats = ", without the repeats of inner loops" if loop.has_inner_loops else ""
    return f"loop: about {cycles} an iteration, for {instructions} in {', '.join(loop.path)}{repeats}"


def with_variables(issued: Issued) -> str:
    printed = issued.printed
    return f"{printed.text} ({printed.variables})" if printed.variables else printed.text


def show_schedule(chart: ScheduleChart) -> Listing:
    listing = Listing()
    rows = [[*map(_cell, cycles.pipes)] for block in chart.blocks for cycles in block.cycles]
    left, right = [max(map(len, column)) + 2 for column in zip(PIPES, *rows, strict=True)]
    listing.add(f"{chart.function}:", *chart.site[:1])
    listing.add(f"  ; * marks the critical path. {LEFT_OUT}")
    listing.add(f"  {'cycle':>7}    {PIPES[0]:{left}}{PIPES[1]}")
    for block in chart.blocks:
        listing.add(f"  {summarise_block(block)}")
        for loop in block.loops:
            listing.add(f"  {summarise_loop(loop)}")
        for cycles in block.cycles:
            first, second = map(_cell, cycles.pipes)
            sites = [issued.printed.site for issued in cycles.pipes if issued and issued.printed.site]
            line = f"  {cycles.span:>7}  {first:{left}}{second:{right}}  {cycles.remark}"
            listing.add(line.rstrip(), *(sites[0] if sites else ()))
    return listing


def _cell(issued: Issued | None) -> str:
    return f"{'*' if issued.is_critical else ' '} {with_variables(issued)}" if issued else "  -"
