"""The instructions of each finished block, in the form in which they are printed and timed."""

from dataclasses import dataclass
from itertools import pairwise

from sysy_compiler.backend.charts.names import name_of
from sysy_compiler.backend.hammocks import Hammock, find_hammocks
from sysy_compiler.backend.ir import Block, Function, Uop
from sysy_compiler.backend.printer import orient_branch
from sysy_compiler.backend.views import block_names, operands_of
from sysy_compiler.llvm.ir import Site
from sysy_compiler.target.instructions import Op
from sysy_compiler.target.registers import NAMES


@dataclass(frozen=True, slots=True)
class Printed:
    text: str
    variables: str
    """Those that its result is the value of."""
    site: Site


@dataclass(frozen=True, slots=True)
class Step:
    """One instruction, or a predicated branch together with the instruction that it skips."""

    uop: Uop
    printed: tuple[Printed, ...]
    target: Block | None = None
    """Where it jumps or branches to."""


class Instructions:
    """A branch or a jump counts as one instruction, even if its target is so far that it needs more."""

    def __init__(self, function: Function) -> None:
        self._function = function
        self.labels = block_names(function)
        self._following = dict(pairwise(function.blocks))
        self.predicated = {
            hammock.head: hammock for hammock in find_hammocks(function) if self._is_predicated(hammock)
        }
        self.steps = {block: self._steps(block) for block in function.blocks}

    def _is_predicated(self, hammock: Hammock) -> bool:
        arm, following = hammock.arms[0], self._following
        return hammock.is_predicated and (following.get(hammock.head), following.get(arm)) == (
            arm,
            hammock.join,
        )

    def _steps(self, block: Block) -> list[Step]:
        if not block.successors:
            return [self._step(uop) for uop in block.uops]
        steps, last = [self._step(uop) for uop in block.uops[:-1]], block.uops[-1]
        following, otherwise = self._following.get(block), block.successors[0]
        if len(block.successors) == 2:
            op, taken, otherwise = orient_branch(block, following)
            steps.append(self._step(Uop(op, 0, last.sources, site=last.site), taken))
        if block in self.predicated:
            # As in `regions`, the pair is one Uop, which passes on the old value if the branch is taken.
            branch, skipped = steps.pop(), self._step(self.predicated[block].work[0])
            sources = (*last.sources, *skipped.uop.sources, skipped.uop.dest)
            steps.append(Step(Uop(last.op, skipped.uop.dest, sources), branch.printed + skipped.printed))
        if otherwise is not following:
            steps.append(self._step(Uop(Op.J, site=last.site), otherwise))
        return steps

    def _step(self, uop: Uop, target: Block | None = None) -> Step:
        operands = operands_of(uop, NAMES.__getitem__, self.labels[target] if target else "")
        variables = name_of(self._function, uop.values[:1])
        return Step(uop, (Printed(f"{uop.op.mnemonic} {operands}".rstrip(), variables, uop.site),), target)
