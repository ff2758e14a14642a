"""What hovers ask of a function as written, and of its optimised form. Nothing here knows a line."""

from bisect import bisect_right
from itertools import accumulate
from weakref import WeakKeyDictionary

from sysy_compiler.analysis.graphs import predecessors_of, reverse_postorder
from sysy_compiler.tuples.as_written import AsWritten, Once, shared_as_written
from sysy_compiler.tuples.ir import Block, Function, Graph, Op, Quad
from sysy_compiler.tuples.passes.blocks import successors
from sysy_compiler.tuples.passes.dag import write_block
from sysy_compiler.tuples.passes.liveness import Name, remove_dead


class Facts(AsWritten):
    """A *point* is the place just before the tuple of that index in `function`."""

    def __init__(self, lowered: Function) -> None:
        """Start with every analysis that the warnings have run already."""
        vars(self).update(vars(shared_as_written(lowered)))

    @Once
    def block_starts(self) -> list[int]:
        return list(accumulate([len(block.quads) for block in self.graph.blocks[:-1]], initial=0))

    @Once
    def pushes(self) -> dict[int, Quad]:
        """Each PUSH is found by the declarator that hides the outer variable."""
        return {quad.node: quad for quad in self.function.quads if quad.op is Op.PUSH}

    @Once
    def predecessors(self) -> list[list[int]]:
        return predecessors_of(successors(self.graph))

    @Once
    def reached(self) -> set[int]:
        """The blocks to which a path leads from the entrance."""
        return set(reverse_postorder(successors(self.graph)))

    def block_at(self, point: int) -> Block:
        return self.graph.blocks[bisect_right(self.block_starts, point) - 1]

    def points_after(self, start: int, end: int) -> list[int]:
        """Return the points where control can go when it leaves the tuples `start:end`."""
        if start == end:
            return [end] if end < len(self.function.quads) else []
        points = set()
        # A constant operand of `&&` or `||` may keep control from some of the blocks.
        entered = {self.block_at(start).number}
        for block in self.graph.blocks[min(entered) : self.block_at(end - 1).number + 1]:
            if block.number not in entered:
                continue
            if self.block_starts[block.number] + len(block.quads) > end:
                points.add(end)
            else:
                entered.update(block.successors)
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

    @Once
    def rewritten(self) -> Graph:
        dags = [self.dag(block) for block in self.graph.blocks]
        return Graph(self.function, [write_block(dag, dag.nodes) for dag in dags])

    @Once
    def optimised(self) -> Graph:
        return remove_dead(self.rewritten)


def survives(quad: Quad, blocks: list[Block]) -> bool:
    """Do the optimised blocks still compute this tuple's result into the same variable?"""
    kept = (other for block in blocks for other in block.quads if other.op is not Op.PUSH)
    return any(other.node == quad.node and other.dest is quad.dest for other in kept)


_known: WeakKeyDictionary[Function, Facts] = WeakKeyDictionary()
"""An entry goes when its function does. The facts refer only to a copy of that function."""


def facts_of(function: Function) -> Facts:
    return _known.get(function) or _known.setdefault(function, Facts(function))
