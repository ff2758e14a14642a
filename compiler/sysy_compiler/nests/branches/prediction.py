"""Guess how often a region's branches are mispredicted, and so whether straight code is faster.

There is no profile, so the guess comes from what a branch tests, as in Ball and Larus's heuristics.
"""

from collections import defaultdict

from sysy_compiler.nests.branches.regions import Region
from sysy_compiler.nests.ir import quads_in
from sysy_compiler.nests.nest import Nest
from sysy_compiler.nests.polynomials import Polynomial
from sysy_compiler.semantics.values import Const
from sysy_compiler.syntax.tree import Scalar
from sysy_compiler.tuples.ir import MIRRORED, Label, Op, Operand, Quad

MISPREDICTION = 6.0
"""In cycles, like the costs below. The core issues two simple instructions in each."""
_CYCLES = {Op.MUL: 1.0, Op.DIV: 2.5, Op.MOD: 3.5, Op.SELECT: 1.25, Op.BEZ: 1.0, Op.BEQ: 1.0}
_FLOAT_CYCLES = {Op.DIV: 24.0, Op.RARRAY: 0.5}
_COIN, _ORDER, _MATCH, _UPDATE = 0.5, 0.35, 0.25, 0.05
"""The share of misses: for a test with two or three outcomes, for `<` and for `==` on any other data,
and for a test such as `x > best`, whose arm overwrites what it tests and so runs ever more rarely."""


def cycles_of(quad: Quad) -> float:
    if quad.type is Scalar.FLOAT:
        return _FLOAT_CYCLES.get(quad.op, 2.0)
    is_free = quad.exact or quad.op in MIRRORED or quad.op in (Op.ASSIGN, Op.LABEL)
    return 0.0 if is_free else _CYCLES.get(quad.op, 0.5)


class Prediction:
    def __init__(self, nest: Nest, region: Region) -> None:
        self._region, self._evolution = region, nest.evolution
        self._definitions: dict[Operand | None, Quad] = {q.dest: q for q in quads_in(region.loop.body)}
        accesses = self._evolution.accesses_in(region.loop.body)
        self._steady = {
            self._evolution.results[load.quad].atom
            for load in accesses
            if not load.is_write and not any(each.varies_in(region.loop) for each in load.subscripts)
        }
        """What the loop loads from one fixed element."""

    def cycles(self) -> float:
        """For the region as it is, on average."""
        arriving: dict[Label | None, float] = defaultdict(float)
        total, share = 0.0, 1.0
        for quad in self._region.quads:
            total += share * cycles_of(quad)
            if quad.op is Op.LABEL:
                share += arriving[quad.label]
            elif quad.op is Op.JMP:
                arriving[quad.label] += share
                share = 0.0
            elif quad.label is not None:
                total += share * self.misses(quad) * MISPREDICTION
                share /= 2
                arriving[quad.label] += share
        return total

    def misses(self, branch: Quad) -> float:
        tested = self._evolution.conditions.get(branch)
        if tested is None or not self._is_data(tested):
            return 0.0
        test = self._definitions.get(branch.args[0])
        if test and test.op in MIRRORED and any(map(self._is_overwritten, test.args)):
            return _UPDATE
        compared = tested.atom.operands if tested.atom and tested.atom.op in MIRRORED else (tested,)
        if all(high - low <= 2 for low, high in map(self._evolution.ranges.of, compared)):
            return _COIN
        return _ORDER if test and test.op in MIRRORED.keys() - {Op.EQUAL, Op.NOTEQUAL} else _MATCH

    def _is_data(self, value: Polynomial) -> bool:
        """Whether it changes in the loop, and by more than the counter, whose patterns the core learns."""
        return any(
            any(map(self._is_data, atom.operands))
            if atom.op
            else self._region.loop in atom.varies_in and not atom.counts and atom not in self._steady
            for atom in value.atoms()
        )

    def _is_overwritten(self, operand: Operand) -> bool:
        if isinstance(operand, Const):
            return False
        accesses, source = self._evolution.accesses, self._definitions.get(operand)
        if source not in accesses:
            return any(quad.dest is operand and quad.op is Op.ASSIGN for quad in self._region.quads)
        load = accesses[source]
        return any(
            store.is_write and (store.array, store.subscripts) == (load.array, load.subscripts)
            for store in self._evolution.accesses_in([*self._region.quads])
        )
