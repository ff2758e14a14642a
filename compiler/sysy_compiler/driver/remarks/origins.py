"""Tie the loops and operations of the finished code to the loops of the source.

A path lists all that surrounds an operation in the source, outermost first: loops, and the calls at which
it was inlined. A finished loop comes from the innermost source loop that is on the paths of all its tests.
"""

from collections import defaultdict
from collections.abc import Iterator
from itertools import takewhile

from sysy_compiler.llvm.ir import Site
from sysy_compiler.llvm.survey import FinalLoop, Operation, Survey
from sysy_compiler.semantics.program import Program
from sysy_compiler.syntax import tree
from sysy_compiler.syntax.positions import Position
from sysy_compiler.syntax.walk import children

Path = tuple[Position, ...]


class Origins:
    def __init__(self, program: Program, survey: Survey) -> None:
        self.survey = survey
        self._program = program
        self._loops_around: dict[str, dict[int, Path]] = {}
        self._recursive: set[str] = set()
        self.sources = [self._source_of(loop) for loop in survey.loops]
        """For each finished loop, its source loop's path. It is None if that is not known, and empty
        if no loop of the source holds it."""
        for loop in survey.loops:
            # One source loop seldom becomes two nested ones. More likely, the outer lost its own tests.
            if loop.parent is not None and self.sources[loop.parent] == self._source_of(loop):
                self.sources[loop.parent] = None
        self.inside: dict[Position, list[Operation]] = defaultdict(list)
        """By each of the function's own loops and calls, the operations that come from within it."""
        for operation in [*survey.operations, *survey.moved]:
            for step in self.path(operation.site):
                self.inside[step].append(operation)
                if isinstance(self.node(step), tree.Call):
                    break

    def node(self, position: Position) -> tree.Node:
        return self._program.by_key[position.item].checked.parsed.nodes[position.node]

    def path(self, site: Site) -> Path:
        """A loop's own position counts as inside that loop."""
        path: Path = ()
        for call in reversed(site[1:]):
            path += (*self._around(call), call)
        return path + self._around(site[0])

    def loops_around(self, operation: Operation) -> Iterator[int]:
        """The finished loops that hold it, innermost first."""
        loop = operation.loop
        while loop is not None:
            yield loop
            loop = self.survey.loops[loop].parent

    def is_explained(self, operation: Operation) -> bool:
        """Whether each finished loop around it comes from a different source loop around it."""
        path = self.path(operation.site)
        sources = [self.sources[loop] for loop in self.loops_around(operation)]
        is_recursive = operation.site[-1].item in self._recursive
        return len(set(sources)) == len(sources) and all(
            source is not None and source == path[: len(source)] and (source or is_recursive)
            for source in sources
        )

    def _source_of(self, loop: FinalLoop) -> Path | None:
        if not loop.tests:
            return None
        columns = zip(*map(self.path, loop.tests), strict=False)
        shared = [steps[0] for steps in takewhile(lambda steps: len(set(steps)) == 1, columns)]
        while shared and not self._can_repeat(self.node(shared[-1])):
            shared.pop()
        return tuple(shared)

    def _can_repeat(self, step: tree.Node) -> bool:
        """An inlined recursion has become a loop."""
        return not isinstance(step, tree.Call) or step.name in self._recursive

    def _around(self, position: Position) -> Path:
        if position.item not in self._loops_around:
            self._walk(position.item)
        return self._loops_around[position.item].get(position.node, ())

    def _walk(self, key: str) -> None:
        root = self._program.by_key[key].checked.parsed.tree
        paths = self._loops_around[key] = {}
        pending: list[tuple[tree.Node, Path]] = [(root, ())] if root else []
        while pending:
            node, path = pending.pop()
            outside = path
            if isinstance(node, tree.Loop):
                path += (Position(key, node.id),)
            elif isinstance(node, tree.Call) and node.name == key:
                self._recursive.add(key)
            paths[node.id] = path
            before = node.initial if isinstance(node, tree.For) else []
            pending += [(child, outside if child in before else path) for child in children(node)]
