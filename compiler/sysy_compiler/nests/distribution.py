"""Loop distribution: cut a loop's body into parts that may each run for many iterations before the next part.

    for (j …) {                     for (j …) s[j] = 0;
        s[j] = 0;              →    for (k …)
        for (k …) s[j] += …;            for (j …) s[j] += …;
    }

This one question decides both interchange and unroll-and-jam. A cut is legal unless a dependence runs
backward over it: from a later part in one iteration, to an earlier part in a later iteration. An inner loop
may be *entered*, which puts it outside, unless a dependence runs forward in this loop and backward in that.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product

from sysy_compiler.diagnostics.message import Message
from sysy_compiler.nests.build import group
from sysy_compiler.nests.dependence import Direction
from sysy_compiler.nests.evolution import Access
from sysy_compiler.nests.ir import For, If, Node, escapes, loops_in, quads_in, read_in, walk, written_in
from sysy_compiler.nests.rebuilding import Rebuilder
from sysy_compiler.nests.scalars import sort_scalars
from sysy_compiler.tuples.ir import Op, Quad, Var

MOST_ACCESSES = 100
"""Every pair of them may need a dependence test."""


@dataclass(slots=True)
class Entered:
    loop: For
    parts: list["Part"]


@dataclass(slots=True)
class Guarded:
    """An `if` with no `else`, around a loop that is entered."""

    whole: If
    branch: Quad
    parts: list["Part"]


Part = list[Node] | Entered | Guarded


def entered_loops(parts: list[Part]) -> Iterator[For]:
    for part in parts:
        if isinstance(part, Entered):
            yield part.loop
        if not isinstance(part, list):
            yield from entered_loops(part.parts)


def obstacle(rebuilder: Rebuilder) -> Message | None:
    """Why a loop's iterations must stay as they are, whatever its dependences."""
    nest, loop = rebuilder.nest, rebuilder.loop
    for quad in quads_in(loop.body):
        if not nest.around.is_silent(quad):
            return Message("{call} has effects whose order must be kept", call=nest.position(quad))
    return Message("the loop can end early") if escapes(loop.body) else None


def excess_of_accesses(rebuilder: Rebuilder) -> Message | None:
    """Why a loop's dependences are not tested at all."""
    if len(rebuilder.evolution.accesses_in(rebuilder.loop.body)) <= MOST_ACCESSES:
        return None
    return Message("the loop has more than {most} array accesses", most=MOST_ACCESSES)


class Distribution:
    def __init__(self, rebuilder: Rebuilder, wanted: set[For], reach: int | None = None) -> None:
        """Enters those of the `wanted` loops that it may.

        With `reach`, only `reach + 1` iterations run together. A loop under an `if` can then be entered too.
        """
        self._rebuilder, self._wanted, self._reach = rebuilder, wanted, reach
        self._nest, self._loop = rebuilder.nest, rebuilder.loop
        self.scalars = sort_scalars(self._loop, self._nest.liveness.around[self._loop])
        self.reason: Message | None = None
        """Why the first of the wanted loops that was not entered could not be."""
        for inner in loops_in(self._loop.body):
            if isinstance(inner, For) and inner in wanted and rebuilder.evolution.spans[inner].may_escape:
                self._wanted = self._wanted - {inner}
                place = self._nest.position(inner.head)
                self.reason = Message("the loop on line {inner:line} can end early", inner=place)
        self.parts = self._cut(self._loop.body, ())

    def _cut(self, nodes: list[Node], entered: tuple[For, ...]) -> list[Part]:
        ends = list(range(len(nodes)))  # For each node, the last one that must be in its part.
        for first, last, reason in self._ties(nodes, entered):
            ends[first] = max(ends[first], last)
            if not self._wanted.isdisjoint(walk(nodes[first : last + 1])):
                self.reason = self.reason or reason
        parts: list[Part] = []
        first = last = 0
        for index, node in enumerate(nodes):
            last = max(last, ends[index])
            if index == last:
                parts.append((first == last and self._enter(node, entered)) or nodes[first : last + 1])
                first = index + 1
        return parts

    def _enter(self, node: Node, entered: tuple[For, ...]) -> Entered | Guarded | None:
        if isinstance(node, For) and node in self._wanted and self._may_enter(node, entered):
            return Entered(node, self._cut(node.body, (*entered, node)))
        if isinstance(node, If) and self._reach and not self._wanted.isdisjoint(walk(node.body)):
            branch, *arm, _ = node.body
            if isinstance(branch, Quad) and not escapes(arm):
                # Every copy is tested before any copy's arm runs, so no arm may change what is tested.
                if changing := [v for v in self.scalars.carried if v in branch.args]:
                    self.reason = self.reason or _carries(changing[0])
                    return None
                parts = self._cut(group(arm), entered)
                return Guarded(node, branch, parts) if any(entered_loops(parts)) else None
        return None

    def _ties(self, nodes: list[Node], entered: tuple[For, ...]) -> Iterator[tuple[int, int, Message | None]]:
        """Stretches of nodes that no cut may part."""
        places = {quad: index for index, node in enumerate(nodes) for quad in quads_in([node])}
        for variable in self.scalars.carried:
            if users := [index for index, node in enumerate(nodes) if _mentions(node, variable)]:
                yield users[0], users[-1], _carries(variable)
        for addition in (addition for additions in self.scalars.sums.values() for addition in additions):
            if addition[0] in places:
                yield places[addition[0]], places[addition[-1]], None
        for index, node in enumerate(nodes):
            if isinstance(node, Quad) and node.op is Op.PARAM:
                yield index, index + 1, None
        accesses = self._rebuilder.evolution.accesses_in(nodes)
        for later, earlier in product(accesses, accesses):
            if places[later.quad] > places[earlier.quad] and self._depends(later, earlier, entered):
                yield places[earlier.quad], places[later.quad], self._explain(later, earlier)

    def _may_enter(self, inner: For, entered: tuple[For, ...]) -> bool:
        evolution, place = self._rebuilder.evolution, self._nest.position(inner.head)
        span, accesses = evolution.spans[inner], evolution.accesses_in([inner])
        reason = next((_carries(v) for v in self.scalars.carried if _mentions(inner, v)), None)
        if not all(self._rebuilder.can_compute(limit, entered) for limit in (span.start, span.bound)):
            reason = Message("the bounds of the loop on line {inner:line} change in this one", inner=place)
        crossing = (pair for pair in product(accesses, accesses) if self._depends(*pair, entered, inner))
        reason = reason or next((self._explain(*pair) for pair in crossing), None)
        self.reason = self.reason or reason
        return reason is None

    def _depends(self, source: Access, sink: Access, same: tuple[For, ...], later: For | None = None) -> bool:
        directions = {self._loop: Direction.EARLIER} | dict.fromkeys(same, Direction.SAME)
        directions |= {later: Direction.LATER} if later else {}
        return self._rebuilder.dependences.exists(source, sink, directions, self._reach)

    def _explain(self, source: Access, sink: Access) -> Message:
        first, second = self._nest.position(source.quad), self._nest.position(sink.quad)
        if not sink.is_write:
            return Message("line {read:line} reads {read}, which an earlier iteration may write", read=second)
        if not source.is_write:
            return Message("line {read:line} reads {read}, which a later iteration may overwrite", read=first)
        return Message("line {store:line} may write an element that an earlier iteration wrote", store=second)


def _mentions(node: Node, variable: Var) -> bool:
    return variable in read_in([node]) or variable in written_in([node])


def _carries(variable: Var) -> Message:
    return Message("each iteration needs the value of '{name}' from the one before", name=variable.name)
