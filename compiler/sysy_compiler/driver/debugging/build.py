"""Compile a program for a debugger: its assembly, and what each line of that means."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache

from sysy_compiler.diagnostics.dialect import Dialect
from sysy_compiler.driver.checked import link
from sysy_compiler.driver.debugging.global_variables import (
    describe_globals,
    describe_stored,
    never_stored,
    stored_late,
)
from sysy_compiler.driver.debugging.line_table import make_rows
from sysy_compiler.driver.debugging.locations import Locations
from sysy_compiler.driver.debugging.source import Source
from sysy_compiler.driver.debugging.speculation import mark_speculated
from sysy_compiler.driver.debugging.stack_frame import describe_frame
from sysy_compiler.driver.debugging.tables import Reason, Row, StackFrame, Variable
from sysy_compiler.driver.incremental.build import Build, Builder, build_snapshot
from sysy_compiler.driver.incremental.joiner import View
from sysy_compiler.driver.incremental.snapshot import snapshot_of
from sysy_compiler.driver.options import Options
from sysy_compiler.driver.output import Output
from sysy_compiler.driver.workers.distributor import Distributor
from sysy_compiler.syntax.positions import Position


class DebugBuild:
    """Each `line` is a zero-based line of `assembly`. One that has no row has no locals and no frame."""

    def __init__(self, build: Build, view: View, options: Options) -> None:
        self.program = build.snapshot.program
        self.view = view
        self.assembly = link(view.text) if options.checked else view.text
        """Ready to run. It starts with the text of an ordinary compile."""
        self.rows: dict[int, Row] = {}
        """The line table, for each instruction of the program's own functions."""
        self._listed: dict[int, int] = {}
        """The line of each row in its function's listing."""
        self.options, self._padded_rows = options, build.padded_rows
        source = self._source = Source(build.snapshot)
        outputs = {key: result for key, result in build.results.items() if isinstance(result, Output)}
        codes = self._codes = {
            key: mark_speculated(source, each.debug_code) for key, each in outputs.items() if each.debug_code
        }
        for key, code in codes.items():
            joined = view.lines_of_listing(key)
            for line, row in make_rows(source, code).items():
                self.rows[joined[line]], self._listed[joined[line]] = row, line
        self._locations = cache(lambda key: Locations(source, codes[key], options.level, build.padded_rows))
        self._stored_late = cache(lambda key: stored_late(source, codes[key]))

    def locals_at(self, line: int, depth: int = 0, in_call: bool = False) -> list[Variable]:
        """The variables in scope in `rows[line].frames[depth]`, in the order of their declarations.

        For a caller's frame, give the line of its call and `in_call`. Only the stack and the registers
        that a callee preserves are then named.
        """
        if line not in self.rows:
            return []
        locations = self._locations(self.rows[line].function)
        variables = locations.variables_at(self._listed[line], depth, in_call)
        if position := locations.position_at(self._listed[line], depth):
            variables += self._statics_at(position, line)
        return sorted(variables, key=lambda each: each.line)

    def _statics_at(self, position: Position, line: int) -> Iterator[Variable]:
        outline = self._source.outline(position.item)
        for local in outline.statics_in_scope(position.node):
            assert local.static is not None
            declarator = Position(position.item, local.node)
            stored = describe_stored(
                self._source,
                declarator,
                local.static,
                self._gone([line]),
                self._padded_rows,
                self.options.optimise,
            )
            yield replace(
                stored, name=local.name, is_hidden=outline.resolve(local.name, position.node) is not local
            )

    def _gone(self, lines: Sequence[int]) -> dict[str, Reason]:
        """The globals whose memory cannot be trusted while the code at these lines runs."""
        gone = never_stored(self._codes.values())
        for key in {
            self.rows[line].function for line in lines if self.options.optimise and line in self.rows
        }:
            gone |= dict.fromkeys(self._stored_late(key), Reason.KEPT_IN_REGISTER)
        return gone

    def globals_at(self, lines: Sequence[int]) -> list[Variable]:
        """`lines` has the next instruction, then each call that is under way."""
        gone, optimised = self._gone(lines), self.options.optimise
        hidden = {variable.name for line in lines[:1] for variable in self.locals_at(line)}
        return list(describe_globals(self._source, gone, hidden, self._padded_rows, optimised))

    def frame_at(self, line: int) -> StackFrame:
        if line not in self.rows:
            return StackFrame(0, ())
        row = self.rows[line]
        code = self._codes[row.function]
        holdings = self._locations(row.function).holdings_at(self._listed[line])
        variables = [each for depth in range(len(row.frames)) for each in self.locals_at(line, depth)]
        declared = {each.name for key in code.bodies for each in self._source.outline(key).variables}
        return describe_frame(code, holdings, variables, declared)


def compile_for_debugging(
    text: str, options: Options, jobs: int | None = None, dialect: Dialect = Dialect.SYSY
) -> DebugBuild:
    """Raises `ProgramError` or `CompilerBug`. `jobs=0` compiles in this process."""
    with Distributor(jobs) as distributor:
        distributor.prepare(len(text))
        builder = Builder("asm", replace(options, debug=True))
        return DebugBuild(*build_snapshot(snapshot_of(text, dialect), builder, distributor), options)
