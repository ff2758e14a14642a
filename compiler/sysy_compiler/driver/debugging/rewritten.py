"""The mentions that say nothing about the source, because a pass has changed what their code means.

Interchange reorders the terms of a sum, unroll-and-jam runs several iterations at once, and `repeats`
scales a sum. The variables keep their names, but take values that the source never gives them.
"""

from sysy_compiler.backend.debug_code import DebugCode
from sysy_compiler.driver.debugging.source import Source
from sysy_compiler.driver.debugging.source_flow import Event
from sysy_compiler.llvm.ir import Mention
from sysy_compiler.syntax.positions import Position

_KEEP_VALUES = {"no-wrap", "signs", "registers", "pad", "unread", "tables"}
_KEEP_VALUES |= {"reuse", "memoise", "recursion", "early-returns"}
"""The passes that leave each scalar with its values, in their order. No other is trusted."""


class Rewritten:
    def __init__(self, source: Source, code: DebugCode) -> None:
        self._source = source
        self._loops: set[Position] = set()
        self._functions: set[str] = set()
        root = code.bodies[0]
        for remark in code.remarks:
            if remark.name in _KEEP_VALUES:
                continue
            if loop := self._loop_of(remark.position):
                self._loops.add(loop)
            else:
                self._functions.add(remark.position.item)
            if remark.position.item != root:  # The loops round an inlined call may be part of the nest.
                self._loops |= {
                    Position(root, each) for each in source.outline(root).outermost_loops.values()
                }

    def _loop_of(self, position: Position) -> Position | None:
        loop = self._source.outline(position.item).outermost_loops.get(position.node)
        return None if loop is None else Position(position.item, loop)

    def may_be_unrolled(self, mention: Mention) -> bool:
        """Of a loop that it unrolls, LLVM may keep the constant of only one iteration."""
        return any(self._loop_of(position) for position in (mention.position, *mention.calls))

    def spoils(self, mention: Mention, event: Event) -> bool:
        key = mention.position.item
        if key in self._functions or any(self._loop_of(call) in self._loops for call in mention.calls):
            return True
        loop = self._loop_of(mention.position)
        writes = self._source.flow(key).writes(event.variable)
        return loop in self._loops and any(self._loop_of(Position(key, w.statement)) == loop for w in writes)
