"""Liveness on the tree, for globals too, and the removal of the code that it shows to be useless.

The equations are those of `tuples.passes.liveness`. The tree needs no blocks for them: one backward walk
visits every node after the nodes that it can go on to, and is repeated until the loops' sets are stable.
"""

from dataclasses import dataclass, field

from sysy_compiler.nests.build import group
from sysy_compiler.nests.ir import For, Node, While, quads_in, walk, without_ifs
from sysy_compiler.tuples.ir import Label, Op, Operand, Quad, Var
from sysy_compiler.tuples.passes.jumps import simplify_jumps


@dataclass(slots=True)
class LiveAround:
    """The scalars that are live at four points of a `For`."""

    before: set[Operand] = field(default_factory=set)
    at_test: set[Operand] = field(default_factory=set)
    inside: set[Operand] = field(default_factory=set)
    """As its body begins."""
    after: set[Operand] = field(default_factory=set)


class Liveness:
    def __init__(self, nodes: list[Node], globals_: list[Var]) -> None:
        self.around: dict[For, LiveAround] = {}
        self.needed: set[Node] = set()
        self._globals = globals_
        self.at_labels: dict[Label | None, set[Operand]] = {}
        before = None
        while before != (size := self._size()):
            before = size
            self._walk(nodes, set())

    def _size(self) -> tuple[int, ...]:
        sets = [*self.at_labels.values(), *(each.at_test for each in self.around.values())]
        return len(self.needed), sum(map(len, sets))

    def _walk(self, nodes: list[Node], live: set[Operand]) -> set[Operand]:
        for node in reversed(nodes):
            if isinstance(node, Quad):
                self._step_back(node, live)
            elif isinstance(node, For):
                live = self._walk_for(node, live)
            else:
                live = self._walk(node.body, live)
        return live

    def _step_back(self, quad: Quad, live: set[Operand]) -> None:
        op = quad.op
        if op is Op.LABEL:
            self.at_labels[quad.label] = set(live)
            return
        if op is Op.JMP or op is Op.RET:
            live.clear()
        if quad.dest is None or quad.callee is not None or quad.dest in live:
            self.needed.add(quad)
            live.discard(quad.dest)
            for arg in quad.args:
                if isinstance(arg, Var) and not arg.type.dimensions:
                    live.add(arg)
            if quad.label is not None:
                live.update(self.at_labels.get(quad.label, ()))
            elif op is Op.RET or op is Op.CALL:
                live.update(self._globals)

    def _walk_for(self, loop: For, live: set[Operand]) -> set[Operand]:
        sets = self.around.setdefault(loop, LiveAround())
        sets.after = live
        if loop in self.needed or loop.counter in live or not self.needed.isdisjoint(walk(loop.body)):
            self.needed.add(loop)
            sets.at_test |= {loop.counter, loop.bound}
        sets.at_test |= live
        sets.inside = self._walk(loop.body, set(sets.at_test))
        sets.at_test |= sets.inside
        sets.before = sets.at_test - {loop.counter} | ({loop.start} if loop in self.needed else set())
        return set(sets.before)


def remove_useless(nodes: list[Node], liveness: Liveness) -> list[Node]:
    """Dead tuples go. So do the branches and the `For` loops that are left with nothing to do."""
    kept: list[Node] = []
    for node in without_ifs(nodes):
        if isinstance(node, For | While):
            node.body = remove_useless(node.body, liveness)
        if node in liveness.needed or not (isinstance(node, For) or (isinstance(node, Quad) and node.dest)):
            kept.append(node)
    return group(simplify_jumps(kept, lambda node: quads_in([node])))
