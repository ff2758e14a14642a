"""Take one unit through the table of passes. Only workers do, since LLVM can abort the process."""

from collections.abc import Callable
from typing import TypeVar

from sysy_compiler.backend.debug_info import take_census
from sysy_compiler.backend.printer import print_function
from sysy_compiler.backend.routines import ROUTINES
from sysy_compiler.backend.select.function import select_instructions
from sysy_compiler.backend.views import show_uops
from sysy_compiler.driver.options import Options
from sysy_compiler.driver.output import TRACE, Change, CompilerBug, Output
from sysy_compiler.driver.table import GRAPH_PASSES, LOOP_PASSES, UOP_PASSES
from sysy_compiler.llvm.emit import memoise
from sysy_compiler.llvm.emit.unit import emit_module
from sysy_compiler.llvm.loading import why_no_llvm
from sysy_compiler.llvm.read.function import read_function
from sysy_compiler.llvm.read.view import show_module
from sysy_compiler.llvm.register_pressure import is_crowded
from sysy_compiler.summaries.unit import Unit
from sysy_compiler.syntax.positions import Listing
from sysy_compiler.tuples.ir import Function, Graph
from sysy_compiler.tuples.loops.surroundings import Surroundings, pure_functions
from sysy_compiler.tuples.passes.blocks import split_blocks
from sysy_compiler.tuples.passes.constants import remove_constants
from sysy_compiler.tuples.remarks import Remark
from sysy_compiler.tuples.views.text import show_blocks

Code = TypeVar("Code")


def compile_unit(
    unit: Unit, options: Options, stage: str = "asm", announce: Callable[[str], None] | None = None
) -> Output:
    """`announce` is given each pass's name as it begins."""
    run = _Run(unit, options, stage, announce)
    try:
        output = run.output()
    except Exception as error:
        raise CompilerBug.caused_by(error, unit.function.key, run.doing) from error
    output.shortfall = run.shortfall
    return output


def _show_flat(function: Function) -> Listing:
    return show_blocks(split_blocks(function))


class _Run:
    def __init__(
        self, unit: Unit, options: Options, stage: str, announce: Callable[[str], None] | None
    ) -> None:
        self.unit = unit
        self.options = options
        self.stage = stage
        self.doing = ""
        self.changes: list[Change] = []
        self.remarks: list[Remark] = []
        self.shortfall = why_no_llvm() if options.optimise else ""
        self._uses_llvm = options.optimise and not self.shortfall and not is_crowded(unit.function)
        self._announce = announce
        self._shown = ""
        self._pure = pure_functions(unit.imports if self._uses_llvm else ())

    def _begin(self, name: str) -> None:
        self.doing = name
        if self._announce:
            self._announce(name)

    def _trace(self, name: str, show: Callable[[Code], Listing], code: Code) -> None:
        """Note the code after a pass, or, without a name, the start of a new form of it."""
        if self.stage == TRACE:
            before, self._shown = self._shown, "\n".join(show(code).lines)
            if name and before != self._shown:
                self.changes.append(Change(name, before, self._shown))

    def output(self) -> Output:
        text = self._module()
        if self.stage in ("llvm", "llvm-opt"):
            return Output(show_module(text))
        self._begin("select")
        function = select_instructions(read_function(text, f"fn.{self.unit.function.key}"))
        self._trace("", show_uops, function)
        for row in UOP_PASSES:
            self._begin(row.name)
            if row.runs(self.options):
                row.run(function, self.options)
                self._trace(row.name, show_uops, function)
            if row.stage == self.stage:
                return Output(show_uops(function))
        self._begin("asm")
        listing = print_function(function)
        called = {uop.symbol for block in function.blocks for uop in block.uops if uop.clobbers}
        routines = tuple(name for name in ROUTINES if name in called)
        return Output(listing, routines, take_census(function, listing, self.remarks), tuple(self.changes))

    def _module(self) -> str:
        unit, optimise = self.unit, self._uses_llvm
        graphs = {function.key: self._graph(function) for function in (unit.imports if optimise else ())}
        self.changes = []
        graphs[unit.function.key] = self._graph(unit.function)
        self._begin("llvm")
        memoises = optimise and unit.knowledge.memo is not None and memoise.NAME not in self.options.disabled
        if self.stage == TRACE or not memoises:
            text = emit_module(unit, graphs, optimise)
            self._trace("", show_module, text)
        if memoises:
            self._begin(memoise.NAME)
            text = emit_module(unit, graphs, optimise, memoise=True)
            self.remarks += memoise.remark_on_calls(unit.function)
            self._trace(memoise.NAME, show_module, text)
        if self.stage != "llvm" and optimise:
            self._begin("llvm-opt")
            from sysy_compiler.llvm.optimise import optimise_module

            text = optimise_module(text)
            self._trace("llvm", show_module, text)
        return text

    def _surroundings(self, function: Function) -> Surroundings:
        if function.key != self.unit.function.key or not self._uses_llvm:
            return Surroundings(self._pure, {}, frozenset())
        knowledge, parameters = self.unit.knowledge, function.parameters
        fixed = {parameters[index]: name for index, name, _ in knowledge.fixed_parameters}
        unshared = frozenset(parameters[index] for index in knowledge.unshared_parameters)
        return Surroundings(self._pure, fixed, unshared)

    def _graph(self, function: Function) -> Graph:
        self._begin("blocks")
        self._trace("", _show_flat, function)
        function = remove_constants(function)
        self._trace("constants", _show_flat, function)
        around = self._surroundings(function)
        for step in LOOP_PASSES:
            self._begin(step.name)
            if step.runs(self.options):
                function = step.run(function, self.remarks, around)
                self._trace(step.name, _show_flat, function)
        graph = split_blocks(function)
        for row in GRAPH_PASSES:
            self._begin(row.name)
            if row.runs(self.options):
                graph = row.run(graph)
                self._trace(row.name, show_blocks, graph)
        return graph
