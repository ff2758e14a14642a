"""Write the nodes that take a loop's place: copies of its parts, values, and the tests of assumptions."""

from collections.abc import Collection, Iterable
from dataclasses import replace
from functools import cached_property

from sysy_compiler.nests.copying import Renames, copy_nodes, renamed
from sysy_compiler.nests.dependence import Dependences
from sysy_compiler.nests.ir import For, If, Node, quads_in, substituted
from sysy_compiler.nests.nest import Nest
from sysy_compiler.nests.polynomials import Atom, Polynomial
from sysy_compiler.nests.ranges import Assumptions
from sysy_compiler.syntax.tree import Scalar
from sysy_compiler.tuples.ir import Op, Operand, Quad, Var
from sysy_compiler.tuples.writer import integer


class Rebuilder:
    """For one loop. Nothing in the tree changes until the pass hands over the new nodes."""

    def __init__(self, nest: Nest, loop: For) -> None:
        self.nest, self.loop, self.writer = nest, loop, nest.writer
        self.evolution = nest.evolution
        self.span = self.evolution.spans[loop]
        self.assumptions = Assumptions(
            self.evolution.ranges, lambda atom: not atom.op and self._is_known(atom)
        )
        self.dependences = Dependences([loop], self.evolution, nest.around, self.assumptions)
        self.preheader: list[Node] = []
        self._holders = {value.atom: v for v, value in self.evolution.around[loop].before.items()}
        self._held: dict[Atom, Operand] = {}

    def compute(self, code: list[Node], op: Op, *args: Operand | int) -> Var:
        self.emit(code, op, result := self.writer.temporary(), *args)
        return result

    def emit(self, code: list[Node], op: Op, dest: Var | None, *args: Operand | int) -> Quad:
        self.writer.move_to(self.loop.head)
        code.append(quad := self.writer.emit(op, dest, *args))
        return quad

    def can_compute(self, value: Polynomial, counters: Collection[For] = ()) -> bool:
        """Whether it follows from what is known before the loop, and from the counters of these loops."""
        return all(
            all(self.can_compute(operand, counters) for operand in atom.operands)
            if atom.op
            else atom.counts in counters or self._is_known(atom)
            for atom in value.atoms()
        )

    def _is_known(self, atom: Atom) -> bool:
        return not (self.loop in atom.varies_in or (atom.temporary is None and atom not in self._holders))

    def value(self, code: list[Node], value: Polynomial) -> Operand:
        total: Operand | None = None
        for term, coefficient in sorted(value.terms.items(), key=lambda entry: not entry[0]):
            factors = [self._atom(code, atom) for atom in term] + [integer(coefficient)] * (
                coefficient != 1 or not term
            )
            part = factors[0]
            for factor in factors[1:]:
                part = self.compute(code, Op.MUL, part, factor)
            total = part if total is None else self.compute(code, Op.ADD, total, part)
        return total or integer(0)

    def _atom(self, code: list[Node], atom: Atom) -> Operand:
        if atom.op:
            return self.compute(code, atom.op, *[self.value(code, operand) for operand in atom.operands])
        if not self._is_known(atom):
            assert atom.counts is not None
            return atom.counts.counter
        if atom not in self._held:  # It is copied, since the loop may write the variable that holds it.
            self._held[atom] = self.compute(self.preheader, Op.ASSIGN, atom.temporary or self._holders[atom])
        return self._held[atom]

    def trip_count(self, code: list[Node]) -> Var:
        """For code that `where_it_runs` guards. The count wraps if the bounds are 2**31 or more apart."""
        loop = self.loop
        distance = self.compute(code, Op.SUB, *(loop.bound, loop.counter)[:: loop.direction])
        steps = self.compute(
            code, Op.DIV, self.compute(code, Op.SUB, distance, loop.is_strict), abs(loop.step)
        )
        return self.compute(code, Op.ADD, steps, 1)

    def renamed(self, variables: Iterable[Var]) -> Renames:
        return renamed(variables, self.writer)

    @cached_property
    def _live_out(self) -> set[Operand]:
        """What later code may read. The result of an inlined `return` in the loop is such a temporary."""
        liveness, quads = self.nest.liveness, quads_in(self.loop.body)
        exits = {quad.label for quad in quads} - {None, *(q.label for q in quads if q.op is Op.LABEL)}
        return liveness.around[self.loop].after.union(*(liveness.at_labels[label] for label in exits))

    def copy(self, nodes: list[Node], renames: Renames | None = None, is_rolled: bool = False) -> list[Node]:
        """The copy has its own temporaries, except those that later code reads."""
        kept: Renames = {v: v for v in self._live_out if isinstance(v, Var)}
        return copy_nodes(nodes, self.writer, kept | (renames or {}), is_rolled)

    def marked_exact(self, nodes: list[Node]) -> list[Node]:
        """Promise LLVM what the assumptions show not to overflow, so that arrays can be walked by pointer."""
        exact: dict[Node, list[Node]] = {}
        for quad in quads_in(nodes):
            if quad.op in (Op.ADD, Op.SUB, Op.MUL) and quad.type is Scalar.INT and not quad.exact:
                atom = self.evolution.results[quad].atom
                if quad in self.evolution.fitting or (atom and self.assumptions.has_unwrapped(atom)):
                    exact[quad] = [replace(quad, exact=True)]
        return substituted(nodes, exact)

    def where_it_runs(self, nodes: list[Node]) -> list[Node]:
        """Code that runs `nodes` if the loop has an iteration and the assumptions hold.

        It first gives the counter its start, so that `the_rest` can follow it in either case.
        """
        loop, skip = self.loop, self.writer.label("plain")
        tests: list[tuple[Op, Operand, Operand | int]] = [(loop.relation, loop.counter, loop.bound)]
        for atom, limit in self.assumptions.limits.items():
            value = self._atom(self.preheader, atom)
            tests += (Op.MOREOREQUAL, value, -limit), (Op.LESSOREQUAL, value, limit)
        guarded: list[Node] = []
        for op, left, right in tests:
            self.emit(guarded, Op.BEZ, None, self.compute(guarded, op, left, right)).label = skip
        guarded += nodes
        self.emit(guarded, Op.LABEL, None).label = skip
        self.emit(self.preheader, Op.ASSIGN, loop.counter, loop.start)
        return [*self.preheader, If(guarded)]

    def the_rest(self) -> For:
        """The loop as it was, for the iterations from the counter's present value on."""
        body = self.copy(self.loop.body, is_rolled=True)
        return replace(self.loop, start=self.loop.counter, body=body, is_rolled=True)

    def versioned(self, nodes: list[Node]) -> list[Node]:
        """`nodes` do all of the loop's work. The plain loop is kept only if an assumption may fail."""
        return [*self.where_it_runs(nodes), *([self.the_rest()] if self.assumptions.limits else [])]
