"""Compile a program for a debugger: its assembly, and what each line of that means."""

from collections.abc import Sequence
from dataclasses import replace

from sysy_compiler.backend.debug_code import Step
from sysy_compiler.driver.checked import link
from sysy_compiler.driver.debugging.line_table import LineTable
from sysy_compiler.driver.debugging.tables import Row, StackFrame, Variable
from sysy_compiler.driver.incremental.build import Build, Builder, build_snapshot
from sysy_compiler.driver.incremental.joiner import View
from sysy_compiler.driver.incremental.snapshot import snapshot_of
from sysy_compiler.driver.options import Options
from sysy_compiler.driver.output import Output
from sysy_compiler.driver.workers.distributor import Distributor


class DebugBuild:
    """Each `line` is a zero-based line of `assembly`."""

    def __init__(self, build: Build, view: View, options: Options) -> None:
        self.program = build.snapshot.program
        self.view, self.options = view, options
        self.assembly = link(view.text) if options.checked else view.text
        """Ready to run. It starts with the text of an ordinary compile."""
        self.rows: dict[int, Row] = {}
        """The line table, for each instruction of the program's own functions."""
        self._steps: dict[int, Step] = {}
        table = LineTable(self.program)
        for key, result in build.results.items():
            if isinstance(result, Output) and result.debug_code:
                joined = view.lines_of_listing(key)
                for step, row in table.rows(key, result.debug_code):
                    self.rows[joined[step.line]], self._steps[joined[step.line]] = row, step

    def locals_at(self, line: int, depth: int = 0, in_call: bool = False) -> list[Variable]:
        """The variables in scope in `rows[line].frames[depth]`, in the order of their declarations.

        For a caller's frame, give the line of its call and `in_call`. Only the stack and the registers
        that a callee preserves are then named.
        """
        raise NotImplementedError

    def globals_at(self, lines: Sequence[int]) -> list[Variable]:
        """`lines` has the next instruction, then each call that is under way."""
        raise NotImplementedError

    def frame_at(self, line: int) -> StackFrame:
        raise NotImplementedError


def compile_for_debugging(text: str, options: Options, jobs: int | None = None) -> DebugBuild:
    """Raises `ProgramError` or `CompilerBug`. `jobs=0` compiles in this process."""
    with Distributor(jobs) as distributor:
        distributor.prepare(len(text))
        builder = Builder("asm", replace(options, debug=True))
        return DebugBuild(*build_snapshot(snapshot_of(text), builder, distributor), options)
