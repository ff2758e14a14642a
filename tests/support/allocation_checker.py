"""Prove that a register allocation keeps every value, knowing nothing of how it was made.

The allocated code runs on names instead of numbers: each register and spill slot holds the set of
VRegs whose value it surely has. Moves carry a set along, calls empty the registers that they may
change, and where paths meet only what all agree on is left. Every read must find its VReg's name.

A VReg is defined once, so some path reaches its definition without it, and no stale copy from an
earlier turn of a loop survives the meet. Phis and machine registers are forgotten explicitly.
"""

from dataclasses import dataclass
from heapq import heappop, heappush
from itertools import zip_longest

from sysy_compiler.backend.ir import FIRST_VREG, Uop
from sysy_compiler.backend.regalloc import assignment
from sysy_compiler.target.instructions import Op
from sysy_compiler.target.registers import (
    COUNT,
    FIRST_FLOAT,
    FLOAT_SCRATCH,
    NAMES,
    NUMBERS,
    SCRATCH,
    SP,
    ZERO,
)

NOTHING = frozenset()
FIXED = "what the code before allocation has in this very register"
RESERVED = {ZERO, SP, NUMBERS["gp"], NUMBERS["tp"]}


class AllocationError(AssertionError):
    """The allocated code may compute something else than the code on VRegs."""


@dataclass
class Original:
    """A block before allocation, which works in place."""

    uops: dict[Uop, Uop]
    """Each Uop, in order, with a copy of it."""
    successors: list
    phis: list[tuple[int, dict]]


def _constant(uop):
    return uop.op, uop.immediate, uop.symbol, uop.slot


def _effect(uop):
    return *_constant(uop), uop.clobbers, len(uop.sources)


