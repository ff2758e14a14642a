"""Strength reduction and linear-function test replacement: walk arrays with pointers, and test those.

i = phi 0, i2                p = phi a, p2
t = slli i, 2                x = lw 0(p)
p = add a, t         →       p2 = addi p, 4
x = lw 0(p)                  bne p2, end
i2 = addi i, 1
bne i2, n
"""

from dataclasses import dataclass, field

from sysy_compiler.backend.flow import analyse, split_edge
from sysy_compiler.backend.ir import FIRST_VREG, Block, Function, Phi, Uop
from sysy_compiler.backend.passes.dead_code import remove_unused
from sysy_compiler.backend.passes.induction import (
    Counter,
    Counters,
    Sum,
    Values,
    WordValues,
    innermost_loops,
    plus,
)
from sysy_compiler.backend.passes.loop_invariants import add_preheaders, hoist_invariants
from sysy_compiler.backend.passes.value_numbering import number_values
from sysy_compiler.backend.passes.wrapping_subscripts import dominators_in, first_value, true_step
from sysy_compiler.target.immediates import fits
from sysy_compiler.target.instructions import Op

_MOST_POINTERS = 12
_SIGNED_TESTS = (Op.BEQ, Op.BNE, Op.BLT, Op.BGE)
_LARGEST_STEP = 1 << 28
"""Counters come from 32-bit numbers, so up to this step, scaling one cannot overflow a register."""
_Readers = dict[int, dict[Uop | Phi, Block]]
"""For each VReg, what reads it, and in which block."""


@dataclass(slots=True)
class _AccessGroup:
    """Accesses whose addresses keep the same small distances from each other."""

    start: Sum
    step: Sum
    offset: int
    """The constant part of the first access's address."""
    block: Block
    """That of the first access."""
    accesses: list[tuple[Uop, int]] = field(default_factory=list)
    frequency: float = 0.0
    first: int = 0
    pointer: int = 0
    advanced: int = 0


def reduce_strength(function: Function) -> None:
    add_preheaders(function)
    loops = [
        loop for loop in innermost_loops(function) if not any(u.clobbers for b in loop.blocks for u in b.uops)
    ]
    if not loops:
        return
    values, words, reduced = Values(function), WordValues(function), []
    for loop in loops:
        counters = Counters(values, loop)
        groups = _group_accesses(counters, Counters(words, loop))[:_MOST_POINTERS]
        for group in groups:
            _add_pointer(counters, group)
        if groups:
            reduced.append((counters, groups))
    if reduced:
        remove_unused(function)
        readers = _readers(function)
        for counters, groups in reduced:
            _eliminate_counters(counters, groups, readers)
        analyse(function)
        # The sums in the preheaders have much in common, and much that outer loops leave alone.
        hoist_invariants(function)
        number_values(function)


def _group_accesses(counters: Counters, word_counters: Counters) -> list[_AccessGroup]:
    """The busiest first, and only those used often enough to pay for an addition in each iteration."""
    loop, groups = counters.loop, dict[object, list[_AccessGroup]]()
    accesses = [
        (block, uop)
        for block in sorted(loop.blocks, key=lambda block: block.number)
        for uop in block.uops
        if uop.op.bytes and uop.sources[0] >= FIRST_VREG
    ]
    for block, uop in accesses:
        found = counters.progression(counters.values.sum_of(uop.sources[0]))
        wraps = found is None
        found = found or word_counters.progression(word_counters.values.sum_of(uop.sources[0]))
        if found is None or not found[1]:
            continue
        start, step = plus(found[0], {(): uop.immediate}), found[1]
        offset = start.get((), 0)
        key = (wraps, frozenset((term, c) for term, c in start.items() if term), frozenset(step.items()))
        near = groups.setdefault(key, [])
        group = next((each for each in near if abs(offset - each.offset) < 1536), None)
        if group is None:
            group = _AccessGroup(start, step, offset, block)
            if wraps and not _unwrap(counters, group, uop):
                continue
            near.append(group)
        elif wraps and group.block not in dominators_in(loop, block):
            continue
        group.accesses.append((uop, offset - group.offset))
        group.frequency = max(group.frequency, block.frequency)
    busy = [
        group
        for near in groups.values()
        for group in near
        if group.step and group.frequency > 0.3 * loop.header.frequency
    ]
    return sorted(busy, key=lambda group: -group.frequency)


def _unwrap(counters: Counters, group: _AccessGroup, access: Uop) -> bool:
    """The start and step hold only modulo 2**32. Find the true ones, if each iteration makes the access."""
    if group.block not in dominators_in(counters.loop, counters.latch):
        return False
    first = first_value(counters, access.sources[0])
    if first is not None:
        group.start, group.step = plus({(first,): 1}, {(): access.immediate}), true_step(counters, group.step)
    return first is not None


