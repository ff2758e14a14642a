"""Build the tree from a function's tuples, and find the counter of each loop that has one.

    i = 0                          i = 0
    while (i < n) {                for (c = i; c < n; c += 1) {
        a[i] = 0;            →         i = c; a[i] = 0; i = i + 1;
        i = i + 1;                 }
    }                              i = c

The new counter takes over from the user's variable, whose own steps are then usually dead. So the step
may stand anywhere, and more than once, if every path round the loop moves the variable equally far.
"""

from dataclasses import replace

from sysy_compiler.nests.ir import For, If, Node, While, quads_in, written_in
from sysy_compiler.nests.surroundings import Surroundings
from sysy_compiler.semantics.arithmetic import ONE
from sysy_compiler.semantics.values import Const
from sysy_compiler.syntax.tree import Scalar
from sysy_compiler.tuples.ir import MIRRORED, NEGATED, Label, Op, Operand, Quad, Storage, Var
from sysy_compiler.tuples.passes.termination import step_of
from sysy_compiler.tuples.writer import Writer

_DIRECTIONS = {Op.LESS: 1, Op.LESSOREQUAL: 1, Op.MORE: -1, Op.MOREOREQUAL: -1}
_ARITHMETIC = (Op.ASSIGN, Op.NEG, Op.ADD, Op.SUB, Op.MUL, Op.DIV, Op.MOD)
_LONGEST_STEP = 2**16


def build_tree(quads: list[Quad], writer: Writer, around: Surroundings) -> list[Node]:
    last_jumps = {quad.label: index for index, quad in enumerate(quads) if quad.label is not None}

    def parse(first: int, stop: int) -> list[Node]:
        nodes: list[Node] = []
        while first < stop:
            quad = quads[first]
            last = last_jumps[quad.label] if quad.op is Op.LABEL and quad.label else first
            if last == first:
                nodes.append(quad)
            else:
                body = [quad, *parse(first + 1, last + 1)]
                nodes += _LoopReader(body, writer, around).as_for() or [While(body)]
            first = last + 1
        return nodes

    return group(parse(0, len(quads)), deeply=True)


def group(nodes: list[Node], deeply: bool = False) -> list[Node]:
    """Make an `If` of each stretch that a forward jump passes over."""
    places = {n.label: index for index, n in enumerate(nodes) if isinstance(n, Quad) and n.op is Op.LABEL}
    grouped: list[Node] = []
    first = last = 0
    for index, node in enumerate(nodes):
        if deeply and not isinstance(node, Quad):
            node.body = group(node.body, deeply)
        labels = [node.label] if isinstance(node, Quad) else [quad.label for quad in quads_in(node.body)]
        last = max(last, index, *[places.get(label, 0) for label in labels if label])
        if index == last:
            grouped.append(node if first == last else If(nodes[first : last + 1]))
            first = index + 1
    return grouped


