"""Write the few instructions that the watching code is made of, straight as machine words."""

from collections.abc import Hashable, Iterator
from contextlib import contextmanager
from enum import IntEnum

from sysy_compiler.target.fields import FIELDS
from sysy_compiler.target.immediates import fits, signed
from sysy_compiler.target.registers import ZERO

_LOAD, _STORE, _IMMEDIATE, _REGISTER, _BRANCH = 0x03, 0x23, 0x13, 0x33, 0x63
_LUI, _AUIPC, _JAL, _JALR, _NOP = 0x37, 0x17, 0x6F, 0x67, 0x13
_FMV_X_W, _FMV_W_X = 0xE0000053, 0xF0000053
ECALL = 0x73


class Condition(IntEnum):
    """The value is a branch's funct3. Its lowest bit negates the condition."""

    EQUAL = 0
    UNEQUAL = 1
    LESS = 4
    NOT_LESS = 5
    BELOW = 6
    NOT_BELOW = 7


class Operation(IntEnum):
    """The value is the bits that select it. All but `SUB` also have a form with an immediate."""

    ADD = 0
    SUB = 1 << 30
    SHIFT_LEFT = 1 << 12
    SHIFT_RIGHT = 5 << 12
    OR = 6 << 12
    AND = 7 << 12


class Emitter:
    def __init__(self, word_bytes: int) -> None:
        self.word_bytes = word_bytes
        self.words: list[int] = []
        self.labels: dict[Hashable, int] = {}
        self._jumps: list[tuple[int, Hashable, int, int]] = []

    @property
    def here(self) -> int:
        return len(self.words)

    def raw(self, word: int) -> None:
        self.words.append(word)

    def compute(self, operation: Operation, rd: int, rs1: int, rs2: int) -> None:
        self.words.append(operation | rs2 << 20 | rs1 << 15 | rd << 7 | _REGISTER)

    def immediate(self, operation: Operation, rd: int, rs1: int, value: int) -> None:
        self.words.append(operation | (value & 0xFFF) << 20 | rs1 << 15 | rd << 7 | _IMMEDIATE)

    def add(self, rd: int, rs1: int, value: int) -> None:
        self.immediate(Operation.ADD, rd, rs1, value)

    def constant(self, rd: int, value: int) -> None:
        if fits(value):
            self.add(rd, ZERO, value)
        else:
            self.add(rd, rd, self.upper(rd, value))

    def upper(self, rd: int, value: int) -> int:
        """Load all of a 32-bit value but a rest of 12 bits, which is the result."""
        rest = signed(value, 12)
        self.words.append((value - rest) & 0xFFFFF000 | rd << 7 | _LUI)
        return rest

    def load(self, rd: int, offset: int, base: int, size: int = 0) -> None:
        """The size is that of a register unless it is given."""
        funct3 = (size or self.word_bytes).bit_length() - 1
        self.words.append((offset & 0xFFF) << 20 | base << 15 | funct3 << 12 | rd << 7 | _LOAD)

    def store(self, value: int, offset: int, base: int, size: int = 0) -> None:
        funct3 = (size or self.word_bytes).bit_length() - 1
        place = (offset >> 5 & 0x7F) << 25 | (offset & 31) << 7
        self.words.append(place | value << 20 | base << 15 | funct3 << 12 | _STORE)

    def from_float(self, rd: int, source: int) -> None:
        self.words.append(_FMV_X_W | source % 32 << 15 | rd << 7)

    def to_float(self, rd: int, source: int) -> None:
        self.words.append(_FMV_W_X | source << 15 | rd % 32 << 7)

    @contextmanager
    def address_of_end(self, rd: int) -> Iterator[None]:
        """Load the address that follows what is written inside the `with`."""
        start = self.here
        self.words += (rd << 7 | _AUIPC, rd << 15 | rd << 7 | _IMMEDIATE)
        yield
        self.words[start + 1] |= 4 * (self.here - start) << 20

    def jump_to_register(self, register: int) -> None:
        self.words.append(register << 15 | _JALR)

    # Short branches, which stay within the code for one instruction or one routine.

    def branch_back(self, start: int, condition: int = 0, rs1: int = ZERO, rs2: int = ZERO) -> None:
        self.words.append(_branch(condition, rs1, rs2, 4 * (start - self.here)))

    @contextmanager
    def only_if(self, condition: int, rs1: int, rs2: int = ZERO) -> Iterator[None]:
        """What is written inside the `with` runs only if the condition holds."""
        start = self.here
        self.words.append(0)
        yield
        self.words[start] = _branch(condition ^ 1, rs1, rs2, 4 * (self.here - start))

    # Jumps to labels, at any distance. Each takes two words.

    def label(self, name: Hashable) -> None:
        self.labels[name] = self.here

    def jump(self, name: Hashable, scratch: int, link: int = ZERO) -> None:
        self._jumps.append((self.here, name, scratch, link))
        self.words += (0, 0)

    def resolve_jumps(self) -> None:
        for start, name, scratch, link in self._jumps:
            reach = 4 * (self.labels[name] - start)
            if abs(reach - 4) < 1 << 20:  # Unicorn is much faster at a direct jump
                pair = _NOP, _jal(link, reach - 4)
            else:
                rest = signed(reach, 12)
                upper = (reach - rest) & 0xFFFFF000 | scratch << 7 | _AUIPC
                pair = upper, (rest & 0xFFF) << 20 | scratch << 15 | link << 7 | _JALR
            self.words[start : start + 2] = pair


def _branch(condition: int, rs1: int, rs2: int, reach: int) -> int:
    assert FIELDS["branch"].holds(reach)
    return FIELDS["branch"].insert(reach) | rs2 << 20 | rs1 << 15 | condition << 12 | _BRANCH


def _jal(link: int, reach: int) -> int:
    return FIELDS["jump"].insert(reach) | link << 7 | _JAL
