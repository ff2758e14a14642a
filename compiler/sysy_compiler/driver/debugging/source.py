"""The program as a debugger sees it. Each function is analysed when it is first asked about."""

from functools import cache

from sysy_compiler.driver.debugging.outline import Outline
from sysy_compiler.driver.debugging.source_flow import SourceFlow
from sysy_compiler.driver.incremental.snapshot import Snapshot
from sysy_compiler.syntax.positions import Position


class Source:
    def __init__(self, snapshot: Snapshot) -> None:
        self.program = snapshot.program
        items = self.program.by_key
        self.outline = cache(lambda key: Outline(items[key].checked))
        self.flow = cache(lambda key: SourceFlow(snapshot.lowered(items[key]), self.outline(key)))

    def line_of(self, position: Position) -> int:
        item = self.program.by_key[position.item]
        return self.program.lines.line_of(item.start + item.checked.parsed.nodes[position.node].start)

    def statement_of(self, position: Position) -> Position:
        return Position(position.item, self.outline(position.item).statement_of(position.node))
