"""Read an instruction back from its bits, by the table that encoded it."""

from functools import cache
from typing import NamedTuple

from sysy_compiler.target.encodings import Encoding, encodings
from sysy_compiler.target.fields import Kind
from sysy_compiler.target.machines import Target
from sysy_compiler.target.registers import NAMES, NUMBERS


class Instruction(NamedTuple):
    """A real instruction, never a pseudo-instruction: `ret` is a `jalr`, and `call` is two of these.

    Registers are numbered as in `target.registers`, floats from 32, and are None where there is none.
    """

    address: int
    line: int
    """Zero-based."""
    word: int
    size: int
    """2 for a compressed instruction, which the other fields describe as the full one that it stands for."""
    mnemonic: str
    rd: int | None = None
    rs1: int | None = None
    """In a load or a store, the base of the address."""
    rs2: int | None = None
    """In a store, the value."""
    rs3: int | None = None
    immediate: int = 0
    """For a branch or `jal`, the distance from `address`. For `lui` and `auipc`, the 20 bits, unshifted."""

    @property
    def reads(self) -> tuple[int, ...]:
        """Without `zero`."""
        return tuple(each for each in (self.rs1, self.rs2, self.rs3) if each)

    @property
    def writes(self) -> tuple[int, ...]:
        """Without `zero`."""
        return (self.rd,) if self.rd else ()

    def spell(self, target: Target) -> str:
        """As assembly, without a rounding mode or any other operand that is no register or number."""
        encoding = encodings(target)[self.mnemonic]
        operands = []
        for field in encoding.fields:
            if field.kind is Kind.REGISTER:
                operands.append(NAMES[getattr(self, _ROLES[field.name])])
            elif field.kind is Kind.NUMBER:
                operands.append(str(self.immediate))
            elif field.kind is Kind.DISTANCE:
                operands.append(hex(self.address + self.immediate))
        if encoding.has_address:
            operands[-2:] = [f"{operands[-2]}({operands[-1]})"]
        return f"{self.mnemonic} {', '.join(operands)}".rstrip()


_ROLES = {"rd": "rd", "fd": "rd", "rs1": "rs1", "fs1": "rs1", "rs2": "rs2", "fs2": "rs2", "fs3": "rs3"}


def size_of(first_byte: int) -> int:
    return 4 if first_byte & 3 == 3 else 2


@cache
def decode(word: int, target: Target) -> Instruction | None:
    """None if the bits are no instruction. The address and the line are left zero."""
    for mask, encoding in _candidates(target).get(_opcode(word), ()):
        if word & mask == encoding.bits & mask:
            values = [field.extract(word) for field in encoding.fields]
            if all(field.holds(value) for field, value in zip(encoding.fields, values, strict=True)):
                return _describe(word, encoding, values, target)
    return None


def _describe(word: int, encoding: Encoding, values: list[int], target: Target) -> Instruction:
    size = encoding.size
    if encoding.meaning:
        mnemonic, *operands = encoding.meaning.split()
        encoding = encodings(target)[mnemonic]
        values = [values[int(each)] if each.isdigit() else NUMBERS[each] for each in operands]
    roles = {}
    for field, value in zip(encoding.fields, values, strict=True):
        if field.kind is Kind.REGISTER:
            roles[_ROLES[field.name]] = value
        elif field.kind in (Kind.NUMBER, Kind.DISTANCE):
            roles["immediate"] = value & 0xFFFFF if encoding.mnemonic == "lui" else value
    return Instruction(0, 0, word, size, encoding.mnemonic, **roles)


def _opcode(word: int) -> int:
    return word & 0x7F if size_of(word) == 4 else word & 0xE003


@cache
def _candidates(target: Target) -> dict[int, list[tuple[int, Encoding]]]:
    """By opcode: each encoding, after the mask of the bits that no operand changes."""
    candidates: dict[int, list[tuple[int, Encoding]]] = {}
    for encoding in encodings(target).values():
        mask = ~sum(field.mask for field in encoding.fields)
        candidates.setdefault(_opcode(encoding.bits), []).append((mask, encoding))
    return candidates
