"""Show a schedule as text, with one line for each cycle or stall."""

from sysy_compiler.backend.charts.schedule import BlockTime, Issued, ScheduleChart
from sysy_compiler.backend.report import LoopTime
from sysy_compiler.diagnostics.message import Message, plural
from sysy_compiler.syntax.positions import Listing

PIPES = (Message("pipe A: ALU, memory"), Message("pipe B: ALU, branch, mul, div, float"))
LEFT_OUT = Message("These times leave out cache misses, mispredicted branches and the time in callees.")


def _cycles(count: float) -> Message:
    return plural("{count:g} cycle", "{count:g} cycles", count)


def summarise_block(block: BlockTime) -> Message:
    if not block.cycles:
        return Message("{label}: empty", label=block.label)
    issue, path = _cycles(block.cycles[-1].last), _cycles(block.critical_path)
    return Message(
        "{label}: issues in {issue}; critical path of {path}", label=block.label, issue=issue, path=path
    )


def summarise_loop(loop: LoopTime) -> Message:
    summary = Message(
        "loop: about {cycles} an iteration, for {instructions} in {blocks}",
        cycles=_cycles(loop.cycles),
        instructions=plural("{count:g} instruction", "{count:g} instructions", loop.instructions),
        blocks=", ".join(loop.path),
    )
    if loop.has_inner_loops:
        return Message("{summary}, without the repeats of inner loops", summary=summary)
    return summary


def with_variables(issued: Issued) -> str:
    printed = issued.printed
    return f"{printed.text} ({printed.variables})" if printed.variables else printed.text


def show_schedule(chart: ScheduleChart) -> Listing:
    listing = Listing()
    rows = [[*map(_cell, cycles.pipes)] for block in chart.blocks for cycles in block.cycles]
    pipes = [pipe.in_english() for pipe in PIPES]
    left, right = [max(map(len, column)) + 2 for column in zip(pipes, *rows, strict=True)]
    listing.add(f"{chart.function}:", *chart.site[:1])
    listing.add(f"  ; * marks the critical path. {LEFT_OUT.in_english()}")
    listing.add(f"  {'cycle':>7}    {pipes[0]:{left}}{pipes[1]}")
    for block in chart.blocks:
        listing.add(f"  {summarise_block(block).in_english()}")
        for loop in block.loops:
            listing.add(f"  {summarise_loop(loop).in_english()}")
        for cycles in block.cycles:
            first, second = map(_cell, cycles.pipes)
            sites = [issued.printed.site for issued in cycles.pipes if issued and issued.printed.site]
            remark = cycles.remark.in_english() if cycles.remark else ""
            line = f"  {cycles.span:>7}  {first:{left}}{second:{right}}  {remark}"
            listing.add(line.rstrip(), *(sites[0] if sites else ()))
    return listing


def _cell(issued: Issued | None) -> str:
    return f"{'*' if issued.is_critical else ' '} {with_variables(issued)}" if issued else "  -"
