"""SysY text taken through the tuple passes, with the verifier run after each."""

from dataclasses import dataclass

from support.tuple_interpreter import run
from sysy_compiler.semantics.analyser import analyse
from sysy_compiler.semantics.symbols import GlobalSymbol
from sysy_compiler.syntax.tree import FunctionDefinition
from sysy_compiler.tuples.ir import Graph, Op
from sysy_compiler.tuples.lower.statements import lower
from sysy_compiler.tuples.passes.blocks import split_blocks
from sysy_compiler.tuples.passes.constants import remove_constants
from sysy_compiler.tuples.passes.dag import rewrite_blocks
from sysy_compiler.tuples.passes.liveness import remove_dead
from sysy_compiler.tuples.verify import verify
from sysy_compiler.tuples.views.printer import Printer

PRELUDE = (
    "int g, h, ga[4], gb[4]; int call() { g = g + 1; return g; } int two(int x, int y) { return x - y; }\n"
)
PARAMETERS = "int a, int b, int c, float u, float v, int p[], int q[]"


@dataclass
class Stages:
    """Each table is by function name."""

    variables: list[GlobalSymbol]
    written: dict[str, Graph]
    split: dict[str, Graph]
    rewritten: dict[str, Graph]
    pruned: dict[str, Graph]
    """`split` without its dead statements."""
    optimised: dict[str, Graph]

    def run(self, graphs, inputs=(), **options):
        return run(graphs, self.variables, inputs, **options)


def stages_of(source):
    program = analyse(source)
    assert not program.has_errors, [diagnostic.message for diagnostic in program.diagnostics]
    exports = [symbol for item in program.items for symbol in item.checked.exports]
    stages = Stages([symbol for symbol in exports if isinstance(symbol, GlobalSymbol)], {}, {}, {}, {}, {})
    for item in program.items:
        if isinstance(item.checked.parsed.tree, FunctionDefinition):
            key, function = item.key, lower(item.key, item.checked)
            verify(stages.written.setdefault(key, split_blocks(function)))
            verify(stages.split.setdefault(key, split_blocks(remove_constants(function))))
            verify(stages.rewritten.setdefault(key, rewrite_blocks(stages.split[key])))
            verify(stages.pruned.setdefault(key, remove_dead(stages.split[key])), frames_balance=False)
            verify(stages.optimised.setdefault(key, remove_dead(stages.rewritten[key])), frames_balance=False)
    return stages


def stages_of_body(body):
    """`body` is that of `void f(PARAMETERS)`, which follows the PRELUDE."""
    return stages_of(f"{PRELUDE}void f({PARAMETERS}) {{ {body} }} int main() {{ return 0; }}")


def code_of(graph):
    """The tuples on one line, without FUNC and the last bare RET."""
    printer = Printer(graph.function)
    quads = [quad for block in graph.blocks for quad in block.quads][1:]
    if quads[-1].op is Op.RET and not quads[-1].args:
        quads.pop()
    return "; ".join(map(printer.quad, quads))