class AllocationChecker:
    """Make one before allocating a function, and call `check` afterwards."""

    def __init__(self, function):
        self.function = function
        self.entrance = function.blocks[0]
        self.originals = {
            block: Original(
                {uop: uop.copy(uop.dest) for uop in block.uops},
                block.successors[:],
                [(phi.dest, dict(phi.sources)) for phi in block.phis],
            )
            for block in function.blocks
        }
        self.block = self.entrance
        uops = [uop for block in function.blocks for uop in block.uops if uop.dest >= FIRST_VREG]
        defined = [uop.dest for uop in uops] + [phi.dest for block in function.blocks for phi in block.phis]
        self.demand(len(defined) == len(set(defined)), "a VReg is defined twice")
        # A constant goes by what it is, so that making it again gives the same name.
        self.constants = {uop.dest: _constant(uop) for uop in uops if uop.op.constant}
        self.doubles = {uop.dest for uop in uops if uop.op in (Op.FCVT_D_S, Op.FCVT_D_L)}

    def demand(self, holds, complaint):
        if not holds:
            self.fail(complaint)

    def fail(self, complaint):
        raise AllocationError(f"{self.function.name}, block {self.block.name}: {complaint}")

    def check(self):
        blocks = self.function.blocks
        self.demand(blocks[0] is self.entrance, "the entrance has changed")
        order = {block: number for number, block in enumerate(blocks)}
        states = {self.entrance: dict.fromkeys(range(COUNT), frozenset({FIXED}))}
        waiting, queued = [0], {0}
        # States only shrink, so a read that fails on the way would fail at the fixed point too.
        while waiting:
            queued.remove(waiting[0])
            block = blocks[heappop(waiting)]
            for successor, state in self.leave(block, dict(states[block])):
                old = states.get(successor)
                if old is not None:
                    state = {place: names & state.get(place, NOTHING) for place, names in old.items()}
                if state != old:
                    states[successor] = {place: names for place, names in state.items() if names}
                    if order[successor] not in queued:
                        queued.add(order[successor])
                        heappush(waiting, order[successor])

    def leave(self, block, state):
        """Run a block, and give the state that each edge brings to the next original block."""
        self.block = block
        original = self.originals[block]
        self.demand(not block.phis, "a phi is left")
        kept = [uop for uop in block.uops if uop in original.uops and not uop.op.constant]
        needed = [uop for uop, before in original.uops.items() if not before.op.constant]
        self.demand(kept == needed and block.uops[-1] is needed[-1], "Uops were dropped or reordered")
        for uop in block.uops:
            if uop in original.uops:
                self.run_original(uop, original.uops[uop], state)
            else:
                self.run_added(uop, state)
        for successor, wanted in zip_longest(block.successors, original.successors):
            on_edge = dict(state)
            if successor is not None and successor not in self.originals:
                self.demand(successor.uops[-1].op is Op.J, "a block on an edge does not end in a jump")
                for uop in successor.uops[:-1]:
                    self.run_added(uop, on_edge)
                (successor,) = successor.successors
            self.demand(successor is wanted, "an edge leads elsewhere")
            yield successor, self.run_phis(block, successor, on_edge)

    def name(self, vreg):
        return self.constants.get(vreg, vreg)

    def run_phis(self, block, successor, state):
        phis = self.originals[successor].phis
        if not phis:
            return state
        redefined, takers = {dest for dest, _ in phis}, {}
        for dest, sources in phis:
            takers.setdefault(self.name(sources[block]), []).append(dest)
        return {
            place: (names - redefined).union(*[takers[name] for name in names if name in takers])
            for place, names in state.items()
        }

    def run_original(self, uop, before, state):
        self.demand(_effect(uop) == _effect(before), "an operation has changed")
        for register, value in zip(uop.sources, before.sources, strict=True):
            self.check_register(register, value)
            name = FIXED if value < FIRST_VREG else self.name(value)
            if value not in RESERVED and name not in state.get(register, NOTHING):
                wanted = f"v{value}" if value >= FIRST_VREG else "what was put there"
                self.fail(f"{uop.op.mnemonic} reads {NAMES[register]}, which may not hold {wanted}")
        self.check_register(uop.dest, before.dest)
        names = self.copied(uop, state) if uop.op in (Op.MV, Op.FMV) else NOTHING
        if uop.clobbers:
            for register in range(COUNT):
                if uop.clobbers >> register & 1:
                    state.pop(register, None)
        state.pop(SCRATCH, None)
        state.pop(FLOAT_SCRATCH, None)
        if before.dest:
            state[uop.dest] = names | {FIXED if before.dest < FIRST_VREG else self.name(before.dest)}

    def check_register(self, register, value):
        if value < FIRST_VREG:
            self.demand(register == value, "a machine register was replaced")
        elif register >= COUNT or register in RESERVED or register in (SCRATCH, FLOAT_SCRATCH):
            self.fail(f"v{value} has no register that it may use")
        elif (register >= FIRST_FLOAT) != self.function.floats[value]:
            self.fail(f"v{value} is in the wrong register file")

    def copied(self, move, state):
        names = state.get(move.sources[0], NOTHING) - {FIXED}
        # fmv.s carries only half of a double.
        return names - self.doubles if move.op is Op.FMV else names

    def run_added(self, uop, state):
        op = uop.op
        for file, register in zip(op.files, (uop.dest, *uop.sources), strict=False):
            is_fit = register < COUNT and (file == "f") == (register >= FIRST_FLOAT)
            self.demand(is_fit, "an added Uop has an operand in the wrong register file")
        self.demand(op.stores or uop.dest not in RESERVED, "an added Uop writes a reserved register")
        if op in (Op.MV, Op.FMV):
            state[uop.dest] = self.copied(uop, state)
            return
        # The stack map may need the scratch register for a far offset, or for a float's bits.
        state.pop(SCRATCH, None)
        if op.constant:
            state[uop.dest] = frozenset({_constant(uop)})
            return
        is_spill = op.bytes == 8 and uop.slot and uop.slot.is_spill and uop.slot.size >= 8
        self.demand(is_spill and uop.sources[0] == SP and not uop.immediate, "a strange Uop was added")
        if op.loads:
            state[uop.dest] = state.get(uop.slot, NOTHING)
        else:
            state[uop.slot] = state.get(uop.sources[1], NOTHING) - {FIXED}


def check_every_allocation():
    """Have this process check each allocation that it makes from now on."""
    rewrite = assignment.rewrite

    def rewrite_and_check(ranges, pieces):
        checker = AllocationChecker(ranges.function)
        rewrite(ranges, pieces)
        checker.check()

    assignment.rewrite = rewrite_and_check
