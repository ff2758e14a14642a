"""Find which local scalars are live, and remove the statements that nothing needs.

    a = x + 1
    b = a * 2         →
    c = CALL f             CALL f
    RET x                  RET x

A variable's state is one bit for each of its frames. The last bit is kept under the variable, and
each saved frame's under the slot of the PUSH that saved it. So `PUSH x` is the copy `slot = x`,
which leaves `x` undefined, and `POP x` is `x = slot`.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from heapq import heappop, heappush

from sysy_compiler.tuples.ir import Block, Graph, Op, Operand, Quad, Storage, Var
from sysy_compiler.tuples.passes.blocks import predecessors

Name = Var | int
"""A variable's innermost frame, or the frame saved in the slot of that number."""

_Bits = dict[int, int]
"""A set of numbered names, as words of `_WORD` bits by their index; empty words are left out.
One long word would take quadratic space in a function of very many short live ranges."""
_WORD = 1024

_KEPT_WITHOUT_RESULT = frozenset({Op.CALL, Op.INPUT, Op.UNKNOWN})


def is_tracked(variable: Var) -> bool:
    return (
        variable.storage is not Storage.GLOBAL and not variable.type.dimensions and variable.contents is None
    )


class Liveness:
    """The least fixed point. Starting from the reads that count, it follows each name back to
    the writes that reach it, whose own reads then count; so it visits each tuple once."""

    def __init__(self, graph: Graph, *, every_read_counts: bool) -> None:
        self.graph = graph
        self.needed: set[Quad] = set()
        """The tuples whose result is live after them; for a PUSH, that is the value it saves."""
        self._tracked: set[Operand | None] = {v for v in graph.function.variables if is_tracked(v)}
        # Only names that are live into some block get a number.
        self._numbers: dict[Name, int] = {}
        self._names: list[Name] = []
        # For each read of a tuple that does not count yet: the write in its block, or a name's number.
        self._sources: dict[Quad, list[Quad | int]] = {}
        # None is the undefined value after a PUSH.
        self._last_writes: list[dict[Name, Quad | None]] = []
        self._live_in: list[_Bits] = [{} for _ in graph.blocks]
        self._live_out: list[_Bits] = [{} for _ in graph.blocks]
        self._solve([self._scan(block, every_read_counts) for block in graph.blocks])

    def live_in(self, block: Block) -> set[Name]:
        return self._as_names(self._live_in[block.number])

    def live_out(self, block: Block) -> set[Name]:
        return self._as_names(self._live_out[block.number])

    def count_live_out(self, block: Block) -> int:
        return sum(bits.bit_count() for bits in self._live_out[block.number].values())

    def is_live_in(self, block: Block, name: Name) -> bool:
        if name not in self._numbers:
            return False
        word, bit = divmod(self._numbers[name], _WORD)
        return bool(self._live_in[block.number].get(word, 0) >> bit & 1)

    def step_back(self, quad: Quad, live: set[Name]) -> None:
        """Turn `live` from the set after `quad` into the set before it."""
        if quad.dest is not None:
            live.discard(quad.dest)
        if quad.op is Op.PUSH:
            live.discard(quad.slot)
        if quad in self._sources:
            return
        if quad.op is Op.POP:
            live.add(quad.slot)
        live.update([arg for arg in quad.args if isinstance(arg, Var) and arg in self._tracked])

    def _scan(self, block: Block, every_read_counts: bool) -> list[Quad | int]:
        """Link each read to its source. Returns the sources of the reads that count from the start."""
        tracked, numbers = self._tracked, self._numbers
        writes: dict[Name, Quad | None] = {}
        roots: list[Quad | int] = []
        for quad in block.quads:
            op, dest = quad.op, quad.dest
            has_result = dest is not None and dest in tracked
            sources = roots
            if (
                op is Op.PUSH
                or op is Op.POP
                or (has_result and not every_read_counts and op not in _KEPT_WITHOUT_RESULT)
            ):
                sources = self._sources[quad] = []
            reads: list[Name] = (
                [quad.slot] if op is Op.POP else [a for a in quad.args if isinstance(a, Var) and a in tracked]
            )
            for name in reads:
                if name not in writes:
                    if name not in numbers:
                        numbers[name] = len(self._names)
                        self._names.append(name)
                    sources.append(numbers[name])
                elif (write := writes[name]) is not None:
                    sources.append(write)
            if dest is not None and has_result:
                writes[dest] = quad
                if op is Op.PUSH:
                    writes[dest], writes[quad.slot] = None, quad
        self._last_writes.append(writes)
        return roots

    def _follow(self, sources: list[Quad | int], exposed: _Bits) -> None:
        """Mark what `sources` need in their block, and add to `exposed` what they need from before it."""
        needed, waiting = self.needed, self._sources
        while sources:
            source = sources.pop()
            if isinstance(source, int):
                word, bit = divmod(source, _WORD)
                exposed[word] = exposed.get(word, 0) | 1 << bit
            else:
                needed.add(source)
                sources += waiting.pop(source, ())

    def _solve(self, roots: list[list[Quad | int]]) -> None:
        written = [self._as_bits(writes) for writes in self._last_writes]
        before = predecessors(self.graph)
        # Every block is seeded, since a loop may have no exit. The last goes first, so the heap is negated.
        arrived: dict[int, _Bits] = {number: {} for number in range(len(roots))}
        heap = list(range(1 - len(roots), 1))
        while heap:
            number = -heappop(heap)
            sources, out, kills = roots[number], self._live_out[number], written[number]
            exposed: _Bits = {}
            for word, bits in arrived.pop(number).items():
                fresh = bits & ~out.get(word, 0)
                if fresh:
                    out[word] = out.get(word, 0) | fresh
                    reached = fresh & kills.get(word, 0)
                    exposed[word] = fresh ^ reached
                    if reached:
                        writes = self._last_writes[number]
                        sources += filter(None, [writes[self._names[n]] for n in _ones(word, reached)])
            self._follow(sources, exposed)
            live_in = self._live_in[number]
            for word, bits in exposed.items():
                fresh = bits & ~live_in.get(word, 0)
                if not fresh:
                    continue
                live_in[word] = live_in.get(word, 0) | fresh
                for earlier in before[number]:
                    if earlier not in arrived:
                        arrived[earlier] = {}
                        heappush(heap, -earlier)
                    arrived[earlier][word] = arrived[earlier].get(word, 0) | fresh

    def _as_names(self, words: _Bits) -> set[Name]:
        return {self._names[number] for word, bits in words.items() for number in _ones(word, bits)}

    def _as_bits(self, names: dict[Name, Quad | None]) -> _Bits:
        bits: _Bits = {}
        for name in names:
            if name in self._numbers:
                word, bit = divmod(self._numbers[name], _WORD)
                bits[word] = bits.get(word, 0) | 1 << bit
        return bits


def _ones(word: int, bits: int) -> Iterator[int]:
    while bits:
        highest = bits.bit_length() - 1
        bits ^= 1 << highest
        yield word * _WORD + highest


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
