"""What all parts of the translation share: the emitter, the borrowed registers and the traps."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from enum import Enum, auto
from typing import NamedTuple

from sysy_compiler.machine.emulator.bit_manipulation import expansions
from sysy_compiler.machine.emulator.memory import LAYOUTS, STACK_BYTES
from sysy_compiler.machine.emulator.translation import encode
from sysy_compiler.machine.watch.emitter import ECALL, Condition, Emitter, Operation
from sysy_compiler.machine.watch.listing import Listing, Step
from sysy_compiler.machine.watch.shadow import TAG_BYTES, Tables, Variable, home_of, tag_of
from sysy_compiler.target.registers import FIRST_FLOAT, INT_ARGUMENTS, SP, ZERO

_FIELDS = 7, 15, 20
"""The lowest bits of rd, rs1 and rs2."""


class Alarm(Enum):
    BAD_VALUE = auto()
    BELOW_SP = auto()
    """Scratch register `a` holds the address."""
    MISALIGNED = auto()
    SP_CHANGED = auto()
    SAVED_CHANGED = auto()
    WRONG_RETURN = auto()
    NO_LABEL = auto()


class Check(NamedTuple):
    """What it means that the translated code trapped at some place."""

    alarm: Alarm
    step: int | None = None
    """None in a routine that many steps share."""
    register: int = ZERO


class Workspace(Emitter):
    """The watching code needs five integer registers, and takes those that the program uses least.

    `origin` points to the shadow state, and `a` to `d` are scratch. The program's own values of the
    five live in memory.
    """

    def __init__(self, listing: Listing) -> None:
        super().__init__(listing.image.target.bytes)
        self.listing = listing
        self.stack_bits = STACK_BYTES.bit_length() - 1
        self.tables = Tables()
        self.checks: dict[int, Check] = {}
        uses = Counter(register for step in listing.steps for register in (step.result, *step.sources))
        free = [register for register in range(SP + 1, FIRST_FLOAT) if register not in INT_ARGUMENTS]
        self.borrowed = sorted(free, key=uses.__getitem__)[:5]
        self.origin, self.a, self.b, self.c, self.d = self.borrowed

    def alarm(self, check: Check) -> None:
        self.checks[self.here] = check
        self.raw(ECALL)

    def alarm_if(self, condition: Condition, rs1: int, rs2: int, check: Check) -> None:
        with self.only_if(condition, rs1, rs2):
            self.alarm(check)

    # The program's registers.

    def fetch(self, register: int, scratch: int) -> int:
        """Give a real register that holds the program's value of this one."""
        if register not in self.borrowed:
            return register
        self.load(scratch, home_of(register), self.origin)
        return scratch

    @contextmanager
    def writing(self, register: int) -> Iterator[int]:
        """Give a real register in which to put the program's new value of this one."""
        yield self.a if register in self.borrowed else register
        if register in self.borrowed:
            self.store(self.a, home_of(register), self.origin)

    def perform(self, step: Step) -> None:
        """Write the step's own instruction, with scratch registers in place of the borrowed ones."""
        target = self.listing.image.target
        sources = [self.fetch(*pair) for pair in zip(step.sources, (self.a, self.b), strict=False)]
        with self.writing(step.result) as result:
            if expansion := expansions(target).get(step.mnemonic):
                operands = {"d": result, "a": sources[0], "b": sources[-1], "i": step.immediate}
                self.words += encode(expansion, target, X=self.c, Y=self.d, **operands)
            else:
                fields = zip((result, *sources), (step.result, *step.sources), _FIELDS, strict=False)
                self.raw(step.word + sum(new - old << field for new, old, field in fields))

    # The shadow state.

    def stack_start(self, rd: int) -> None:
        """The stack's lowest address. In Unicorn, two computations cost much less than one load."""
        start = LAYOUTS[self.listing.image.target].stack
        zeros = (start & -start).bit_length() - 1
        self.constant(rd, start >> zeros)
        self.immediate(Operation.SHIFT_LEFT, rd, rd, zeros)

    def get(self, rd: int, variable: Variable) -> None:
        self.load(rd, variable, self.origin)

    def put(self, value: int, variable: Variable) -> None:
        self.store(value, variable, self.origin)

    def get_tag(self, rd: int, register: int) -> None:
        self.load(rd, tag_of(register), self.origin, TAG_BYTES)

    def put_tag(self, value: int, register: int) -> None:
        self.store(value, tag_of(register), self.origin, TAG_BYTES)

    def point_near(self, rd: int, offset: int) -> int:
        """Make `rd` a base for a place in the tables. The result is the offset from that base."""
        rest = self.upper(rd, offset)
        self.compute(Operation.ADD, rd, rd, self.origin)
        return rest
