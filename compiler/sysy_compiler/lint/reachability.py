"""Find the blocks and statements that control never reaches."""

from collections.abc import Iterator

from sysy_compiler.diagnostics import lint_rules as rules
from sysy_compiler.diagnostics.diagnostic import Diagnostic
from sysy_compiler.semantics.values import Const
from sysy_compiler.syntax import tree
from sysy_compiler.tuples.ir import Block, Graph, Op, Quad


def is_branch(block: Block) -> bool:
    return len(block.successors) == 2


def successor_if(block: Block, truth: bool) -> int:
    """Where a branch goes when the value that it tests has this truth."""
    return block.successors[truth is (block.quads[-1].op is Op.BEQ)]


def unreached_blocks(graph: Graph) -> list[Block]:
    """A branch on a constant goes one way."""
    reached, pending = {0}, [0]
    while pending:
        block = graph.blocks[pending.pop()]
        successors = block.successors
        if is_branch(block) and type(tested := block.quads[-1].args[0]) is Const:
            successors = [successor_if(block, bool(tested.bits))]
        for successor in successors:
            if successor not in reached:
                reached.add(successor)
                pending.append(successor)
    return [block for block in graph.blocks if block.number not in reached]


def unreachable_code(body: tree.Block, graph: Graph, unreached: set[Quad]) -> Iterator[Diagnostic]:
    """One warning for each run of statements."""
    function = graph.function
    pending = [body.statements]
    while pending:
        statements = pending.pop()
        for node in statements:
            start, end = function.statements[node.id]
            if start < end and function.quads[start] in unreached:
                message = "this code can never run"
                yield Diagnostic(rules.UNREACHABLE_CODE, node.start, statements[-1].end, message)
                break
            if type(node) is tree.Block:
                pending.append(node.statements)
            elif type(node) is tree.While:
                pending.append([node.body])
            elif type(node) is tree.If:
                pending += [node.then], [node.otherwise] if node.otherwise else []
