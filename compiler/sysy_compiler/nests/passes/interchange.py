"""Loop interchange: move a loop inward, to where it walks along the rows of its arrays.

    for (j …) {                           for (j …) t[j] = 0;
        s = 0;                            for (k …)
        for (k …) s = s + b[k][j];   →        for (j …) t[j] = t[j] + b[k][j];
        c[j] = s;                         for (j …) c[j] = t[j];
    }

An imperfect nest is first distributed. A scalar that then passes from one part to another is computed
again if it can be, and is otherwise *expanded* into an array. The loop is tiled, so that this array is short.
"""

from dataclasses import replace

from sysy_compiler.diagnostics.message import Message
from sysy_compiler.nests.cost import CostModel, innermost_loops
from sysy_compiler.nests.distribution import (
    Distribution,
    Entered,
    Part,
    entered_loops,
    excess_of_accesses,
    obstacle,
)
from sysy_compiler.nests.evolution import Values
from sysy_compiler.nests.ir import For, Node, quads_in, read_in, written_in
from sysy_compiler.nests.nest import Nest
from sysy_compiler.nests.polynomials import Polynomial
from sysy_compiler.nests.rebuilding import Rebuilder
from sysy_compiler.semantics.values import Type
from sysy_compiler.syntax.tree import Scalar
from sysy_compiler.tuples.ir import Op, Operand, Storage, Var

TILE = 512
MOST_EXPANDED = 4
_WORTHWHILE = 6.0
"""Cycles for each iteration. A sum that was in a register is now loaded and stored."""


def interchange_loops(nest: Nest) -> None:
    nest.rewrite(lambda loop: _interchange(nest, loop))


def _interchange(nest: Nest, loop: For) -> list[Node] | None:
    wanted = _loops_to_pass(nest, loop)
    if not wanted:
        return None
    rebuilder = Rebuilder(nest, loop)
    if not (reason := obstacle(rebuilder) or excess_of_accesses(rebuilder)):
        distribution = Distribution(rebuilder, wanted)
        if wanted != set(entered_loops(distribution.parts)):
            reason = distribution.reason or Message("the inner loop stands under a condition")
        elif nodes := _Interchange(rebuilder, distribution).write():
            nest.remark(
                "interchange",
                loop.head,
                Message("interchanged: it now runs innermost, along the rows of its arrays"),
            )
            return nodes
    reason = reason or Message("too many of its values would need arrays, or its counter may wrap")
    nest.remark("interchange", loop.head, Message("not interchanged: {reason}", reason=reason), True)
    return None


def _loops_to_pass(nest: Nest, loop: For) -> set[For]:
    """Those on the way to each innermost loop whose body would miss least with this loop innermost."""
    costs = CostModel(nest.evolution)
    wanted: set[For] = set()
    for inner in innermost_loops(loop):
        between = costs.path(loop, inner)
        misses = costs.misses(inner, loop)
        is_best = all(misses < costs.misses(inner, each) for each in between)
        if is_best and misses + _WORTHWHILE < costs.misses(inner, inner) and not costs.has_few_trips(inner):
            wanted.update(between)
    return set() if costs.has_few_trips(loop) else wanted


class _Leaf:
    """Neighbouring parts that get one copy of the loop around them."""

    def __init__(self, nodes: list[Node], values: Values, live_before: set[Operand]) -> None:
        self.nodes, self.values, self.live_before = nodes, values, live_before
        self.live_after: set[Operand] = set()
        self.inputs: dict[Var, Polynomial | None] = {}
        """The private scalars that it gets from other parts, with their values where they can be computed."""


