"""Find the calls that were under way when a program faulted.

Code need not keep a frame pointer. So constant propagation over each function works out how far `sp` has
moved at each instruction, and where the return address is. The walk stops at the first thing that is not
certain, such as a saved return address that the program has overwritten.
"""

from collections.abc import Callable, Iterator
from heapq import heappop, heappush
from typing import NamedTuple

from sysy_compiler.machine.assembler.decoder import Instruction
from sysy_compiler.machine.emulator.flow import JUMPS, Flow, upper_value
from sysy_compiler.target.registers import CALL_CLOBBERS, COUNT, RA, SP, ZERO


class _Value(NamedTuple):
    """What the register `base` held on entry to the function, plus `offset`. A constant has `zero`."""

    base: int
    offset: int = 0


class Slot(NamedTuple):
    """Where a function has saved a register: this far from the `sp` that it was called with."""

    offset: int
    size: int


_Facts = dict[int, _Value]
"""What each register holds on every path to an instruction. A register that is not known is absent."""
_SLOTS = {4: COUNT, 8: 2 * COUNT}
"""More keys of the facts, by a slot's size. With a register's number added, each gives where it is saved."""
_SAVES = {"sw": 4, "fsw": 4, "sd": 8, "fsd": 8}
_RESTORES = ("lw", "flw", "ld", "fld")
_RETURN_ADDRESS = _Value(RA)


class Unwinder:
    """`load` gives the word at an address. `original` undoes a translation of a return address."""

    def __init__(
        self,
        flow: Flow,
        load: Callable[[int], int | None],
        original: Callable[[int], int],
        followed: tuple[int, ...] = (),
    ) -> None:
        """`followed` are the callee-saved registers that `kept` tells about."""
        self._flow, self._load, self._original, self._followed = flow, load, original, followed
        self._facts: dict[int, dict[int, _Facts]] = {}

    def calls(self, pc: int, sp: int, ra: int | None) -> Iterator[int]:
        """The address of each call that led to `pc`, innermost first."""
        if pc >= self._flow.image.library_start:  # Its routines make no frame, and keep `ra`.
            if (call := self._call_before(ra)) is None:
                return
            yield call
            pc, ra = call, None
        while (entry := self._flow.entry_of(pc)) is not None:
            facts = self._analyse(entry).get(pc, {})
            if SP not in facts or facts[SP].base != SP:
                return
            sp -= facts[SP].offset
            if ra is None or facts.get(RA) != _RETURN_ADDRESS:
                slot = _slot_of(RA, facts)
                ra = self._load(sp + slot.offset) if slot else None
            call = self._call_before(ra)
            if call is None or not self._leads_to(call, entry):
                return
            yield call
            pc, ra = call, None

    def kept(self, pc: int) -> dict[int, Slot | None]:
        """Where the caller's value of each followed register is, if that is certain. None is the register."""
        entry = self._flow.entry_of(pc)
        facts = {} if entry is None else self._analyse(entry).get(pc, {})
        saved = {each: slot for each in self._followed if (slot := _slot_of(each, facts))}
        return saved | {each: None for each in self._followed if facts.get(each) == _Value(each)}

    def _call_before(self, return_address: int | None) -> int | None:
        if return_address is not None:
            for size in 4, 2:
                call = self._flow.instructions.get(self._original(return_address) - size)
                if call and call.size == size and call.mnemonic in JUMPS and call.rd == RA:
                    return call.address
        return None

    def _leads_to(self, call: int, entry: int) -> bool:
        """Whether this call can reach the function at `entry`, directly or through tail calls."""
        flow = self._flow
        if call not in flow.targets:
            return True
        reached = [flow.targets[call]]
        for function in reached:
            if function == entry:
                return True
            jumps = (at for at in self._analyse(function) if at in flow.targets)
            tails = {flow.targets[at] for at in jumps if not flow.instructions[at].rd}
            reached += (tails & flow.functions.keys()).difference(reached)
        return False

    def _analyse(self, entry: int) -> dict[int, _Facts]:
        """The facts before each instruction that the function can reach."""
        if entry not in self._facts:
            start = {register: _Value(register) for register in (ZERO, SP, RA, *self._followed)}
            before = self._facts[entry] = {entry: start}
            work = [entry]
            while work:
                if instruction := self._flow.instructions.get(heappop(work)):
                    after = _step(before[instruction.address], instruction)
                    for successor in self._successors(instruction):
                        met = dict(before.get(successor, after).items() & after.items())
                        if met != before.get(successor) and self._flow.entry_of(successor) == entry:
                            before[successor] = met
                            heappush(work, successor)
        return self._facts[entry]

    def _successors(self, instruction: Instruction) -> list[int]:
        flow, following = self._flow, instruction.address + instruction.size
        target = flow.targets.get(instruction.address)
        if instruction.mnemonic not in JUMPS:
            return [following] if target is None else [following, target]
        if instruction.rd:
            return [following]
        if target is not None:
            return [target]
        # This is a return, or else a jump through a table.
        return [] if instruction.rs1 == RA else list(set(flow.image.symbols.values()) - flow.functions.keys())


def _slot_of(register: int, facts: _Facts) -> Slot | None:
    slots = (
        Slot(facts[key + register].offset, size) for size, key in _SLOTS.items() if key + register in facts
    )
    return next(slots, None)


def _step(before: _Facts, instruction: Instruction) -> _Facts:
    """The facts after one instruction."""
    if instruction.mnemonic in JUMPS and instruction.rd == RA:
        return {key: value for key, value in before.items() if not CALL_CLOBBERS >> key & 1}
    facts = dict(before)
    first, second = (
        None if each is None else before.get(each) for each in (instruction.rs1, instruction.rs2)
    )
    moved = first and _Value(first.base, first.offset + instruction.immediate)
    result = None
    match instruction.mnemonic:
        case "lui":
            result = _Value(ZERO, upper_value(instruction))
        case "addi":
            result = moved
        case "addiw" if first and first.base == ZERO:
            result = moved
        case "slli" if first and first.base == ZERO:
            result = _Value(ZERO, first.offset << instruction.immediate)
        case "add" if first and second and ZERO in (first.base, second.base):
            base = second.base if first.base == ZERO else first.base
            result = _Value(base, first.offset + second.offset)
        case "sub" if first and second and second.base == ZERO:
            result = _Value(first.base, first.offset - second.offset)
        case store if store in _SAVES and moved and moved.base == SP:
            facts = {key: value for key, value in facts.items() if key < COUNT or value != moved}
            if second and second.base not in (ZERO, SP) and not second.offset:
                facts[_SLOTS[_SAVES[store]] + second.base] = moved
        case load if load in _RESTORES and moved:
            saved = (key % COUNT for key, value in before.items() if key >= COUNT and value == moved)
            result = next(map(_Value, saved), None)
    for register in instruction.writes:
        facts.pop(register, None)
        if result:
            facts[register] = result
    return facts
