"""The checker accepts the allocator's work, and rejects it once it has been tampered with."""

import pytest

from support.allocation_checker import AllocationChecker, AllocationError
from sysy_compiler.backend.ir import Block, Function, Phi, Uop
from sysy_compiler.backend.regalloc.assignment import allocate
from sysy_compiler.backend.regalloc.webs import Ranges
from sysy_compiler.driver.incremental.build import compile_text
from sysy_compiler.target.instructions import Op
from sysy_compiler.target.registers import A0, CALL_CLOBBERS, FIRST_FLOAT, NUMBERS, SCRATCH


def crowded_loop():
    """A loop with a call, around which 40 ints rotate, and across which 20 floats and 20 constants live."""
    function = Function("crowded")
    entrance, loop, exit = function.blocks = [Block("entrance"), Block("loop"), Block("exit")]

    def add(block, op, *sources, immediate=0):
        block.uops.append(Uop(op, function.new_vreg(op.makes_float), sources, immediate))
        return block.uops[-1].dest

    base = add(entrance, Op.MV, A0)
    ints = [add(entrance, Op.LW, base, immediate=4 * n) for n in range(40)]
    floats = [add(entrance, Op.FLW, base, immediate=4 * n) for n in range(20)]
    constants = [add(entrance, Op.LI, immediate=n + 1) for n in range(20)]
    turning = [function.new_vreg(False) for _ in ints]
    loop.phis = [Phi(turning[n], {entrance: ints[n], loop: turning[n - 1]}) for n in range(40)]
    loop.uops += [
        Uop(Op.MV, A0, (turning[0],)),
        Uop(Op.CALL, A0, (A0,), symbol="callee", clobbers=CALL_CLOBBERS),
    ]
    loop.uops.append(Uop(Op.BNE, 0, (add(loop, Op.MV, A0), turning[1])))
    exit.uops += [Uop(Op.SW, 0, (base, value)) for value in turning + constants]
    exit.uops += [Uop(Op.FSW, 0, (base, value)) for value in floats]
    exit.uops.append(Uop(Op.RET))
    entrance.uops.append(Uop(Op.J))
    entrance.successors, loop.successors = [loop], [loop, exit]
    return function


def allocated(coalesce=True):
    function = crowded_loop()
    checker = AllocationChecker(function)
    ranges = Ranges(function)
    if coalesce:
        ranges.coalesce()
    allocate(ranges)
    return function, checker


def find(function, op, added):
    """The last such Uop in the last block that has one, and the list that it is in."""
    return [
        (block.uops, uop)
        for block in function.blocks
        for uop in block.uops
        if uop.op is op and added != bool(uop.values)
    ][-1]


def drop(op, added=True):
    def corrupt(function):
        uops, uop = find(function, op, added)
        uops.remove(uop)

    return corrupt


def change(op, added, /, **fields):
    def corrupt(function):
        uop = find(function, op, added)[1]
        for name, new in fields.items():
            setattr(uop, name, new(uop) if callable(new) else new)

    return corrupt


def share_a_slot(function):
    kept, lost = find(function, Op.LD, True)[1].slot, find(function, Op.FLD, True)[1].slot
    for block in function.blocks:
        for uop in block.uops:
            if uop.slot is lost:
                uop.slot = kept


def keep_in_a_caller_saved_register(function):
    """A consistent renaming, which only the call makes wrong."""
    names = {NUMBERS["fs0"]: NUMBERS["ft0"], NUMBERS["ft0"]: NUMBERS["fs0"]}
    for block in function.blocks:
        for uop in block.uops:
            uop.dest = names.get(uop.dest, uop.dest)
            uop.sources = tuple(names.get(source, source) for source in uop.sources)


def forget_the_back_edge(function):
    """Right on the first turn of the loop, and wrong on the second."""
    loop = next(block for block in function.blocks if block.name == "loop")
    del loop.successors[0].uops[:-1]


def overwrite_an_argument(function):
    uops, call = find(function, Op.CALL, False)
    uops.insert(uops.index(call), Uop(Op.LI, A0, immediate=1))


def swap_the_branch_targets(function):
    next(block for block in function.blocks if block.name == "loop").successors.reverse()


CORRUPTIONS = {
    "a spill is lost": (drop(Op.FSD), "may not hold"),
    "a reload is lost": (drop(Op.FLD), "may not hold"),
    "a constant is not made again": (drop(Op.LI), "may not hold"),
    "another constant is made": (change(Op.LI, True, immediate=99), "may not hold"),
    "a read takes another register": (
        change(Op.SW, False, sources=lambda uop: uop.sources[::-1]),
        "may not hold",
    ),
    "two live values share a slot": (share_a_slot, "may not hold"),
    "a call changes a live register": (keep_in_a_caller_saved_register, "may not hold"),
    "the moves of a back edge are lost": (forget_the_back_edge, "may not hold"),
    "an argument is overwritten": (overwrite_an_argument, "call reads a0"),
    "a reload is too narrow": (change(Op.LD, True, op=Op.LW), "strange Uop"),
    "an int is in a float register": (change(Op.LW, False, dest=FIRST_FLOAT), "wrong register file"),
    "the scratch register is allocated": (change(Op.LW, False, dest=SCRATCH), "no register"),
    "a store is dropped": (drop(Op.SW, added=False), "dropped or reordered"),
    "an edge is redirected": (swap_the_branch_targets, "leads elsewhere"),
}


@pytest.mark.parametrize("coalesce", [True, False])
def test_the_allocation_is_accepted(coalesce):
    function, checker = allocated(coalesce)
    checker.check()
    assert function.slots


@pytest.mark.parametrize(("corrupt", "complaint"), CORRUPTIONS.values(), ids=CORRUPTIONS)
def test_a_corrupted_allocation_is_rejected(corrupt, complaint):
    function, checker = allocated()
    corrupt(function)
    with pytest.raises(AllocationError, match=complaint):
        checker.check()


def test_every_function_that_a_test_compiles_is_checked(monkeypatch):
    checked = []
    monkeypatch.setattr(AllocationChecker, "check", lambda checker: checked.append(checker.function))
    compile_text("int f(int n) { return n; } int main() { return f(getint()); }", jobs=0)
    assert len(checked) == 2
