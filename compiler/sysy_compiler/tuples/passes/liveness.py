"""Live-variable analysis of local scalars, and the dead-code elimination that it allows.

    a = x + 1
    b = a * 2         →
    c = CALL f             CALL f
    RET x                  RET x

    out = the union of the successors' in
    in  = use ∪ (out − def)

A variable has one bit for each of its frames. The innermost is kept under the variable, and each saved
one under the slot of the PUSH that saved it. So PUSH and POP are copies:

    tuple         def        use     the use counts
    x = a + b     x          a, b    if x is live after it, or if `every_read_counts`
    PUSH x, s     s and x    x       if s is live after it
    POP x, s      x          s       if x is live after it

The uses of a tuple with any other effect always count. The optimiser does not count a dead statement's
uses, which is known as strong liveness. It also removes a variable that only feeds itself. It needs one
more visit to a loop for each link of a chain such as `a = b; b = c; c = d`.
"""

from dataclasses import replace

from sysy_compiler.analysis.bit_set import BitSet
from sysy_compiler.analysis.dataflow import solve
from sysy_compiler.tuples.ir import Block, Graph, Op, Operand, Quad, Storage, Var
from sysy_compiler.tuples.passes.blocks import successors

Name = Var | int
"""A variable's innermost frame, or the frame saved in the slot of that number."""

_KEPT_WITHOUT_RESULT = frozenset({Op.CALL, Op.INPUT, Op.UNKNOWN})


def is_tracked(variable: Var) -> bool:
    return (
        variable.storage is not Storage.GLOBAL and not variable.type.dimensions and variable.contents is None
    )


class Liveness:
    def __init__(self, graph: Graph, *, every_read_counts: bool) -> None:
        self.graph = graph
        self.needed: set[Quad] = set()
        """The tuples whose result is live after them; for a PUSH, that is the value it saves."""
        self._every_read_counts = every_read_counts
        self._variables = graph.function.variables
        self._tracked: set[Operand | None] = {v for v in self._variables if is_tracked(v)}
        self._defs = [self._as_bits(self._defined_in(block)) for block in graph.blocks]
        nothing = [BitSet()] * len(graph.blocks)
        self._in, self._out = solve(successors(graph), self._transfer, nothing, backward=True)

    def _transfer(self, number: int, out: BitSet) -> BitSet:
        """Which uses count depends on which of the block's own results are live, so `use` is found anew."""
        defs = self._defs[number]
        use = self._as_names(out & defs)
        for quad in reversed(self.graph.blocks[number].quads):
            if (quad.slot if quad.op is Op.PUSH else quad.dest) in use:
                self.needed.add(quad)
            self.step_back(quad, use)
        return self._as_bits(use) | (out - defs)

    def step_back(self, quad: Quad, live: set[Name]) -> None:
        """Turn `live` from the set after `quad` into the set before it, by the table above."""
        op, dest = quad.op, quad.dest
        if dest is not None and dest in self._tracked:
            live.discard(dest)
            if op is Op.PUSH:
                live.discard(quad.slot)
            if quad not in self.needed and op not in _KEPT_WITHOUT_RESULT:
                if op is Op.PUSH or op is Op.POP or not self._every_read_counts:
                    return
            elif op is Op.POP:
                live.add(quad.slot)
        for arg in quad.args:
            if isinstance(arg, Var) and arg in self._tracked:
                live.add(arg)

    def live_in(self, block: Block) -> set[Name]:
        return self._as_names(self._in[block.number])

    def live_out(self, block: Block) -> set[Name]:
        return self._as_names(self._out[block.number])

    def count_live_out(self, block: Block) -> int:
        return len(self._out[block.number])

    def is_live_in(self, block: Block, name: Name) -> bool:
        return self._number(name) in self._in[block.number]

    def _defined_in(self, block: Block) -> set[Name]:
        slots = {quad.slot for quad in block.quads if quad.op is Op.PUSH}
        return {quad.dest for quad in block.quads if quad.dest is not None} | slots

    def _number(self, name: Name) -> int:
        """In a bit set, the slots come after the variables."""
        return name.number if isinstance(name, Var) else len(self._variables) + name

    def _as_bits(self, names: set[Name]) -> BitSet:
        return BitSet(map(self._number, names))

    def _as_names(self, bits: BitSet) -> set[Name]:
        count = len(self._variables)
        return {self._variables[number] if number < count else number - count for number in bits}


def remove_dead(graph: Graph) -> Graph:
    needed = Liveness(graph, every_read_counts=False).needed
    slots: dict[int, int] = {}
    blocks = []
    for block in graph.blocks:
        quads = []
        for quad in block.quads:
            if quad.dest is not None and quad not in needed and is_tracked(quad.dest):
                if quad.op not in _KEPT_WITHOUT_RESULT:
                    continue
                quad = replace(quad, dest=None)
            elif quad.op is Op.PUSH:
                quad = replace(quad, slot=slots.setdefault(quad.slot, len(slots)))
            elif quad.op is Op.POP:
                if quad.slot not in slots:  # Its PUSH is dead, so control never gets here.
                    continue
                quad = replace(quad, slot=slots[quad.slot])
            quads.append(quad)
        blocks.append(Block(block.number, quads, block.successors, block.is_exit))
    return Graph(graph.function, blocks)
