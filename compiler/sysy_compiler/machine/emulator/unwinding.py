"""Find the calls that were under way when a program faulted.

Code need not keep a frame pointer. So constant propagation over each function works out how far `sp` has
moved at each instruction, and where the return address is. The walk stops at the first thing that is not
certain, such as a saved return address that the program has overwritten.
"""

from collections.abc import Callable, Iterator
from enum import Enum, auto
from heapq import heappop, heappush
from typing import NamedTuple

from sysy_compiler.machine.assembler.decoder import Instruction
from sysy_compiler.machine.emulator.flow import JUMPS, Flow, upper_value
from sysy_compiler.target.registers import CALL_CLOBBERS, COUNT, RA, SP, ZERO


class _Base(Enum):
    ZERO = auto()
    ENTRY_SP = auto()
    RETURN_ADDRESS = auto()


class _Value(NamedTuple):
    base: _Base
    offset: int = 0


_Facts = dict[int, _Value]
"""What each register holds on every path to an instruction. A register that is not known is absent."""
_SLOT = COUNT
"""One more key of the facts: the address at which the return address is saved."""
_RETURN_ADDRESS = _Value(_Base.RETURN_ADDRESS)


class Unwinder:
    """`load` gives the word at an address. `original` undoes a translation of a return address."""

    def __init__(self, flow: Flow, load: Callable[[int], int | None], original: Callable[[int], int]) -> None:
        self._flow, self._load, self._original = flow, load, original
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
            if SP not in facts or facts[SP].base is not _Base.ENTRY_SP:
                return
            sp -= facts[SP].offset
            if ra is None or facts.get(RA) != _RETURN_ADDRESS:
                ra = self._load(sp + facts[_SLOT].offset) if _SLOT in facts else None
            call = self._call_before(ra)
            if call is None or not self._leads_to(call, entry):
                return
            yield call
            pc, ra = call, None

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
            start = {ZERO: _Value(_Base.ZERO), SP: _Value(_Base.ENTRY_SP), RA: _RETURN_ADDRESS}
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
            result = _Value(_Base.ZERO, upper_value(instruction))
        case "addi":
            result = moved
        case "addiw" if first and first.base is _Base.ZERO:
            result = moved
        case "slli" if first and first.base is _Base.ZERO:
            result = _Value(_Base.ZERO, first.offset << instruction.immediate)
        case "add" if first and second and _Base.ZERO in (first.base, second.base):
            base = second.base if first.base is _Base.ZERO else first.base
            result = _Value(base, first.offset + second.offset)
        case "sub" if first and second and second.base is _Base.ZERO:
            result = _Value(first.base, first.offset - second.offset)
        case "sd" | "sw" if second == _RETURN_ADDRESS and moved and moved.base is _Base.ENTRY_SP:
            facts[_SLOT] = moved
        case "ld" | "lw" if moved and moved == before.get(_SLOT):
            result = _RETURN_ADDRESS
    for register in instruction.writes:
        facts.pop(register, None)
        if result:
            facts[register] = result
    return facts
