"""A translation of the code that keeps time, records its calls, and can stop at any instruction.

    loop:                       loop:
        addi a0, a0, 1              (add 2 to the clock, and trap if that passes the limit)
        jal f               →       nop
                                    addi a0, a0, 1
                                    nop
                                    (push the call's address and sp on the shadow stack)
                                    jal f
                                    (pop the shadow stack)

Each `nop` is a patch point. It costs nothing until a breakpoint or a watchpoint makes it a jump to a stub,
which tests a condition and jumps back. So the code never moves, and a return address stays good for ever.

A branch would end Unicorn's block of host code, so a test has none. It loads from an address that is good
if the program may go on, and is zero if it may not. The fault of that load is an alarm.

Even that load is slow. So while the limit is far away, the clock is tested only in blocks that can jump
backward. Between two such tests the addresses only rise, and no instruction can run twice.

The clock is `gp`, and the added code borrows `tp`. If the program uses either, the clock is in memory.
"""

from array import array
from collections.abc import Iterator
from enum import Enum, IntEnum, auto
from typing import NamedTuple

from sysy_compiler.machine.assembler.decoder import Instruction
from sysy_compiler.machine.emulator.flow import JUMPS, OPPOSITES, Flow
from sysy_compiler.machine.emulator.memory import PAGE, TEXT
from sysy_compiler.machine.emulator.translation import (
    ILLEGAL,
    JAL_REACH,
    LENDERS,
    SPARE,
    Translation,
    encode,
    split,
)
from sysy_compiler.target.machines import Target
from sysy_compiler.target.registers import RA, SP

CLOCK, _SCRATCH = SPARE
VARIABLES = TEXT - PAGE
"""The page of the added code's own variables."""
NOP, ECALL_WORD = 0x13, 0x73
_BRANCH_REACH = 1 << 12
_STORE_SIZES = {"sb": 1, "sh": 2, "sw": 4, "sd": 8, "fsw": 4, "fsd": 8}


class Variable(IntEnum):
    """Offsets in that page."""

    CLOCK = 0
    """The time at the end of this block, less the first moment past the limit. So it is negative."""
    BORROWED = 8
    TOP = 16
    """The newest record of the shadow stack. A record is two words: a call's address, and `sp`."""
    HIGHEST_TOP = 24
    COUNTDOWN = 32
    WATCHES = 40
    """For each range, 8 bytes of its start and 8 of its length."""


class Test(Enum):
    LIMIT = auto()
    BREAKPOINT = auto()
    DEPTH = auto()
    COUNTDOWN = auto()
    WRITE = auto()


class Alarm(NamedTuple):
    test: Test
    resume: int
    """The first `pc` after the test."""
    watch: int


# In these, X and Y are borrowed. A test leaves -1 in X if the program may go on, and else 0.
_PAGE = f"lui X {VARIABLES // PAGE}"
_ALARM = "srli X X shift; lb zero 0 X"
_TICK = "addi clock clock count; srai X clock 31"
_TICK_IN_MEMORY = f"{_PAGE}; ld Y {Variable.CLOCK} X; addi Y Y count; sd Y {Variable.CLOCK} X; srai X Y 31"
_CALL = "lui X high; addi X X low"
_PUSH = (
    f"{_PAGE}; ld Y {Variable.TOP} X; addi Y Y record; sd sp word Y; sd Y {Variable.TOP} X; {_CALL}; sd X 0 Y"
)
# A function that has lost `ra` comes back here a second time. The newest record is then another call's.
_POP = (
    f"{_PAGE}; ld Y {Variable.TOP} X; ld Y 0 Y; {_CALL}; xor Y Y X; sltiu Y Y 1; slli Y Y scale; "
    f"{_PAGE}; ld X {Variable.TOP} X; sub Y X Y; {_PAGE}; sd Y {Variable.TOP} X"
)
_TESTS = {
    Test.BREAKPOINT: "addi X zero 0",
    Test.DEPTH: f"{_PAGE}; ld Y {Variable.TOP} X; ld X {Variable.HIGHEST_TOP} X; sltu X X Y; sub X zero X",
    Test.COUNTDOWN: f"{_PAGE}; ld Y {Variable.COUNTDOWN} X; addi Y Y -1; sd Y {Variable.COUNTDOWN} X; "
    "sltiu X Y 1; addi X X -1",
    Test.WRITE: f"{_PAGE}; ld Y start X; sub Y base Y; addi Y Y offset; addi Y Y last; "
    "ld X length X; addi X X last; sltu X Y X; addi X X -1",
}
_LONGEST_BLOCK = 2047
"""The most that one `addi` can add to the clock."""


