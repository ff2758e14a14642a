"""The control flow of a program, read from its machine code: direct jumps, basic blocks and functions."""

from bisect import bisect_right
from functools import cached_property
from itertools import pairwise

from sysy_compiler.machine.assembler.decoder import Instruction
from sysy_compiler.machine.assembler.image import Image
from sysy_compiler.target.immediates import signed
from sysy_compiler.target.registers import NUMBERS

OPPOSITES = {"beq": "bne", "bne": "beq", "blt": "bge", "bge": "blt", "bltu": "bgeu", "bgeu": "bltu"}
JUMPS = ("jal", "jalr")
_TAIL_REGISTER = NUMBERS["t1"]


def upper_value(instruction: Instruction) -> int:
    """What a `lui` or an `auipc` computes."""
    start = instruction.address if instruction.mnemonic == "auipc" else 0
    return start + signed(instruction.immediate << 12, 32)


class Flow:
    def __init__(self, image: Image) -> None:
        self.image = image
        self.instructions: dict[int, Instruction] = {}
        """The program's and the library's, by rising address. Data among the code may look like some."""
        stops = [*image.starts, image.library_start, image.base + len(image.text)]
        for address, stop in pairwise(stops):
            while address < stop and (instruction := image.instruction_at(address)):
                self.instructions[address] = instruction
                address += instruction.size
        self.targets = {
            address: target
            for address, instruction in self.instructions.items()
            if (target := self._target_of(instruction)) is not None
        }
        """Where each branch, and each jump or call of a label, leads."""

    def _target_of(self, instruction: Instruction) -> int | None:
        if instruction.mnemonic in OPPOSITES or instruction.mnemonic == "jal":
            return instruction.address + instruction.immediate
        if instruction.mnemonic == "jalr":
            before = self.instructions.get(instruction.address - 4)
            if before and before.mnemonic == "auipc" and before.rd == instruction.rs1:
                return upper_value(before) + instruction.immediate
        return None

    @cached_property
    def leaders(self) -> set[int]:
        """The addresses at which basic blocks begin. An indirect jump may lead to any label."""
        after_jumps = (
            address + each.size
            for address, each in self.instructions.items()
            if each.mnemonic in OPPOSITES or each.mnemonic in JUMPS
        )
        return {self.image.base, *self.image.symbols.values(), *self.targets.values(), *after_jumps}

    @cached_property
    def functions(self) -> dict[int, str]:
        """The name of each of the program's functions, by the rising address of its entry.

        Students write few `.type`s, and name their blocks as freely as their functions. So a function is
        what is called, or what another function jumps to.
        """
        names: dict[int, str] = {}
        for name, address in self.image.symbols.items():
            if address < self.image.library_start and names.get(address, ".").startswith("."):
                names[address] = name
        jumps = [
            (each, self.targets[address])
            for address, each in self.instructions.items()
            if each.mnemonic in JUMPS and self.targets.get(address) in names
        ]
        called = sorted({target for jump, target in jumps if jump.rd})
        jumped_to = {
            target
            for jump, target in jumps
            if not names[target].startswith(".")
            and (
                jump.rs1 == _TAIL_REGISTER
                or bisect_right(called, jump.address) != bisect_right(called, target)
            )
        }
        return {address: names[address] for address in sorted({*called, *jumped_to})}

    @cached_property
    def _entries(self) -> list[int]:
        return list(self.functions)

    def entry_of(self, address: int) -> int | None:
        """The entry of the function that holds this address. None outside the program's own code."""
        index = bisect_right(self._entries, address)
        return self._entries[index - 1] if index and address < self.image.library_start else None

    def name_at(self, address: int) -> str:
        entry = self.entry_of(address)
        return "" if entry is None else self.functions[entry]