class _Interchange:
    def __init__(self, rebuilder: Rebuilder, distribution: Distribution) -> None:
        self.r, self.loop = rebuilder, rebuilder.loop
        counters = {loop.counter for loop in entered_loops(distribution.parts)}
        self.private = [variable for variable in distribution.scalars.private if variable not in counters]
        self.live = rebuilder.nest.liveness.around
        self.leaves: list[_Leaf] = []
        self.plan = self._gather(distribution.parts, self.loop, (self.loop,))
        self.arrays: dict[Var, Var] = {}
        self.start, self.bound = self.loop.start, self.loop.bound

    def _gather(self, parts: list[Part], parent: For, counters: tuple[For, ...]) -> list["_Step"]:
        around = self.r.evolution.around
        steps: list[_Step] = []
        leaves = [_Leaf([], around[parent].inside, self.live[parent].inside)]
        for part in parts:
            if isinstance(part, Entered):
                leaves[-1].live_after = self.live[part.loop].before
                steps += leaves[-1], (part.loop, self._gather(part.parts, part.loop, (*counters, part.loop)))
                leaves.append(_Leaf([], around[part.loop].after, self.live[part.loop].after))
            elif isinstance(part, list):
                leaves[-1].nodes += part
        leaves[-1].live_after = self.live[parent].at_test
        for leaf in leaves:
            mentioned = read_in(leaf.nodes) | written_in(leaf.nodes)
            for variable in (v for v in self.private if v in mentioned and v in leaf.live_before):
                value = self.r.evolution.value_in(leaf.values, variable)
                is_known = value and variable.type.base is Scalar.INT and self.r.can_compute(value, counters)
                leaf.inputs[variable] = value if is_known else None
        self.leaves += leaves
        return [*steps, leaves[-1]]

    def write(self) -> list[Node] | None:
        r, loop = self.r, self.loop
        expanded = dict.fromkeys(
            v for leaf in self.leaves for v, value in leaf.inputs.items() if value is None
        )
        # Where a private scalar is read after the loop, the plain loop does the last iteration.
        keeps_last = not self.live[loop].after.isdisjoint(self.private)
        tile = max(TILE // abs(loop.step), 1) * loop.step
        limits = [r.span.bound + tile] * bool(expanded) + [r.span.bound - loop.step] * keeps_last
        if (
            len(expanded) > MOST_EXPANDED
            or not r.assumptions.is_monotonic(loop)
            or not all(map(r.assumptions.fits, limits))
        ):
            return None
        # An array on the stack of a recursive function would be there once for each level.
        storage = Storage.STATIC if r.nest.around.is_in_recursion else Storage.LOCAL
        if expanded and storage is Storage.STATIC and any(quad.callee for quad in quads_in(loop.body)):
            return None  # The call might run this loop again, and overwrite the array.
        self.arrays = {
            v: r.writer.variable("expanded", Type(v.type.base, (abs(tile),)), storage) for v in expanded
        }
        self.start = start = r.compute(r.preheader, Op.ASSIGN, loop.start)
        self.bound = bound = (
            r.compute(r.preheader, Op.SUB, loop.bound, loop.step) if keeps_last else loop.bound
        )
        if expanded:
            self.start = first = r.writer.variable("tile", loop.counter.type)
            body: list[Node] = []
            end = r.compute(body, Op.ADD, first, tile - (0 if loop.is_strict else loop.direction))
            self.bound = r.compute(body, Op.MIN if loop.step > 0 else Op.MAX, bound, end)
            body += self._write_steps(self.plan)
            nodes: list[Node] = [
                replace(loop, counter=first, start=start, bound=bound, step=tile, body=body, never_wraps=True)
            ]
        else:
            nodes = self._write_steps(self.plan)
        nodes.append(replace(loop, start=start, bound=bound, body=[]))  # It leaves the counter at its end.
        return [*r.where_it_runs(nodes), r.the_rest()] if keeps_last else r.versioned(nodes)

    def _write_steps(self, steps: list["_Step"]) -> list[Node]:
        nodes: list[Node] = []
        for step in steps:
            if not isinstance(step, _Leaf):
                inner, span = step[0], self.r.evolution.spans[step[0]]
                start, bound = self.r.value(nodes, span.start), self.r.value(nodes, span.bound)
                nodes.append(replace(inner, start=start, bound=bound, body=self._write_steps(step[1])))
            elif step.nodes:
                body = self._write_leaf(step)
                nodes.append(
                    replace(self.loop, start=self.start, bound=self.bound, body=body, never_wraps=True)
                )
        return nodes

    def _write_leaf(self, leaf: _Leaf) -> list[Node]:
        r, loop = self.r, self.loop
        code: list[Node] = []
        index = r.compute(code, Op.SUB, *(loop.counter, self.start)[:: loop.direction])
        r.writer.quads[-1].exact = bool(self.arrays)
        for variable, value in leaf.inputs.items():
            if value is None:
                r.emit(code, Op.RARRAY, variable, self.arrays[variable], index).type = variable.type.base
            else:
                r.emit(code, Op.ASSIGN, variable, r.value(code, value))
        code += leaf.nodes
        for variable in written_in(leaf.nodes):
            if variable in self.arrays and variable in leaf.live_after:
                r.emit(
                    code, Op.WARRAY, None, variable, self.arrays[variable], index
                ).type = variable.type.base
        return r.copy(code)


_Step = _Leaf | tuple[For, list["_Step"]]
