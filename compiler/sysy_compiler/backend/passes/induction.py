"""Induction-variable analysis: find the values that are linear in a loop's counters.

All arithmetic here is on whole registers, modulo 2**64. An operation on words takes part only if it is
`exact`, that is, known not to overflow. `WordValues` works modulo 2**32 instead, where all of them do.
"""

from dataclasses import dataclass

from sysy_compiler.backend.flow import contains
from sysy_compiler.backend.ir import FIRST_VREG, Block, Function, Loop, Phi, Uop
from sysy_compiler.target.immediates import signed
from sysy_compiler.target.instructions import Op
from sysy_compiler.target.registers import ZERO

Term = tuple[int, ...]
"""A product of VRegs, in order. The empty product is 1."""
Sum = dict[Term, int]
"""Each term's coefficient, none of them zero."""

_WHOLE_FORMS = {Op.ADDW: Op.ADD, Op.SUBW: Op.SUB, Op.MULW: Op.MUL, Op.ADDIW: Op.ADDI, Op.SLLIW: Op.SLLI}
_MOST_TERMS = 8
_DEEPEST = 24
_LONGEST_PROOF = 6


def plus(left: Sum, right: Sum, times: int = 1) -> Sum:
    total = dict(left)
    for term, coefficient in right.items():
        total[term] = signed(total.get(term, 0) + coefficient * times, 64)
    return {term: coefficient for term, coefficient in total.items() if coefficient}


def product(left: Sum, right: Sum) -> Sum:
    total: Sum = {}
    for term, coefficient in left.items():
        total = plus(total, {tuple(sorted(term + other)): c for other, c in right.items()}, coefficient)
    return total


def substituted(value: Sum, vreg: int, replacement: Sum) -> Sum:
    """The VReg is at most once a factor of each term."""
    factor = {tuple(v for v in term if v != vreg): c for term, c in value.items() if vreg in term}
    return plus({term: c for term, c in value.items() if vreg not in term}, product(factor, replacement))


class Values:
    """Where each VReg is defined, and what sum it is."""

    def __init__(self, function: Function) -> None:
        self.function = function
        self.homes: dict[int, Block] = {}
        self.definitions: dict[int, Uop] = {}
        self._phis = {phi.dest: phi for block in function.blocks for phi in block.phis}
        self._sums: dict[int, Sum] = {ZERO: {}}
        for block in function.blocks:
            self.homes.update((phi.dest, block) for phi in block.phis)
            for uop in block.uops:
                if uop.dest >= FIRST_VREG:
                    self.homes[uop.dest], self.definitions[uop.dest] = block, uop

    def sum_of(self, vreg: int, depth: int = 0) -> Sum:
        if vreg not in self._sums:
            uop = self.definitions.get(vreg)
            found = self._expand(uop, depth + 1) if uop and depth < _DEEPEST else None
            is_small = (
                found is not None and len(found) <= _MOST_TERMS and all(len(term) < 3 for term in found)
            )
            self._sums[vreg] = found if found is not None and is_small else {(vreg,): 1}
        return self._sums[vreg]

    def _expand(self, uop: Uop, depth: int) -> Sum | None:
        return self._expand_as(_WHOLE_FORMS.get(uop.op, uop.op) if uop.exact else uop.op, uop, depth)

    def _expand_as(self, op: Op, uop: Uop, depth: int) -> Sum | None:
        if op is Op.LI:
            return plus({}, {(): uop.immediate})
        if op is Op.ADDI:
            return plus(self.sum_of(uop.sources[0], depth), {(): uop.immediate})
        if op is Op.SLLI:
            return plus({}, self.sum_of(uop.sources[0], depth), 1 << uop.immediate)
        if op is Op.XORI and uop.immediate < 0 and self._is_multiple(uop.sources[0], ~uop.immediate):
            # LLVM writes `-1 - i` as `i ^ -1`. If `i` is even, it writes `-2 - i` as `i ^ -2`, and so on.
            return plus({(): uop.immediate}, self.sum_of(uop.sources[0], depth), -1)
        if op is not Op.ADD and op is not Op.SUB and op is not Op.MUL:
            return None
        left, right = self.sum_of(uop.sources[0], depth), self.sum_of(uop.sources[1], depth)
        return product(left, right) if op is Op.MUL else plus(left, right, 1 if op is Op.ADD else -1)

    def _is_multiple(self, vreg: int, bits: int, path: tuple[int, ...] = ()) -> bool:
        """Whether it is always a multiple of the first power of two above `bits`, and so has none of them.

        The proof is by induction: a value that leads back to itself is taken to have been one before.
        """
        if vreg == ZERO or vreg in path or not bits:
            return True
        uop = self.definitions.get(vreg)
        if vreg in self._phis and len(self._phis[vreg].sources) <= 2:
            sources = tuple(self._phis[vreg].sources.values())
        elif uop and uop.op in (Op.LI, Op.ADDI, Op.ADDIW) and not uop.immediate % (1 << bits.bit_length()):
            sources = uop.sources
        else:
            return False
        return len(path) < _LONGEST_PROOF and all(self._is_multiple(s, bits, (*path, vreg)) for s in sources)

    def is_invariant(self, term: Term, loop: Loop) -> bool:
        return not any(contains(loop, self.homes[vreg]) for vreg in term)

    def emit(self, block: Block, op: Op, *sources: int, immediate: int = 0) -> int:
        """Add a Uop at the end of a block."""
        return self.append(block, Uop(op, 0, sources, immediate))

    def append(self, block: Block, uop: Uop) -> int:
        uop.dest, uop.site = self.function.new_vreg(uop.op.makes_float), block.uops[-1].site
        uop.exact = False
        block.uops.insert(-1, uop)
        self.homes[uop.dest], self.definitions[uop.dest] = block, uop
        return uop.dest

    def add(self, block: Block, vreg: int, amount: Sum) -> int:
        """Compute `vreg + amount`, where nothing in the sum is defined in an inner loop."""
        if amount.keys() == {()} and -2048 <= amount[()] < 2048:
            return self.emit(block, Op.ADDI, vreg, immediate=amount[()])
        return self.emit(block, Op.ADD, vreg, self.compute(block, amount)) if amount else vreg

    def compute(self, block: Block, value: Sum) -> int:
        """The terms that change least often are added first, so that their sum can be hoisted."""
        total = ZERO
        for term in sorted(
            value, key=lambda term: (max((self.homes[v].depth for v in term), default=0), not term, term)
        ):
            coefficient = value[term]
            if not term:
                total = (
                    self.add(block, total, {(): coefficient}) if total else self._number(block, coefficient)
                )
                continue
            factors = sorted(term, key=lambda vreg: self.homes[vreg].depth)
            part, size = factors[0], abs(coefficient)
            if size & (size - 1):
                part = self.emit(block, Op.MUL, part, self._number(block, size))
            elif size > 1:
                part = self.emit(block, Op.SLLI, part, immediate=size.bit_length() - 1)
            for factor in factors[1:]:
                part = self.emit(block, Op.MUL, part, factor)
            if coefficient < 0 or total:
                part = self.emit(block, Op.SUB if coefficient < 0 else Op.ADD, total, part)
            total = part
        return total

    def _number(self, block: Block, value: int) -> int:
        return self.emit(block, Op.LI, immediate=signed(value, 64))


