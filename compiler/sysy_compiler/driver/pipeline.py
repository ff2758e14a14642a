"""Take one unit through the table of passes. Only workers do, since LLVM can abort the process."""

from sysy_compiler.backend.finish.printer import print_function
from sysy_compiler.backend.routines import ROUTINES
from sysy_compiler.backend.select.function import select_instructions
from sysy_compiler.backend.views import show_uops
from sysy_compiler.driver.options import Options
from sysy_compiler.driver.output import CompilerBug, Output
from sysy_compiler.driver.stages import GRAPH_PASSES, UOP_PASSES, blocks_of
from sysy_compiler.llvm.emit import emit_module
from sysy_compiler.llvm.reader import read_function
from sysy_compiler.llvm.reader_view import show_module
from sysy_compiler.summaries.unit import Unit


def compile_unit(unit: Unit, options: Options, stage: str = "asm") -> Output:
    run = _Run(unit, options)
    try:
        return run.until(stage)
    except Exception as error:
        raise CompilerBug(unit.function.key, run.doing, f"{type(error).__name__}: {error}") from error


class _Run:
    def __init__(self, unit: Unit, options: Options) -> None:
        self.unit = unit
        self.options = options
        self.doing = ""

    def until(self, stage: str) -> Output:
        text = self._write_module()
        if stage != "llvm" and self.options.optimise:
            self.doing = "llvm-opt"
            from sysy_compiler.llvm.passes import optimise_module

            text = optimise_module(text)
        if stage in ("llvm", "llvm-opt"):
            return Output(show_module(text))
        self.doing = "select"
        function = select_instructions(read_function(text, f"fn.{self.unit.function.key}"))
        for row in UOP_PASSES:
            self.doing = row.name
            if row.runs(self.options):
                row.run(function, self.options)
            if row.stage == stage:
                return Output(show_uops(function))
        self.doing = "asm"
        called = {uop.symbol for block in function.blocks for uop in block.uops if uop.clobbers}
        return Output(print_function(function), tuple(name for name in ROUTINES if name in called))

    def _write_module(self) -> str:
        unit, graphs = self.unit, {}
        for function in (unit.function, *(unit.imports if self.options.optimise else ())):
            self.doing = "blocks"
            graph = blocks_of(function)
            for row in GRAPH_PASSES:
                self.doing = row.name
                graph = row.run(graph) if row.runs(self.options) else graph
            graphs[function.key] = graph
        self.doing = "llvm"
        return emit_module(unit, graphs, self.options.optimise)
