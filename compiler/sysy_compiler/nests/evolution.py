"""Scalar evolution: express each `int` of the tree as a polynomial in the loops' counters.

    for (i …) for (j …) { t = i * 8; a[t + j + 1] = 0; }        the subscript is 8·i + j + 1

The tree is run once, on polynomials instead of numbers. A variable that a loop changes is a new atom at the
top of that loop, and so is a variable that has different values on paths that meet.
"""

from collections import Counter
from dataclasses import dataclass
from itertools import count

from sysy_compiler.nests.ir import For, If, Loop, Node, escapes, quads_in, written_in
from sysy_compiler.nests.polynomials import Atom, Polynomial
from sysy_compiler.nests.ranges import Ranges, Span
from sysy_compiler.nests.surroundings import Surroundings
from sysy_compiler.semantics.values import Const
from sysy_compiler.syntax.tree import Scalar
from sysy_compiler.tuples.ir import MIRRORED, Label, Op, Operand, Quad, Storage, Var
from sysy_compiler.tuples.passes.constants import fold
from sysy_compiler.tuples.writer import integer

Values = dict[Var, Polynomial]
_MOST_TERMS = 8
_HIGHEST_DEGREE = 3
_DEEPEST = 12


@dataclass(slots=True, eq=False)
class Access:
    quad: Quad
    array: Var
    subscripts: tuple[Polynomial, ...]
    """Empty for a CLEAR, which writes every element."""
    loops: tuple[Loop, ...]
    """Those around it, outermost first."""

    @property
    def is_write(self) -> bool:
        return self.quad.op is not Op.RARRAY


@dataclass(slots=True, eq=False)
class ValuesAround:
    before: Values
    inside: Values
    after: Values