class WordValues(Values):
    """Each sum equals its VReg only in the low 32 bits."""

    def _expand(self, uop: Uop, depth: int) -> Sum | None:
        if uop.op is Op.SRLI and uop.immediate <= 32:
            # A zero extension, which may also scale.
            left = self.definitions.get(uop.sources[0])
            if left and left.op is Op.SLLI and left.immediate >= uop.immediate:
                return plus({}, self.sum_of(left.sources[0], depth), 1 << left.immediate - uop.immediate)
        return self._expand_as(_WHOLE_FORMS.get(uop.op, uop.op), uop, depth)


@dataclass(slots=True)
class Counter:
    """A basic induction variable: a phi that grows by the same step in each iteration."""

    phi: Phi
    start: Sum
    step: Sum


class Counters:
    """The counters of a loop that has one preheader and one latch."""

    def __init__(self, values: Values, loop: Loop) -> None:
        self.values, self.loop = values, loop
        self.preheader, self.latch = sorted(loop.header.predecessors, key=lambda block: contains(loop, block))
        self.by_vreg: dict[int, Counter] = {}
        for phi in loop.header.phis:
            if values.function.floats[phi.dest]:
                continue
            step = plus(values.sum_of(phi.sources[self.latch]), {(phi.dest,): -1})
            if step and all(values.is_invariant(term, loop) for term in step):
                self.by_vreg[phi.dest] = Counter(phi, values.sum_of(phi.sources[self.preheader]), step)

    def progression(self, value: Sum) -> tuple[Sum, Sum] | None:
        """Its start and step, if it grows by the same step in each iteration."""
        start, step = value, Sum()
        for term, coefficient in value.items():
            varying = [vreg for vreg in term if not self.values.is_invariant((vreg,), self.loop)]
            if len(varying) > 1 or (varying and varying[0] not in self.by_vreg):
                return None
            if varying:
                counter = self.by_vreg[varying[0]]
                start = substituted(start, varying[0], counter.start)
                step = plus(step, substituted({term: coefficient}, varying[0], counter.step))
        return start, step


def innermost_loops(function: Function) -> list[Loop]:
    """Those with one latch."""
    loops = [block.loop for block in function.blocks if block.loop and block.loop.header is block]
    outer = {loop.parent for loop in loops}
    return [loop for loop in loops if loop not in outer and len(loop.header.predecessors) == 2]
