"""Take one unit through the table. Only workers do, since LLVM can abort the process.

The runner alone verifies, traces and times the passes, and names the one that failed.
"""

import os
from collections.abc import Callable, Sequence
from time import perf_counter
from typing import Any

from sysy_compiler.backend.debug_info import make_report
from sysy_compiler.backend.printer import Assembly
from sysy_compiler.diagnostics.bugs import CompilerBug
from sysy_compiler.driver.options import Options
from sysy_compiler.driver.output import TRACE, Change, Output
from sysy_compiler.driver.passes import Context, Pass
from sysy_compiler.driver.table import PASSES, STAGES_IN_WORKERS
from sysy_compiler.llvm.loading import why_no_llvm
from sysy_compiler.llvm.register_pressure import is_crowded
from sysy_compiler.summaries.unit import Knowledge, Unit

VERIFY = "SYSY_VERIFY"
"""With this variable set, as it is in the tests, the code is verified after every pass."""


def compile_unit(
    unit: Unit,
    options: Options,
    stage: str = "asm",
    announce: Callable[[str], None] = lambda name: None,
    passes: Sequence[Pass] = PASSES,
) -> Output:
    """`announce` is given each pass's name as it begins."""
    shortfall = why_no_llvm() if options.optimise else None
    context = Context(unit, options, options.optimise and not shortfall and not is_crowded(unit.function))
    goal = STAGES_IN_WORKERS[stage]
    changes: list[Change] = []
    seconds: dict[str, float] = {}
    code: Any = [*(unit.imports if context.uses_llvm else ()), unit.function]
    for row in passes:
        try:
            if row.runs(context):
                announce(row.name)
                is_traced = stage == TRACE and row.takes.notation == row.gives.notation
                before = row.takes.show(code) if is_traced else None
                started = perf_counter()
                code = row.run(code, context)
                seconds[row.name] = perf_counter() - started
                if VERIFY in os.environ:
                    row.gives.verify(code)
                if before and before.lines != (after := row.gives.show(code)).lines:
                    changes.append(Change(row.name, row.summary, before, after))
                    if row.name == "llvm":
                        from sysy_compiler.driver.trace import trace_llvm

                        changes += trace_llvm(context.written_module)
            if row.name == goal.last:
                chart = goal.chart(code) if goal.chart else None
                listing = (goal.show or row.gives.show)(chart or code)
                output = Output(listing, changes=tuple(changes), seconds=seconds)
                output.chart, output.shortfall = chart, shortfall
                if stage == TRACE:
                    from sysy_compiler.driver.trace import show_changes

                    output.listing = show_changes(unit.function.key, changes)
                if isinstance(code, Assembly):
                    _describe(code, context, output)
                return output
        except Exception as error:
            raise CompilerBug.caused_by(error, unit.function.key, row.name) from error
    raise ValueError(f"the table has no pass '{goal.last}'")


def _describe(assembly: Assembly, context: Context, output: Output) -> None:
    """Add to the output what the joiner, the editor and the debugger need to know of the finished code."""
    output.routines = assembly.routines
    if context.options.reports:
        output.report = make_report(assembly, context.remarks)
        output.report.survey = context.survey
    if context.options.debug:
        from sysy_compiler.backend.debug_code import describe_code

        facts = context.knowledge or Knowledge()
        output.debug_code = describe_code(assembly.function, context.unit, facts, context.remarks)