class Evolution:
    def __init__(self, nodes: list[Node], variables: list[Var], around: Surroundings) -> None:
        self.spans: dict[For, Span] = {}
        self.ranges = Ranges(self.spans)
        self.around: dict[For, ValuesAround] = {}
        self.accesses: dict[Quad, Access] = {}
        self.results: dict[Quad, Polynomial] = {}
        self.conditions: dict[Quad, Polynomial] = {}
        """What each branch tests."""
        self.fitting: set[Quad] = set()
        """The operations that cannot overflow."""
        self._surroundings = around
        self._numbers = count()
        self._loops: tuple[Loop, ...] = ()
        self._operations: dict[tuple[object, ...], Atom] = {}
        self._depths: dict[Atom, int] = {}
        self._arriving: dict[Label | None, list[Values]] = {}
        self._falls = True
        writes = Counter(quad.dest for quad in quads_in(nodes))
        self._is_set_once = {
            v for v, times in writes.items() if v and v.storage is Storage.TEMPORARY and times == 1
        }
        self._temporaries: Values = {}
        known = around.unwritten | around.arguments
        self._values: Values = {
            v: Polynomial.of(known[v].bits) if v in known else self._unknown(v)
            for v in variables
            if v.storage in (Storage.GLOBAL, Storage.PARAMETER) and not v.type.dimensions
        }
        self._run(nodes)

    def accesses_in(self, nodes: list[Node]) -> list[Access]:
        return [self.accesses[quad] for quad in quads_in(nodes) if quad in self.accesses]

    def value_in(self, values: Values, variable: Var) -> Polynomial | None:
        return values.get(variable) or self._temporaries.get(variable)

    def _unknown(self, variable: Var) -> Polynomial:
        holder = variable if variable in self._is_set_once else None
        return Polynomial.of(
            Atom(next(self._numbers), variable.name, frozenset(self._loops), temporary=holder)
        )

    def _value(self, operand: Operand) -> Polynomial:
        if isinstance(operand, Const):
            return Polynomial.of(operand.bits)
        return self.value_in(self._values, operand) or self._unknown(operand)

    def _run(self, nodes: list[Node]) -> None:
        for node in nodes:
            if isinstance(node, Quad):
                self._execute(node)
            elif isinstance(node, If):
                self._run(node.body)
            else:
                self._run_loop(node)

    def _run_loop(self, loop: Loop) -> None:
        calls = [quad for quad in quads_in(loop.body) if quad.op is Op.CALL]
        changed = [v for v in written_in([loop]) if v not in self._is_set_once]
        changed += [
            v for v in self._surroundings.globals if any(self._surroundings.changes(c, v) for c in calls)
        ]
        before, outer = dict(self._values), self._loops
        if isinstance(loop, For):
            counter = Atom(next(self._numbers), loop.counter.name, frozenset([loop]), counts=loop)
            self.spans[loop] = Span(
                counter, self._value(loop.start), self._value(loop.bound), escapes(loop.body)
            )
        self._loops += (loop,)
        self._values |= {variable: self._unknown(variable) for variable in changed}
        if isinstance(loop, For):
            self._values[loop.counter] = Polynomial.of(self.spans[loop].counter)
        inside = dict(self._values)
        self._run(loop.body)
        self._loops = outer
        if isinstance(loop, For):
            self._values, self._falls = (
                before | {variable: self._unknown(variable) for variable in changed},
                True,
            )
            self.around[loop] = ValuesAround(before, inside, dict(self._values))
        if isinstance(loop, For) and self.spans[loop].may_escape:
            self._temporaries |= {
                v: self._unknown(v) for v in written_in(loop.body) if v in self._is_set_once
            }
        # What a jump carries out of the loop is no longer a function of the loop's counter.
        for arrivals in self._arriving.values():
            for values in arrivals:
                values |= {v: self._unknown(v) for v, value in values.items() if value.varies_in(loop)}

    def _execute(self, quad: Quad) -> None:
        op = quad.op
        if op is Op.LABEL:
            self._meet(self._arriving.pop(quad.label, []) + [self._values] * self._falls)
        elif quad.label is not None:
            self._arriving.setdefault(quad.label, []).append(dict(self._values))
            if op is Op.BEZ or (op is Op.BEQ and quad.args[1] == integer(1)):
                self.conditions[quad] = self._value(quad.args[0])
        elif op in (Op.RARRAY, Op.WARRAY, Op.CLEAR):
            array, *subscripts = quad.args[op is Op.WARRAY :]
            assert isinstance(array, Var)
            self.accesses[quad] = Access(quad, array, tuple(map(self._value, subscripts)), self._loops)
        elif op is Op.CALL:
            changed = [v for v in self._surroundings.globals if self._surroundings.changes(quad, v)]
            self._values |= {variable: self._unknown(variable) for variable in changed}
        self._falls = op is not Op.JMP and op is not Op.RET
        if quad.dest is not None:
            result = (quad.type is Scalar.INT and self._compute(quad)) or self._unknown(quad.dest)
            self.results[quad] = result
            (self._temporaries if quad.dest in self._is_set_once else self._values)[quad.dest] = result

    def _meet(self, paths: list[Values]) -> None:
        first, *others = paths or [{}]
        self._values = dict(first)
        for other in others:
            for variable, value in first.items():
                if other.get(variable) is not value and other.get(variable) != value:
                    self._values[variable] = self._unknown(variable)

    def _compute(self, quad: Quad) -> Polynomial | None:
        op = quad.op
        if op not in (Op.ASSIGN, Op.NEG, Op.ADD, Op.SUB, Op.MUL, Op.DIV, Op.MOD, Op.MIN, Op.MAX, *MIRRORED):
            return None
        operands = tuple(map(self._value, quad.args))
        left, right = operands[0], operands[-1]
        if left.constant is not None and right.constant is not None:
            folded = fold(quad, [integer(each.offset) for each in operands])
            return None if folded is None else Polynomial.of(folded.bits)
        if op is Op.ASSIGN:
            return left
        if op in (Op.DIV, Op.MOD):
            return self._operation(op, operands) if (right.constant or 0) > 0 else None
        if op not in (Op.NEG, Op.ADD, Op.SUB, Op.MUL):
            return self._operation(op, operands)
        result = (
            left * -1
            if op is Op.NEG
            else left * right
            if op is Op.MUL
            else left + right * (1 if op is Op.ADD else -1)
        )
        if len(result.terms) > _MOST_TERMS or any(len(term) > _HIGHEST_DEGREE for term in result.terms):
            return None
        if quad.exact or self.ranges.fits(result):
            self.fitting.add(quad)
            return result
        return self._operation(Op.ASSIGN, (result,))

    def _operation(self, op: Op, operands: tuple[Polynomial, ...]) -> Polynomial | None:
        """Value numbering: the same operation on the same values is the same atom."""
        atoms = [atom for operand in operands for atom in operand.atoms()]
        depth = 1 + max((self._depths.get(atom, 0) for atom in atoms), default=0)
        if depth > _DEEPEST:
            return None
        if (op, operands) not in self._operations:
            varies_in = frozenset[Loop]().union(*(atom.varies_in for atom in atoms))
            atom = self._operations[op, operands] = Atom(
                next(self._numbers), "", varies_in, None, op, operands
            )
            self._depths[atom] = depth
        return Polynomial.of(self._operations[op, operands])
