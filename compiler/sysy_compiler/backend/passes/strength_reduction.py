"""Strength reduction: walk arrays with pointers, and end the loop on one of them.

i = phi 0, i2                p = phi a, p2
t = slli i, 2                x = lw 0(p)
p = add a, t         →       p2 = addi p, 4
x = lw 0(p)                  bne p2, end
i2 = addi i, 1
bne i2, n
"""

from dataclasses import dataclass, field

from sysy_compiler.backend.ir import FIRST_VREG, Block, Function, Phi, Uop
from sysy_compiler.backend.passes.dead_code import remove_unused
from sysy_compiler.backend.passes.induction import Counters, Sum, Values, innermost_loops, plus
from sysy_compiler.backend.passes.loop_invariants import add_preheaders, hoist_invariants
from sysy_compiler.backend.passes.value_numbering import share_repeats
from sysy_compiler.target.immediates import fits
from sysy_compiler.target.instructions import Op

_MOST_POINTERS = 12
_SIGNED_TESTS = (Op.BEQ, Op.BNE, Op.BLT, Op.BGE)
_LARGEST_STEP = 1 << 28
"""Counters come from 32-bit numbers, so up to this step, scaling one cannot overflow a register."""


@dataclass(slots=True)
class _Walk:
    """Accesses whose addresses keep the same small distances from each other."""

    start: Sum
    step: Sum
    accesses: list[tuple[Uop, int]] = field(default_factory=list)
    frequency: float = 0.0
    pointer: int = 0
    advanced: int = 0


def reduce_strength(function: Function) -> None:
    add_preheaders(function)
    loops = [
        loop for loop in innermost_loops(function) if not any(u.clobbers for b in loop.blocks for u in b.uops)
    ]
    if not loops:
        return
    values, reduced = Values(function), []
    for loop in loops:
        counters = Counters(values, loop)
        walks = _find_walks(counters)[:_MOST_POINTERS]
        for walk in walks:
            _add_pointer(counters, walk)
        if walks:
            reduced.append((counters, walks))
    if reduced:
        remove_unused(function)
        readers = _readers(function)
        for counters, walks in reduced:
            _replace_tests(counters, walks, readers)
        # The sums in the preheaders have much in common, and much that outer loops leave alone.
        hoist_invariants(function)
        share_repeats(function)


def _find_walks(counters: Counters) -> list[_Walk]:
    """The busiest first, and only those used often enough to pay for an addition each time round."""
    loop, walks = counters.loop, dict[object, list[_Walk]]()
    for block in sorted(loop.blocks, key=lambda block: block.number):
        for uop in block.uops:
            if not uop.op.bytes or uop.sources[0] < FIRST_VREG:
                continue
            found = counters.progression(counters.values.sum_of(uop.sources[0]))
            if found is None or not found[1]:
                continue
            start, step = plus(found[0], {(): uop.immediate}), found[1]
            key = (frozenset((term, c) for term, c in start.items() if term), frozenset(step.items()))
            near = walks.setdefault(key, [])
            walk = next((w for w in near if abs(start.get((), 0) - w.start.get((), 0)) < 1536), None)
            if walk is None:
                near.append(walk := _Walk(start, step))
            walk.accesses.append((uop, start.get((), 0) - walk.start.get((), 0)))
            walk.frequency = max(walk.frequency, block.frequency)
    busy = [walk for near in walks.values() for walk in near if walk.frequency > 0.3 * loop.header.frequency]
    return sorted(busy, key=lambda walk: -walk.frequency)


def _add_pointer(counters: Counters, walk: _Walk) -> None:
    values, header = counters.values, counters.loop.header
    walk.pointer = values.function.new_vreg(False)
    values.homes[walk.pointer] = header
    is_small = walk.step.keys() == {()} and fits(walk.step[()])
    step: Sum = walk.step if is_small else {(values.compute(counters.preheader, walk.step),): 1}
    walk.advanced = values.add(counters.latch, walk.pointer, step)
    start = values.compute(counters.preheader, walk.start)
    header.phis.append(Phi(walk.pointer, {counters.preheader: start, counters.latch: walk.advanced}))
    for uop, offset in walk.accesses:
        uop.sources, uop.immediate = (walk.pointer, *uop.sources[1:]), offset


def _readers(function: Function) -> dict[int, list[Uop | Phi]]:
    readers: dict[int, list[Uop | Phi]] = {}
    for block in function.blocks:
        for phi in block.phis:
            for source in phi.sources.values():
                readers.setdefault(source, []).append(phi)
        for uop in block.uops:
            for source in uop.sources:
                readers.setdefault(source, []).append(uop)
    return readers


def _replace_tests(counters: Counters, walks: list[_Walk], readers: dict[int, list[Uop | Phi]]) -> None:
    """Where a counter is left with nothing to do but be tested, test a pointer instead."""
    tests = {block.uops[-1]: block for block in counters.loop.blocks if block.uops[-1].op in _SIGNED_TESTS}
    for vreg, counter in counters.by_vreg.items():
        advanced = counter.phi.sources[counters.latch]
        own = (counter.phi, counters.values.definitions.get(advanced))
        others = [reader for reader in readers.get(vreg, []) + readers.get(advanced, []) if reader not in own]
        if len(others) == 1 and isinstance(test := others[0], Uop) and test in tests:
            for walk in walks:
                if _replace_test(counters, walk, test, tests[test]):
                    break


def _replace_test(counters: Counters, walk: _Walk, test: Uop, block: Block) -> bool:
    """`left - right` is zero, or changes sign, just when `pointer - limit` does."""
    values = counters.values
    gap = counters.progression(plus(values.sum_of(test.sources[0]), values.sum_of(test.sources[1]), -1))
    if gap is None or gap[1].keys() != {()} or walk.step.keys() != {()}:
        return False
    scale, rest = divmod(walk.step[()], gap[1][()])
    if rest or abs(scale) > _LARGEST_STEP:
        return False
    at_latch = block is counters.latch
    limit = values.compute(counters.preheader, plus(plus(walk.start, walk.step, at_latch), gap[0], -scale))
    pointer = walk.advanced if at_latch else walk.pointer
    test.sources = (pointer, limit) if scale > 0 else (limit, pointer)
    return True
