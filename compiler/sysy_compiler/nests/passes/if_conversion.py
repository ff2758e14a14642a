"""If-conversion: run both arms of a branch that is hard to predict, and select the results.

    if (a[i] % 2 == 0) s = s + b[i];        →        s = s + SELECT a[i] % 2 == 0, b[i], 0;

LLVM does this for short arms on scalars. Here an arm may also load and store, and the passes that follow see
straight code. The back end writes a SELECT as a branch over one move, which the core never mispredicts.
"""

from dataclasses import replace

from sysy_compiler.diagnostics.message import Message
from sysy_compiler.nests.branches.prediction import Prediction, cycles_of
from sysy_compiler.nests.branches.regions import Region, region_at
from sysy_compiler.nests.branches.speculation import Speculation
from sysy_compiler.nests.branches.straightening import Straightener
from sysy_compiler.nests.ir import For, If, Loop, Node, loops_in, substituted, walk
from sysy_compiler.nests.nest import Nest
from sysy_compiler.nests.ranges import Assumptions
from sysy_compiler.nests.rebuilding import Rebuilder
from sysy_compiler.syntax.tree import Scalar
from sysy_compiler.tuples.ir import Op, Quad, Storage, Var

MOST_VERSIONED = 200
"""Tuples in a nest that is kept twice, because its subscripts are in bounds only under an assumption."""

Refusals = dict[Quad, tuple[Quad, Message]]
"""For each branch that stays, the head of its loop and the reason."""


def convert_branches(nest: Nest) -> None:
    if not any(isinstance(node, If) for loop in loops_in(nest.body) for node in loop.body):
        return
    converter = _Converter(nest, Assumptions(nest.evolution.ranges, lambda _: False))
    nest.replace(converter.convert(nest.body))
    if converter.lacks_bounds:
        nest.rewrite(lambda loop: _with_assumptions(nest, loop, converter.refusals))
    for branch, (head, reason) in converter.refusals.items():
        if branch in nest.evolution.conditions:
            test = nest.position(branch)
            message = Message(
                "the test on line {test:line} keeps its branch: {reason}", test=test, reason=reason
            )
            nest.remark("if-convert", head, message, True)


def _with_assumptions(nest: Nest, loop: For, refusals: Refusals) -> list[Node] | None:
    if len(list(walk(loop.body))) > min(MOST_VERSIONED, nest.room):
        return None
    rebuilder = Rebuilder(nest, loop)
    converter = _Converter(nest, rebuilder.assumptions)
    replacements = converter.convert([loop])
    refusals |= converter.refusals
    if not replacements:
        return None
    return rebuilder.versioned([replace(loop, body=substituted(loop.body, replacements))])


class _Converter:
    def __init__(self, nest: Nest, assumptions: Assumptions) -> None:
        self._nest, self._assumptions = nest, assumptions
        self.refusals: Refusals = {}
        self.lacks_bounds = False
        self._reads = _outside_reads(nest.function.quads)

    def convert(self, nodes: list[Node]) -> dict[Node, list[Node]]:
        """What takes the place of each tuple that changes."""
        replacements: dict[Node, list[Node]] = {}
        for loop in loops_in(nodes):
            for node in () if isinstance(loop, For) and loop.is_rolled else loop.body:
                if isinstance(node, If):
                    self._convert_regions(node, loop, replacements)
        return replacements

    def _convert_regions(self, whole: If, loop: Loop, replacements: dict[Node, list[Node]]) -> None:
        """If a region keeps its branch, the smaller regions inside it are tried."""
        for index, node in enumerate(whole.body):
            region = None if node in replacements else region_at(index, whole, loop)
            if region is None:
                continue
            limits = dict(self._assumptions.limits)
            if (straight := self._straighten(region)) is None:
                self._assumptions.limits = limits
            else:
                replacements.update((quad, []) for quad in region.quads[:-1])
                replacements[node] = [*straight]

    def _straighten(self, region: Region) -> list[Quad] | None:
        nest, branch = self._nest, region.quads[0]
        if not self._has_only_ints_to_select(region):
            return None
        prediction = Prediction(nest, region)
        if not prediction.misses(branch):
            return None
        speculation = Speculation(nest, region, self._assumptions)
        if reason := speculation.obstacle():
            self.refusals[branch] = region.head, reason
            self.lacks_bounds |= speculation.lacks_bounds
            return None
        straight = Straightener(nest, region, speculation).write()
        # To keep an old value is to read it, and the summaries may have promised that nothing does.
        if not _outside_reads(straight) <= self._reads:
            return None
        if sum(map(cycles_of, straight)) >= prediction.cycles():
            self.refusals[branch] = region.head, Message("both arms would cost more than its mispredictions")
            return None
        message = Message(
            "the test on line {test:line} selects values, with no branch", test=nest.position(branch)
        )
        nest.remark("if-convert", region.head, message)
        return straight

    def _has_only_ints_to_select(self, region: Region) -> bool:
        """The core cannot predicate the move of a float, or anything with an effect."""
        at_labels = self._nest.liveness.at_labels
        live = {
            variable for quad in region.quads if quad.op is Op.LABEL for variable in at_labels[quad.label]
        }
        return not any(
            quad.callee
            or quad.op in (Op.RET, Op.CLEAR)
            or (quad.result_type is Scalar.FLOAT and (quad.op is Op.WARRAY or quad.dest in live))
            for quad in region.quads
        )


def _outside_reads(quads: list[Quad]) -> set[Var]:
    """The globals and the array parameters whose values these tuples read."""
    return {
        arg
        for quad in quads
        for arg in quad.args
        if isinstance(arg, Var)
        and arg.storage in (Storage.GLOBAL, Storage.PARAMETER)
        and (quad.op is Op.RARRAY if arg.type.dimensions else arg.storage is Storage.GLOBAL)
    }
