"""Write a unit as an LLVM module: its function, and the imported bodies for LLVM to inline."""

from sysy_compiler.llvm.emit.body import write_body
from sysy_compiler.llvm.emit.module import Module
from sysy_compiler.summaries.unit import Knowledge
from sysy_compiler.tuples.ir import Graph


def emit_module(graphs: list[Graph], knowledge: Knowledge | None) -> str:
    """The unit's own function comes last in `graphs`. `knowledge` is None unless LLVM's passes will run."""
    module = Module([graph.function for graph in graphs], knowledge)
    return module.text([write_body(module, graph) for graph in (graphs[-1], *graphs[:-1])])
