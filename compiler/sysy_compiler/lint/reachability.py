"""Find the statements that control never reaches."""

from collections.abc import Iterator
from dataclasses import replace

from sysy_compiler.diagnostics.diagnostic import Diagnostic, WarningRule
from sysy_compiler.diagnostics.message import Message
from sysy_compiler.semantics.values import Const
from sysy_compiler.syntax import tree
from sysy_compiler.tuples.ir import Block, Function, Graph, Op
from sysy_compiler.tuples.passes.blocks import split_blocks, unreached_quads

UNREACHABLE_CODE = WarningRule(
    "unreachable-code",
    what="No path leads to a statement. Code that a named `const` switches off is let pass.",
    why="It follows a jump or an endless loop, or a literal condition rules it out.",
    example="int main() {\n    return 0;\n    putint(1);\n}\n",
    fixed="int main() {\n    putint(1);\n    return 0;\n}\n",
    marks_dead_code=True,
)


def is_branch(block: Block) -> bool:
    return len(block.successors) == 2


def successor_if(block: Block, truth: bool) -> int:
    """Where a branch goes when the value that it tests has this truth."""
    return block.successors[truth is (block.quads[-1].op is Op.BEQ)]


def _with_literal_conditions_decided(graph: Graph) -> Graph:
    blocks = [
        replace(block, successors=[successor_if(block, bool(tested.bits))])
        if is_branch(block) and type(tested := block.quads[-1].args[0]) is Const
        else block
        for block in graph.blocks
    ]
    return Graph(graph.function, blocks)


def unreachable_code(body: tree.Block, function: Function) -> Iterator[Diagnostic]:
    """One warning for each run of statements. The function must still have its constants, because
    code that a named `const` switches off is let pass."""
    unreached = unreached_quads(_with_literal_conditions_decided(split_blocks(function)))
    pending = [body.statements]
    while pending:
        statements = pending.pop()
        for node in statements:
            start, end = function.statements[node.id]
            if start < end and function.quads[start] in unreached:
                message = Message("this code can never run")
                yield Diagnostic(UNREACHABLE_CODE, node.start, statements[-1].end, message)
                break
            if type(node) is tree.Block:
                pending.append(node.statements)
            elif isinstance(node, tree.Loop):
                pending.append([node.body])
            elif type(node) is tree.If:
                pending += [node.then], [node.otherwise] if node.otherwise else []
