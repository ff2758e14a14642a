"""The line table: the source line of each instruction, and the instructions at which statements start."""

from sysy_compiler.backend.debug_code import DebugCode, Step
from sysy_compiler.driver.debugging.source import Source
from sysy_compiler.driver.debugging.tables import Row, SourceFrame
from sysy_compiler.llvm.ir import Moved, Site
from sysy_compiler.syntax import tree


def make_rows(source: Source, code: DebugCode) -> dict[int, Row]:
    """By line of the function's listing."""
    starts = _find_starts(source, code)
    rows = {}
    for step in (step for block in code.blocks for step in block if step.line >= 0):
        frames = [SourceFrame(at.item, source.line_of(at), source.statement_of(at).node) for at in step.site]
        rows[step.line] = Row(code.bodies[0], tuple(frames), step.line in starts)
    return rows


def _find_starts(source: Source, code: DebugCode) -> set[int]:
    """A statement starts at its first instruction in a block, if some path comes there from another one."""
    statements = [[(step, _statement(source, step)) for step in block] for block in code.blocks]
    entering: list[set[Site]] = [set() for _ in code.blocks]
    entering[0].add(())
    starts: set[int] = set()
    waiting = [0]
    while waiting:
        number = waiting.pop()
        running, begun = entering[number], set()
        for step, statement in statements[number]:
            if statement:
                if running != {statement} and statement not in begun:
                    starts.add(step.line)
                running = {statement}
                begun.add(statement)
            elif step.is_jump and code.successors[number][0] <= number:
                running = {()}  # A condition starts again, even if the loop's body has no code.
        for successor in code.successors[number]:
            if not running <= entering[successor]:
                entering[successor] = entering[successor] | running
                waiting.append(successor)
    return starts


def _statement(source: Source, step: Step) -> Site:
    """The step's statement and the calls that it was inlined at, or nothing if it cannot start one."""
    if step.line < 0 or step.is_added or not step.site or type(step.site) is Moved:
        return ()
    statement = source.statement_of(step.site[0])
    node = source.outline(statement.item).nodes[statement.node]
    if isinstance(node, tree.FunctionDefinition | tree.Parameter | tree.Block):
        return ()
    if step.is_jump and isinstance(node, tree.If | tree.Loop):
        return ()
    return (statement, *step.site[1:])