class _LoopReader:
    """Reads a loop that begins with its label and ends with its last jump back."""

    def __init__(self, nodes: list[Node], writer: Writer, around: Surroundings) -> None:
        assert isinstance(nodes[0], Quad)
        self.head, self.nodes, self.writer = nodes[0], nodes[1:], writer
        self.quads = quads_in(self.nodes)
        self.written = written_in(self.nodes)
        calls = [quad for quad in self.quads if quad.op is Op.CALL]
        self.changed_by_calls = {v for v in around.globals if any(around.changes(c, v) for c in calls)}
        self.around = around

    def as_for(self) -> list[Node] | None:
        opening = [node for node in self.nodes if isinstance(node, Quad) and node.op is not Op.LABEL]
        branch = next((quad for quad in opening if quad.label is not None), None)
        last = self.nodes[-1]
        if branch is None or branch is opening[0] or not isinstance(last, Quad) or last.op is not Op.JMP:
            return None
        *before, test = opening[: opening.index(branch)]
        start = self.nodes.index(branch) + 1
        inside = {self.head.label, *(quad.label for quad in self.quads if quad.op is Op.LABEL)}
        leaves_if = {Op.BEZ: (test.dest,), Op.BEQ: (test.dest, ONE)}.get(branch.op)
        if (
            self.nodes[:start] != [*before, test, branch]
            or branch.args != leaves_if
            or branch.label in inside
        ):
            return None
        if test.op not in _DIRECTIONS or test.type is not Scalar.INT or not _is_temporary(test.dest):
            return None
        relation = test.op if branch.op is Op.BEZ else NEGATED[test.op]
        for (moving, bound), op in (test.args, relation), (test.args[::-1], MIRRORED[relation]):
            offset = next((quad for quad in before if quad.dest is moving and _is_temporary(moving)), None)
            variable, ahead = (moving, 0) if offset is None else _plus_constant(offset)
            invariant = [quad for quad in before if quad is not offset]
            if isinstance(variable, Var) and self._are_invariant(invariant, bound):
                step = self._step(variable, self.nodes[start:])
                if 0 < step * _DIRECTIONS[op] <= _LONGEST_STEP:
                    loop = For(variable, moving, op, bound, step, self.nodes[start:-1], self.head, test, test)
                    return [*before, *self._with_own_counter(loop, ahead), branch.becoming(Op.JMP, ())]
        return None

    def _are_invariant(self, computations: list[Quad], bound: Operand) -> bool:
        varying = (self.written.keys() | self.changed_by_calls) - {quad.dest for quad in computations}
        return bound not in varying and all(
            _is_temporary(quad.dest)
            and varying.isdisjoint(quad.args)
            and (quad.op in _ARITHMETIC or (quad.op is Op.RARRAY and self._is_unchanged(quad.args[0])))
            for quad in computations
        )

    def _is_unchanged(self, array: Operand) -> bool:
        assert isinstance(array, Var)
        stored = [quad.args[quad.op is Op.WARRAY] for quad in self.quads if quad.op in (Op.WARRAY, Op.CLEAR)]
        return all(map(self.around.is_silent, self.quads)) and not any(
            isinstance(other, Var) and self.around.may_overlap(array, other) for other in stored
        )

    def _step(self, variable: Var, body: list[Node]) -> int:
        """How far every path round the loop moves a variable, or 0 if the paths differ."""
        if variable in self.changed_by_calls or _is_temporary(variable):
            return 0
        arriving: dict[Label | None, set[int]] = {}
        moved = {0}
        for node in body:
            if not isinstance(node, Quad):
                if variable in written_in([node]):
                    return 0
                for quad in quads_in([node]):
                    arriving.setdefault(quad.label, set()).update(moved)
            elif node.dest is variable:
                if not step_of(node) or len(moved) > 1:
                    return 0
                moved = {distance + step_of(node) for distance in moved}
            elif node.op is Op.LABEL:
                moved = moved | arriving.get(node.label, set())
            elif node.label is not None or node.op is Op.RET:
                arriving.setdefault(node.label, set()).update(moved)
                moved = set() if node.op in (Op.JMP, Op.RET) else moved
        distances = arriving[self.head.label]
        return distances.pop() if len(distances) == 1 else 0

    def _with_own_counter(self, loop: For, ahead: int) -> list[Node]:
        """The loop's test compares `variable + ahead`, so that is what the new counter holds."""
        variable, writer = loop.counter, self.writer
        loop.stepping = next(quad for quad in reversed(self.quads) if quad.dest is variable)
        loop.counter = writer.adopt(replace(variable, storage=Storage.LOCAL))
        onward = writer.label("next")
        _redirect(loop.body, self.head.label, onward)
        operands = (loop.counter, Const(Scalar.INT, ahead))[: 1 + bool(ahead)]
        copy = Quad(
            Op.SUB if ahead else Op.ASSIGN, self.head.node, variable, operands, inlined=self.head.inlined
        )
        loop.body = [copy, *loop.body, replace(self.head, label=onward, finite=False)]
        return [loop, replace(copy)]


def _redirect(nodes: list[Node], old: Label | None, new: Label) -> None:
    for index, node in enumerate(nodes):
        if not isinstance(node, Quad):
            _redirect(node.body, old, new)
        elif node.label == old:
            nodes[index] = replace(node, label=new)


def _is_temporary(operand: Operand | None) -> bool:
    return isinstance(operand, Var) and operand.storage is Storage.TEMPORARY


def _plus_constant(quad: Quad) -> tuple[Operand | None, int]:
    """The `x` and the `c` of `x + c`."""
    amount = quad.args[1] if quad.op in (Op.ADD, Op.SUB) else None
    if isinstance(amount, Const) and 0 < abs(amount.bits) <= _LONGEST_STEP:
        return quad.args[0], amount.bits if quad.op is Op.ADD else -amount.bits
    return None, 0
