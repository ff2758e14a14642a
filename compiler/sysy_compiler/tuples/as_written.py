"""The function as written: the branch of the pipeline that the user sees.

    constant removal ─ block splitter ─ DAG, liveness and dominators, which here only analyse

The hovers, the gutter, the graphs, the dead-store warning and the stages all read an `AsWritten`,
so they agree on every set and block number. A constant condition has only its real edge in it.
"""

from collections.abc import Callable
from typing import Any, Generic, TypeVar
from weakref import WeakKeyDictionary

from sysy_compiler.analysis.dominators import Dominators
from sysy_compiler.tuples.ir import Block, Function, Op, Quad, Var
from sysy_compiler.tuples.passes.blocks import split_blocks, successors, unreached_quads
from sysy_compiler.tuples.passes.constants import remove_constants
from sysy_compiler.tuples.passes.dag import Dag, build_dag
from sysy_compiler.tuples.passes.liveness import Liveness
from sysy_compiler.tuples.passes.unshadowing import Unshadowed, unshadow_blocks

T = TypeVar("T")


class Once(Generic[T]):
    """As `cached_property`, whose one lock in Python 3.11 makes every function wait for a huge one."""

    def __init__(self, work: Callable[[Any], T]) -> None:
        self._work = work

    def __get__(self, owner: object, _: type) -> T:
        value: T = vars(owner).setdefault(self._work.__name__, self._work(owner))
        return value


class AsWritten:
    """Each analysis runs when it is first asked for."""

    def __init__(self, lowered: Function) -> None:
        self.function = remove_constants(lowered)
        self.graph = split_blocks(self.function)
        self._dags: dict[int, Dag] = {}

    def dag(self, block: Block) -> Dag:
        if block.number not in self._dags:
            self._dags[block.number] = build_dag(block)
        return self._dags[block.number]

    @Once
    def liveness(self) -> Liveness:
        """Every read counts, as in the textbook, even one in a statement that is itself dead."""
        return Liveness(self.graph, every_read_counts=True)

    @Once
    def dominators(self) -> Dominators:
        return Dominators(successors(self.graph))

    @Once
    def unshadowed(self) -> Unshadowed:
        """The same blocks, with a variable for each declaration."""
        return unshadow_blocks(self.graph)

    @Once
    def unreached(self) -> set[Quad]:
        """The tuples to which no path leads from the entrance. They stay in the graph."""
        return unreached_quads(self.graph)

    @Once
    def unreached_reads(self) -> dict[Var, list[Quad]]:
        """Those of them that read each variable, in order."""
        found: dict[Var, list[Quad]] = {}
        for quad in self.function.quads:
            if quad in self.unreached and quad.op is not Op.PUSH:
                for arg in quad.args:
                    if isinstance(arg, Var):
                        found.setdefault(arg, []).append(quad)
        return found


_newest: WeakKeyDictionary[Function, AsWritten] = WeakKeyDictionary()
"""It has one entry, which goes when its function does."""


def shared_as_written(lowered: Function) -> AsWritten:
    """The newest is kept, since a hover is most often on the function that has just been checked."""
    if (written := _newest.get(lowered)) is None:
        _newest.clear()
        written = _newest[lowered] = AsWritten(lowered)
    return written