def store_size(instruction: Instruction) -> int:
    """How many bytes the instruction writes to memory."""
    if instruction.mnemonic.startswith(("amo", "sc.")):
        return 8 if "d" in instruction.mnemonic.split(".") else 4
    return _STORE_SIZES.get(instruction.mnemonic, 0)


class Instrumented(Translation):
    def __init__(self, flow: Flow, start: int) -> None:
        self.block_of: dict[int, list[int]] = {}
        """For each of the program's own instructions, the addresses of its basic block."""
        self.left: dict[int, int] = {}
        """And how many instructions of that block have still to run when it is the next."""
        for block in _blocks(flow):
            for index, address in enumerate(block):
                self.block_of[address], self.left[address] = block, len(block) - index
        self.patch_points: dict[int, int] = {}
        self.alarms: dict[int, Alarm] = {}
        self.borrowed: dict[int, tuple[tuple[int, int], ...]] = {}
        """At each `pc` of added code: the registers that are borrowed, and the addresses of their values."""
        self.returns: dict[int, int] = {}
        """The address in the image that each return address stands for."""
        self._forward_alarms: list[int] = []
        """The clock's alarms in the blocks that only lead forward."""
        self._branches: list[tuple[int, Instruction]] = []
        self._stubs: dict[int, int] = {}
        """The instruction that each `pc` of a stub is for."""
        self._stub_jumps: dict[int, int] = {}
        super().__init__(flow, start, None)
        self._plain = self._words[:]

    def original(self, address: int) -> int:
        return self.returns.get(address) or self._stubs.get(address) or super().original(address)

    def instruction_of(self, pc: int) -> int:
        """Unlike `original`, this takes the code after a call as a part of the call."""
        return self._stubs.get(pc) or super().original(pc)

    def stub_jump(self, pc: int) -> int | None:
        """Where to go on after a trap at a jump to or from a stub that is too far for a `jal`."""
        return self._stub_jumps.get(pc)

    def patched(self, is_exact: bool) -> bytes:
        """All the code, with its stubs. If it is exact, every block tests the clock."""
        words = self._words[:]
        for pc in () if is_exact else self._forward_alarms:
            words[(pc - self._start) // 4] = NOP
        return words.tobytes()

    def set_stubs(self, tests: dict[int, Test], watches: int) -> None:
        """Put these tests before these instructions, and a test of each watch before each store."""
        for pc in self._stubs:
            self.alarms.pop(pc, None)
            self.borrowed.pop(pc, None)
        self._words, self._stubs, self._stub_jumps = self._plain[:], {}, {}
        for address, instruction in self._flow.instructions.items():
            size = store_size(instruction) if watches else 0
            if size or address in tests:
                self._add_stub(instruction, tests.get(address), watches if size else 0)

    def _add_stub(self, instruction: Instruction, test: Test | None, watches: int) -> None:
        point, stub = self.patch_points[instruction.address], self._here
        if test:
            self._test(test, _TESTS[test])
        for watch in range(watches):
            start = Variable.WATCHES + 16 * watch
            store = {"offset": instruction.immediate, "last": store_size(instruction) - 1}
            base = instruction.rs1 or 0
            self._test(Test.WRITE, _TESTS[Test.WRITE], watch, base, start=start, length=start + 8, **store)
        self._words.append(self._jump(self._here, point + 4))
        self._words[(point - self._start) // 4] = self._jump(point, stub)
        self._stubs.update(dict.fromkeys(range(stub, self._here, 4), instruction.address))

    def _jump(self, pc: int, target: int) -> int:
        if abs(target - pc) >= JAL_REACH:
            self._stub_jumps[pc] = target
            return ILLEGAL
        return encode("jal zero far", self._target, far=target - pc)[0]

    def _copy(self, instruction: Instruction) -> None:
        address, word = instruction.address, self._target.bytes
        is_own = address in self.left
        if is_own and self.block_of[address][0] == address:
            tick = _TICK_IN_MEMORY if self.saves_registers else _TICK
            alarm = self._test(Test.LIMIT, tick, clock=CLOCK, count=self.left[address])
            if self._leads_forward(self._flow.instructions[self.block_of[address][-1]]):
                self._forward_alarms.append(alarm)
        if is_own or store_size(instruction):
            self.patch_points[address] = self._here
            self._words.append(NOP)
        if instruction.mnemonic in JUMPS and instruction.rd == RA:
            high, low = split(address)
            # No moment lies inside the library, so a call of it needs no record.
            is_recorded = self._flow.targets.get(address, 0) < self._flow.image.library_start
            if is_recorded:
                self._borrowing(_PUSH, (), high=high, low=low, record=2 * word, word=word, sp=SP)
            super()._copy(instruction)
            self.returns[self._here] = address + instruction.size
            if is_recorded:
                self._borrowing(_POP, (), high=high, low=low, scale=word.bit_length())
            return
        if instruction.mnemonic in OPPOSITES:
            self._branches.append((len(self._words), instruction))
        super()._copy(instruction)

    def _leads_forward(self, last: Instruction) -> bool:
        """Whether the next of the program's own instructions is sure to have a higher address."""
        target = self._flow.targets.get(last.address)
        if target is None:
            return last.mnemonic not in JUMPS
        return last.rd == RA if target >= self._flow.image.library_start else target > last.address

    def _aim_jumps(self) -> None:
        """A branch that reaches its target needs no jump to help it, and is faster without."""
        super()._aim_jumps()
        for index, branch in self._branches:
            if (place := self._places.get(self._flow.targets[branch.address])) is not None:
                distance = place - self._start - 4 * index
                if abs(distance) < _BRANCH_REACH:
                    operands = {"a": branch.rs1 or 0, "b": branch.rs2 or 0, "far": distance}
                    (word,) = encode(f"{branch.mnemonic} a b far", self._target, **operands)
                    self._words[index : index + 2] = array("I", (word, NOP))

    def _test(self, test: Test, text: str, watch: int = 0, base: int = 0, **operands: int) -> int:
        """Gives the `pc` of the alarm."""
        shift = self._target.bits - (TEXT - 1).bit_length()  # This turns -1 into the page's last byte.
        end = self._borrowing_until(f"{text}; {_ALARM}", (base,), base=base, shift=shift, **operands)
        self.alarms[end - 4] = Alarm(test, self._here, watch)
        return end - 4

    def _borrowing(self, text: str, busy: tuple[int, ...], **operands: int) -> None:
        self._borrowing_until(text, busy, **operands)

    def _borrowing_until(self, text: str, busy: tuple[int, ...], **operands: int) -> int:
        """Gives the `pc` at which the text ends, and the code that gives the registers back begins."""
        x, y = _SCRATCH, CLOCK
        save = restore = ""
        borrowed: tuple[tuple[int, int], ...] = ()
        if self.saves_registers:
            x, y, *_ = (register for register in LENDERS if register not in busy)
            save, restore = "sd X -8 zero; sd Y -16 zero", "ld X -8 zero; ld Y -16 zero"
            borrowed = (x, -8), (y, -16)
        elif "Y" in text:
            save, restore = (f"{_PAGE}; {move} Y {Variable.BORROWED} X" for move in ("sd", "ld"))
            borrowed = ((y, VARIABLES + Variable.BORROWED),)
        self._emit_words(save, X=x, Y=y)
        start = self._here
        self._emit_words(text, X=x, Y=y, **operands)
        end = self._here
        self._emit_words(restore, X=x, Y=y)
        if borrowed:
            self.borrowed.update(dict.fromkeys(range(start, end, 4), borrowed))
        return end

    def _emit_words(self, text: str, **operands: int) -> None:
        """In the text, `ld` and `sd` move one register, whatever its size."""
        if self._target is Target.RV32:
            text = text.replace("ld ", "lw ").replace("sd ", "sw ")
        if text:
            self._emit(text, **operands)


def _blocks(flow: Flow) -> Iterator[list[int]]:
    block: list[int] = []
    following = flow.image.base
    for address, instruction in flow.instructions.items():
        if address < flow.image.library_start:
            if block and (address in flow.leaders or address != following or len(block) == _LONGEST_BLOCK):
                yield block
                block = []
            block.append(address)
            following = address + instruction.size
    yield block
