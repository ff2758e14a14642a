"""The tuple passes of one function, each run when a hover first needs it. Nothing here knows a line."""

from bisect import bisect_right
from collections.abc import Callable
from functools import lru_cache
from itertools import accumulate
from typing import Generic, TypeVar

from sysy_compiler.tuples.blocks import split_blocks
from sysy_compiler.tuples.constants import remove_constants
from sysy_compiler.tuples.dag import Dag, build_dag, write_block
from sysy_compiler.tuples.ir import Block, Function, Graph, Op, Quad
from sysy_compiler.tuples.liveness import Liveness, Name, remove_dead

T = TypeVar("T")


class _Once(Generic[T]):
    """As `cached_property`, whose one lock in Python 3.11 makes every function wait for a huge one."""

    def __init__(self, work: Callable[["Facts"], T]) -> None:
        self._work = work

    def __get__(self, facts: "Facts", _: type) -> T:
        value: T = vars(facts).setdefault(self._work.__name__, self._work(facts))
        return value


class Facts:
    """A *point* is the place just before the tuple of that index, in the function as written."""

    def __init__(self, function: Function) -> None:
        self.function = function
        self._dags: dict[int, Dag] = {}

    @_Once
    def liveness(self) -> Liveness:
        """Of the tuples as written, where every read counts."""
        return Liveness(split_blocks(self.function), every_read_counts=True)

    @_Once
    def block_starts(self) -> list[int]:
        return list(accumulate([len(block.quads) for block in self.liveness.graph.blocks[:-1]], initial=0))

    @_Once
    def pushes(self) -> dict[int, Quad]:
        """By the declarator that hides the outer variable."""
        return {quad.node: quad for quad in self.function.quads if quad.op is Op.PUSH}

    def block_at(self, point: int) -> Block:
        return self.liveness.graph.blocks[bisect_right(self.block_starts, point) - 1]

    def points_after(self, start: int, end: int) -> list[int]:
        """Where control can go on leaving the tuples `start:end`."""
        if start == end:
            return [end] if end < len(self.function.quads) else []
        points = set()
        for block in self.liveness.graph.blocks[
            self.block_at(start).number : self.block_at(end - 1).number + 1
        ]:
            if self.block_starts[block.number] + len(block.quads) > end:
                points.add(end)
            else:
                points.update([self.block_starts[successor] for successor in block.successors])
        return sorted(point for point in points if not start < point < end)

    def live_at(self, point: int) -> set[Name]:
        block = self.block_at(point)
        skipped = point - self.block_starts[block.number]
        if skipped == 0:
            return self.liveness.live_in(block)
        live = self.liveness.live_out(block)
        for quad in reversed(block.quads[skipped:]):
            self.liveness.step_back(quad, live)
        return live

    @_Once
    def split(self) -> Graph:
        """What the DAG is given in a compilation, so that block and node numbers are the `dag` view's."""
        return split_blocks(remove_constants(self.function))

    def dag(self, block: Block) -> Dag:
        if block.number not in self._dags:
            self._dags[block.number] = build_dag(block)
        return self._dags[block.number]

    @_Once
    def rewritten(self) -> Graph:
        dags = [self.dag(block) for block in self.split.blocks]
        return Graph(self.split.function, [write_block(dag, dag.nodes) for dag in dags])

    @_Once
    def optimised(self) -> Graph:
        return remove_dead(self.rewritten)


@lru_cache(maxsize=2)  # Small, since each edit of a huge function leaves an entry of its size.
def facts_of(function: Function) -> Facts:
    return Facts(function)
