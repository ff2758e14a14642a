"""Write a unit as an LLVM module: its function, and the imported bodies for LLVM to inline."""

from collections.abc import Mapping

from sysy_compiler.llvm.emit.body import write_body
from sysy_compiler.llvm.emit.memoise import has_outer_copy, write_lookup
from sysy_compiler.llvm.emit.module import Module
from sysy_compiler.summaries.unit import Unit
from sysy_compiler.tuples.ir import Graph

MAX_TUPLES_WITH_VARIABLES = 5000
"""In a larger function, following the values of variables costs too much."""


def emit_module(unit: Unit, graphs: Mapping[str, Graph], optimise: bool, memoise: bool = False) -> str:
    """Without `optimise`, the module has no imports and takes nothing from the summaries."""
    module = Module(unit, optimise, len(unit.function.quads) <= MAX_TUPLES_WITH_VARIABLES, memoise)
    bodies = (unit.function, *unit.imports) if optimise else (unit.function,)
    definitions = [write_body(module, body, graphs[body.key]) for body in bodies]
    if module.memo is not None:
        if has_outer_copy(unit):
            definitions.append(write_body(module, unit.function, graphs[module.root], is_outer=True))
        definitions.append(write_lookup(module, unit, module.memo))
    return module.text(definitions)
