"""From an address in the machine to the user's file, and back. Lines count from zero."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from typing import NamedTuple

from sysy_compiler.driver.debugging.build import DebugBuild
from sysy_compiler.machine.debugging.records import Code
from sysy_compiler.syntax.tree import FunctionDefinition


class Line(NamedTuple):
    function: str
    line: int


Place = tuple[Line, ...]
"""A line of the user's file, then each call that it was inlined at."""


class CodeMap:
    def __init__(self, code: Code, build: DebugBuild | None) -> None:
        self.image = code.image
        self.is_assembly = build is None
        self.instructions = {each.address: each for each in code.image.instructions()}
        self.places: dict[int, Place] = {}
        """Of each instruction that belongs to a line."""
        self.functions: dict[int, str] = {}
        """The function that holds each instruction. The compiler's own routines are left out."""
        self.statements: set[int] = set()
        """The addresses at which a step by line may stop."""
        self.bodies: dict[str, list[int]] = defaultdict(list)
        """The addresses in each function, in rising order."""
        self._extents: dict[str, range] = {}
        """The lines of each SysY function."""
        self._line_starts: dict[int, set[int]] = defaultdict(set)
        if build:
            self._map_source(build)
        else:
            self._map_assembly(code.functions)
        for address, function in self.functions.items():
            self.bodies[function].append(address)
        self._lines = sorted(self._line_starts)

    def _map_source(self, build: DebugBuild) -> None:
        starts: dict[tuple[int, str], dict[int, set[int]]] = defaultdict(lambda: defaultdict(set))
        for address, instruction in self.instructions.items():
            if row := build.rows.get(instruction.line):
                self.functions[address] = row.function
                if row.frames:
                    self.places[address] = tuple([Line(each.function, each.line) for each in row.frames])
                if row.is_statement and self._begins_line(address):
                    self.statements.add(address)
                    own = row.frames[0]
                    node = build.program.by_key[own.function].checked.parsed.nodes[own.statement]
                    starts[own.line, own.function][node.start].add(address)
        # A breakpoint stops once for a line, at the first of its statements.
        for (line, _), by_offset in starts.items():
            self._line_starts[line] |= by_offset[min(by_offset)]
        for item in build.program.items:
            if isinstance(tree := item.checked.parsed.tree, FunctionDefinition):
                first, last = (build.program.lines.line_of(item.start + at) for at in (tree.start, tree.end))
                self._extents[item.key] = range(first, last + 1)

    def _map_assembly(self, names: dict[int, str]) -> None:
        entries = list(names)
        for address, instruction in self.instructions.items():
            index = bisect_right(entries, address) - 1
            self.functions[address] = function = names[entries[index]] if index >= 0 else "?"
            self.places[address] = (Line(function, instruction.line),)
            if self._begins_line(address):
                self.statements.add(address)
                self._line_starts[instruction.line].add(address)

    def _begins_line(self, address: int) -> bool:
        """One line of assembly, such as a `call`, may make several instructions."""
        return self.image.line_at(address - 1) != self.instructions[address].line

    def place_of(self, address: int) -> Place:
        """An instruction with no line of its own, such as one that saves a register, takes the header's."""
        if address in self.places or address not in self.functions:
            return self.places.get(address, ())
        function = self.functions[address]
        return (Line(function, self._extents[function].start),)

    def find_line(self, line: int) -> tuple[int, frozenset[int]] | None:
        """The first line from this one on that has code, within its function, and where that line starts."""
        index = bisect_left(self._lines, line)
        if line < 0 or index == len(self._lines):
            return None
        found = self._lines[index]
        if self.is_assembly or any(line in lines and found in lines for lines in self._extents.values()):
            return found, frozenset(self._line_starts[found])
        return None

    def find_function(self, name: str) -> frozenset[int]:
        """Its entry, and the start of each inlined copy. In assembly, any label of code will do."""
        if self.is_assembly:
            address = self.image.symbols.get(name, -1)
            return frozenset([address] if address in self.instructions else [])
        copies: dict[Place, int] = {}
        for address in sorted(self.statements):
            own, *calls = self.places[address]
            if own.function == name and calls:
                copies.setdefault((Line(self.functions[address], 0), *calls), address)
        return frozenset([*self.bodies.get(name, [])[:1], *copies.values()])
