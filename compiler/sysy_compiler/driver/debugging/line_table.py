"""The line table: the source line of each instruction, and the instructions at which statements start."""

from collections.abc import Iterator

from sysy_compiler.backend.debug_code import DebugCode, Step
from sysy_compiler.driver.debugging.tables import Row, SourceFrame
from sysy_compiler.llvm.ir import Moved, Site
from sysy_compiler.semantics.program import Program
from sysy_compiler.syntax import tree
from sysy_compiler.syntax.positions import Position
from sysy_compiler.syntax.walk import children


def line_of(program: Program, position: Position) -> int:
    item = program.by_key[position.item]
    return program.lines.line_of(item.start + item.checked.parsed.nodes[position.node].start)


def _statements_of(definition: tree.Node) -> dict[int, int]:
    """For each node, the innermost statement that holds it. The header and the blocks count as none."""
    found: dict[int, int] = {}
    waiting: list[tuple[tree.Node, int | None]] = [(definition, None)]
    while waiting:
        node, statement = waiting.pop()
        if isinstance(node, tree.Statement):
            statement = None if isinstance(node, tree.Block) else node.id
        if statement is not None:
            found[node.id] = statement
        waiting += [(child, statement) for child in children(node)]
    return found


class LineTable:
    def __init__(self, program: Program) -> None:
        self._program = program
        self._statements: dict[str, dict[int, int]] = {}

    def rows(self, function: str, code: DebugCode) -> Iterator[tuple[Step, Row]]:
        """A statement starts at each of its instructions that some path reaches from another statement."""
        entering: list[set[Site]] = [set() for _ in code.blocks]
        entering[0].add(())
        starts: set[int] = set()
        waiting = list(reversed(range(len(code.blocks))))
        while waiting:
            number = waiting.pop()
            running, begun = entering[number], set()
            for step in code.blocks[number]:
                if statement := self._statement(step):
                    if running != {statement} and running and statement not in begun:
                        starts.add(step.line)
                    running = {statement}
                    begun.add(statement)
            for successor in code.successors[number]:
                if not running <= entering[successor]:
                    entering[successor] = entering[successor] | running
                    waiting.append(successor)
        for block in code.blocks:
            for step in block:
                frames = tuple([SourceFrame(at.item, line_of(self._program, at)) for at in step.site])
                yield step, Row(function, frames, step.line in starts)

    def _statement(self, step: Step) -> Site:
        """The step's statement and the calls that it was inlined at, or nothing if it cannot start one."""
        if not step.site or type(step.site) is Moved:
            return ()
        key, node = step.site[0]
        parsed = self._program.by_key[key].checked.parsed
        if step.is_added or (step.is_jump and isinstance(parsed.nodes[node], tree.If | tree.While)):
            return ()
        if key not in self._statements:
            assert parsed.tree is not None
            self._statements[key] = _statements_of(parsed.tree)
        statement = self._statements[key].get(node)
        return () if statement is None else (Position(key, statement), *step.site[1:])
