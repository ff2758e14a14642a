"""Static binary translation: a copy of the code that counts its blocks, or does without Zba and Zbb.

    loop:                      loop:
        sh2add a0, a1, a0          (add 1 to this block's counter)
        bne a0, a2, loop    →      slli gp, a1, 2
                                   add a0, gp, a0
                                   beq a0, a2, past
                                   j loop
                               past:

The original stays where it was, and can be read but not executed. `auipc` still gives addresses in it, so a
jump through a table faults, and the emulator resumes at the same place in the copy. Only return addresses
point into the copy.

The added code borrows `gp` and `tp`. If the program uses either, two other registers are saved and restored
around each piece. They go to the last page of memory, which `zero` can address with no register's help.
"""

from array import array
from bisect import bisect_right
from functools import cache

from sysy_compiler.machine.assembler.decoder import Instruction
from sysy_compiler.machine.emulator.bit_manipulation import expansions
from sysy_compiler.machine.emulator.flow import JUMPS, OPPOSITES, Flow, upper_value
from sysy_compiler.target.encodings import encodings
from sysy_compiler.target.immediates import signed
from sysy_compiler.target.machines import Target
from sysy_compiler.target.registers import NUMBERS, ZERO

SPARE = NUMBERS["gp"], NUMBERS["tp"]
LENDERS = tuple(NUMBERS[f"t{n}"] for n in range(5))
ILLEGAL = 0
JAL_REACH = 1 << 20
# Each takes the counter's distance from the first instruction, as `high` and `low`.
_COUNT = {
    Target.RV64: "auipc X high; ld Y low X; addi Y Y 1; sd Y low X",
    Target.RV32: "auipc X high; addi X X low; lw Y 0 X; addi Y Y 1; sw Y 0 X; "
    "bne Y zero 16; lw Y 4 X; addi Y Y 1; sw Y 4 X",
}


class Translation:
    """The copy lies at `start`. If `counters` is an address, each block counts in a doubleword from there."""

    def __init__(self, flow: Flow, start: int, counters: int | None) -> None:
        self._flow, self._start, self._target = flow, start, flow.image.target
        self._words = array("I")
        self._places: dict[int, int] = {}
        self._jumps: list[tuple[int, int, int]] = []
        self._far_jumps: dict[int, int] = {}
        self.blocks: list[list[Instruction]] = []
        """The instructions that each counter counts."""
        self.saves_registers = any(
            register in SPARE for each in flow.instructions.values() for register in each.reads + each.writes
        )
        following = flow.image.base
        for address, instruction in flow.instructions.items():
            if address != following:  # What lies between is no instruction.
                self._places[following] = self._here
                self._words.append(ILLEGAL)
            self._places[address] = self._here
            if counters is not None and address < flow.image.library_start:
                if address in flow.leaders or address != following:
                    self._count(counters + 8 * len(self.blocks))
                    self.blocks.append([])
                self.blocks[-1].append(instruction)
            self._copy(instruction)
            following = address + instruction.size
        self._aim_jumps()
        self._originals, self._copies = list(self._places), list(self._places.values())
        self.code = self._words.tobytes()

    def original(self, address: int) -> int:
        """The instruction that this address of the copy stands for. Any other address is given back."""
        if not self._start <= address < self._here:
            return address
        return self._originals[bisect_right(self._copies, address) - 1]

    def resumption(self, address: int) -> int | None:
        """Where to go on after a trap at this address, if the trap was only a jump."""
        address = self._far_jumps.get(address, address)
        return self._places.get(address)

    @property
    def _here(self) -> int:
        return self._start + 4 * len(self._words)

    def _count(self, counter: int) -> None:
        saves = 2 * self.saves_registers
        high, low = split(counter - self._here - 4 * saves)
        self._borrowing(_COUNT[self._target], (), high=high, low=low)

    def _copy(self, instruction: Instruction) -> None:
        mnemonic, target = instruction.mnemonic, self._flow.targets.get(instruction.address)
        d, a, b = instruction.rd or ZERO, instruction.rs1 or ZERO, instruction.rs2 or ZERO
        if expansion := expansions(self._target).get(mnemonic):
            self._borrowing(expansion, (d, a, b), d=d, a=a, b=b, i=instruction.immediate)
        elif mnemonic == "auipc":
            # The value is even, and only half of it is sure to fit the 32 bits that these two can build.
            high, low = split(upper_value(instruction) // 2)
            self._emit("lui d high; addi d d low; slli d d 1", d=d, high=high, low=low)
        elif target is not None:
            if mnemonic not in JUMPS:
                self._emit(f"{OPPOSITES[mnemonic]} a b 8", a=a, b=b)
            self._jumps.append((len(self._words), d, target))
            self._words.extend([ILLEGAL] * (2 if d else 1))
        elif instruction.size == 4:
            self._words.append(instruction.word)
        else:
            self._words.append(widen(instruction, self._target))

    def _aim_jumps(self) -> None:
        """A call has two words. A jump has one, which stays illegal if no `jal` reaches, and so traps."""
        for index, link, target in self._jumps:
            address = self._start + 4 * index
            distance = self._places.get(target, target) - address
            if target not in self._places or (not link and abs(distance) >= JAL_REACH):
                self._far_jumps[address] = target
                continue
            high, low = split(distance)
            if not link:
                text = "jal zero whole"
            elif abs(distance) < JAL_REACH - 4:
                text, distance = "addi zero zero 0; jal d whole", distance - 4
            else:
                text = "auipc d high; jalr d low d"
            words = encode(text, self._target, d=link, whole=distance, high=high, low=low)
            self._words[index : index + len(words)] = array("I", words)

    def _borrowing(self, text: str, busy: tuple[int, ...], **operands: int) -> None:
        x, y = SPARE
        if self.saves_registers:
            x, y, *_ = (register for register in LENDERS if register not in busy)
            store, load = ("sd", "ld") if self._target is Target.RV64 else ("sw", "lw")
            text = f"{store} X -8 zero; {store} Y -16 zero; {text}; {load} X -8 zero; {load} Y -16 zero"
        self._emit(text, X=x, Y=y, **operands)

    def _emit(self, text: str, **operands: int) -> None:
        self._words.extend(encode(text, self._target, **operands))


@cache
def encode(text: str, target: Target, **operands: int) -> tuple[int, ...]:
    """The words of instructions such as `ld d 8 a; add d d b`, whose named operands are given."""
    words = []
    for statement in text.split(";"):
        mnemonic, *names = statement.split()
        values = (
            operands[name] if name in operands else 0 if name == "zero" else int(name) for name in names
        )
        words.append(_word(mnemonic, tuple(values), target))
    return tuple(words)


@cache
def _word(mnemonic: str, values: tuple[int, ...], target: Target) -> int:
    encoding = encodings(target)[mnemonic]
    return encoding.bits | sum(
        field.insert(value) for field, value in zip(encoding.fields, values, strict=True)
    )


def widen(instruction: Instruction, target: Target) -> int:
    """The full instruction that a compressed one stands for."""
    registers = {"d": instruction.rd, "1": instruction.rs1, "2": instruction.rs2}
    values = (
        registers.get(field.name[-1], instruction.immediate) or 0
        for field in encodings(target)[instruction.mnemonic].fields
    )
    return _word(instruction.mnemonic, tuple(values), target)


def split(value: int) -> tuple[int, int]:
    """The operands of a `lui` or an `auipc`, and of the instruction that adds the rest."""
    low = signed(value, 12)
    return (value - low) >> 12, low