def _add_pointer(counters: Counters, group: _AccessGroup) -> None:
    values, header = counters.values, counters.loop.header
    group.pointer = values.function.new_vreg(False)
    values.homes[group.pointer] = header
    is_small = group.step.keys() == {()} and fits(group.step[()])
    step: Sum = group.step if is_small else {(values.compute(counters.preheader, group.step),): 1}
    group.advanced = values.add(counters.latch, group.pointer, step)
    group.first = values.compute(counters.preheader, group.start)
    header.phis.append(Phi(group.pointer, {counters.preheader: group.first, counters.latch: group.advanced}))
    for uop, offset in group.accesses:
        uop.sources, uop.immediate = (group.pointer, *uop.sources[1:]), offset


def _readers(function: Function) -> _Readers:
    readers: _Readers = {}
    for block in function.blocks:
        for phi in block.phis:
            for source in phi.sources.values():
                readers.setdefault(source, {})[phi] = block
        for uop in block.uops:
            for source in uop.sources:
                readers.setdefault(source, {})[uop] = block
    return readers


def _eliminate_counters(counters: Counters, groups: list[_AccessGroup], readers: _Readers) -> None:
    """Let a pointer stand in for each counter that is only tested in the loop, or read after it."""
    loop = counters.loop
    tests = {block.uops[-1]: block for block in loop.blocks if block.uops[-1].op in _SIGNED_TESTS}
    exits = [(block, after) for block in loop.blocks for after in block.successors if after.loop is not loop]
    ending = None
    for vreg, counter in counters.by_vreg.items():
        advanced = counter.phi.sources[counters.latch]
        own = (counter.phi, counters.values.definitions.get(advanced))
        others = readers.get(vreg, {}) | readers.get(advanced, {})
        inside = [reader for reader, block in others.items() if block.loop is loop and reader not in own]
        outside = [reader for reader, block in others.items() if block.loop is not loop]
        usable = groups
        if outside:
            leaves_at_latch = len(exits) == 1 and exits[0][0] is counters.latch
            usable = [group for group in groups if leaves_at_latch and _shift(group, counter) is not None]
        if not usable or len(inside) > 1:
            continue
        if inside and not (
            isinstance(test := inside[0], Uop)
            and test in tests
            and any(_replace_test(counters, group, test, tests[test]) for group in usable)
        ):
            continue
        if outside:
            ending = ending or split_edge(counters.values.function, *exits[0])
            _replace_final_value(counters, counter, usable[0], ending, outside)


def _shift(group: _AccessGroup, counter: Counter) -> int | None:
    """The pointer's step is the counter's step shifted left by this much."""
    if group.step.keys() != {()} or counter.step.keys() != {()} or abs(group.step[()]) > _LARGEST_STEP:
        return None
    scale, rest = divmod(group.step[()], counter.step[()])
    return None if rest or scale < 1 or scale & (scale - 1) else scale.bit_length() - 1


def _replace_final_value(
    counters: Counters, counter: Counter, group: _AccessGroup, ending: Block, readers: list[Uop | Phi]
) -> None:
    """After the loop, work the counter out from how far the pointer has moved."""
    values = counters.values
    moved = values.emit(ending, Op.SUB, group.advanced, group.first)
    if shift := _shift(group, counter):
        moved = values.emit(ending, Op.SRAI, moved, immediate=shift)
    final = values.add(ending, moved, counter.start)
    replacements = {
        counter.phi.sources[counters.latch]: final,
        counter.phi.dest: values.add(ending, final, plus({}, counter.step, -1)),
    }
    for reader in readers:
        if isinstance(reader, Phi):
            reader.sources = {edge: replacements.get(vreg, vreg) for edge, vreg in reader.sources.items()}
        else:
            reader.sources = tuple([replacements.get(vreg, vreg) for vreg in reader.sources])


def _replace_test(counters: Counters, group: _AccessGroup, test: Uop, block: Block) -> bool:
    """`left - right` is zero, or changes sign, just when `pointer - limit` does."""
    values = counters.values
    gap = counters.progression(plus(values.sum_of(test.sources[0]), values.sum_of(test.sources[1]), -1))
    if gap is None or gap[1].keys() != {()} or group.step.keys() != {()}:
        return False
    scale, rest = divmod(group.step[()], gap[1][()])
    if rest or abs(scale) > _LARGEST_STEP:
        return False
    at_latch = block is counters.latch
    limit = values.compute(counters.preheader, plus(plus(group.start, group.step, at_latch), gap[0], -scale))
    pointer = group.advanced if at_latch else group.pointer
    test.sources = (pointer, limit) if scale > 0 else (limit, pointer)
    return True
