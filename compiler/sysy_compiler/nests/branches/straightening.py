"""Write a region as straight code, in the manner of gated single assignment.

    if (c) { s = s + x; a[i] = 1; }          t = s + x;
    else a[i] = 2;                      →    a[i] = SELECT c, 1, 2;
                                             s = SELECT c, t, s;

Every tuple writes a new temporary. Where paths meet, SELECTs repeat the decisions of the branches that led
there. The variables and the elements get their final values at the end.
"""

from __future__ import annotations

from dataclasses import dataclass
from functools import cache

from sysy_compiler.nests.branches.regions import Region
from sysy_compiler.nests.branches.speculation import Element, Speculation
from sysy_compiler.nests.nest import Nest
from sysy_compiler.semantics.values import Const
from sysy_compiler.tuples.ir import Label, Op, Operand, Quad, Var
from sysy_compiler.tuples.writer import integer

Place = Var | Element
Values = dict[Place, Operand]
"""What a path has written so far."""


@dataclass(slots=True, eq=False)
class _Edge:
    """A way through the region, from one branch or label to the next."""

    values: Values
    onward: _Edge | _Fork | None = None


@dataclass(slots=True, eq=False)
class _Fork:
    condition: Operand
    yes: _Edge
    no: _Edge


class Straightener:
    def __init__(self, nest: Nest, region: Region, speculation: Speculation) -> None:
        self._nest, self._writer, self._speculation = nest, nest.writer, speculation
        self._region = region
        self._entrance = _Edge({})
        self._stores: dict[Place, Quad] = {}
        self._definitions: dict[Operand, Quad] = {}
        self._sums: dict[Operand, Quad] = {}
        self._may_have_wrapped: set[Operand] = set()

    def write(self) -> list[Quad]:
        writer = self._writer
        writer.quads = []
        arriving: dict[Label | None, list[_Edge]] = {}
        edge: _Edge | None = self._entrance
        for quad in self._region.quads:
            if quad.op is Op.LABEL:
                edge = self._meet(arriving.pop(quad.label, []) + ([edge] if edge else []), quad.label)
            elif edge is None:
                continue
            elif quad.op is Op.JMP:
                arriving.setdefault(quad.label, []).append(edge)
                edge = None
            elif quad.label is not None:
                taken, edge = self._fork(edge, quad)
                arriving.setdefault(quad.label, []).append(taken)
            else:
                self._execute(quad, edge.values)
        assert edge is not None
        computed, writer.quads = writer.quads, []
        for place, store in self._stores.items():
            writer.quads.append(store.reading((edge.values[place], *store.args[1:])))
        for place, value in edge.values.items():
            if isinstance(place, Var):
                self._assign(place, value)
        return _needed(computed, writer.quads)

    def _fork(self, edge: _Edge, branch: Quad) -> tuple[_Edge, _Edge]:
        self._writer.move_to(branch)
        tested = _operands(branch, edge.values)
        is_taken = self._writer.compute(Op.EQUAL, tested[0], tested[1] if branch.op is Op.BEQ else 0)
        fork = edge.onward = _Fork(is_taken, _Edge(dict(edge.values)), _Edge(dict(edge.values)))
        return fork.yes, fork.no

    def _execute(self, quad: Quad, values: Values) -> None:
        copy = quad.reading(_operands(quad, values))
        copy.moved = True
        if quad.dest is None:
            element = self._speculation.element(quad)
            self._stores.setdefault(element, copy)
            values[element] = copy.args[0]
            return
        if quad.op is Op.RARRAY and (stored := values.get(self._speculation.element(quad))):
            copy = copy.becoming(Op.ASSIGN, (stored,), quad.type)
        if copy.op is Op.ASSIGN and isinstance(copy.args[0], Const):
            values[quad.dest] = copy.args[0]
            return
        values[quad.dest] = copy.dest = self._writer.temporary(quad.result_type)
        if quad.exact and not (
            self._speculation.stays_exact(quad) and self._may_have_wrapped.isdisjoint(copy.args)
        ):
            copy.exact = False
            self._may_have_wrapped.add(copy.dest)
        self._definitions[copy.dest] = copy
        self._writer.quads.append(copy)

    def _meet(self, edges: list[_Edge], label: Label | None) -> _Edge:
        live = self._nest.liveness.at_labels[label]
        places = dict.fromkeys(place for edge in edges for place in edge.values)
        met = _Edge({p: self._gate(p, edges) for p in places if p in live or not isinstance(p, Var)})
        for edge in edges:
            edge.onward = met
        return met

    def _gate(self, place: Place, edges: list[_Edge]) -> Operand:
        """What the place holds on whichever of these edges control would have come by."""

        @cache
        def value_from(point: _Edge | _Fork | None) -> Operand | None:
            """None if no path leads from the point to one of the edges."""
            if isinstance(point, _Edge):
                if point in edges:
                    return point.values.get(place) or old_value()
                return value_from(point.onward)
            if point is None:
                return None
            yes, no = value_from(point.yes), value_from(point.no)
            return self._select(point.condition, yes, no) if yes and no and yes != no else yes or no

        @cache
        def old_value() -> Operand:
            if isinstance(place, Var):
                return place
            return self._writer.compute(Op.RARRAY, *self._stores[place].args[1:])

        value = value_from(self._entrance)
        assert value is not None
        return value

    def _select(self, condition: Operand, yes: Operand, no: Operand) -> Var:
        """`c ? s + x : s` becomes `s + (c ? x : 0)`, which later passes still know for a sum."""
        for changed, total in (yes, no), (no, yes):
            addition = self._definitions.get(changed)
            if addition and addition.op in (Op.ADD, Op.SUB) and addition.args[0] is total:
                terms = (addition.args[1], integer(0))[:: 1 if changed is yes else -1]
                term = self._writer.compute(Op.SELECT, condition, *terms)
                result = self._writer.compute(addition.op, total, term)
                self._definitions[result] = self._sums[result] = self._writer.quads[-1]
                return result
        return self._writer.compute(Op.SELECT, condition, yes, no)

    def _assign(self, variable: Var, value: Operand) -> None:
        """A sum is written as `s = s + t`. No other assignment changes its term, which is a SELECT."""
        addition = self._sums.get(value)
        if addition and addition.args[0] is variable:
            self._writer.emit(addition.op, variable, *addition.args)
        else:
            self._writer.emit(Op.ASSIGN, variable, value, scalar=variable.type.base)


def _operands(quad: Quad, values: Values) -> tuple[Operand, ...]:
    return tuple(values.get(arg, arg) if isinstance(arg, Var) else arg for arg in quad.args)


def _needed(computed: list[Quad], endings: list[Quad]) -> list[Quad]:
    """The endings, after those of the computed tuples that they depend on."""
    read = {arg for quad in endings for arg in quad.args}
    kept = []
    for quad in reversed(computed):
        if quad.dest in read:
            kept.append(quad)
            read.update(quad.args)
    return [*reversed(kept), *endings]
