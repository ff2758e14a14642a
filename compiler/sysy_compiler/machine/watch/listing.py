"""List an image's code as steps: instructions, sorted by what they do with values."""

from bisect import bisect_right
from enum import Enum, auto
from operator import itemgetter
from typing import NamedTuple

from sysy_compiler.machine.assembler.decoder import Instruction
from sysy_compiler.machine.emulator.flow import Flow
from sysy_compiler.machine.emulator.translation import widen
from sysy_compiler.target.immediates import signed
from sysy_compiler.target.registers import RA, ZERO


class Kind(Enum):
    COMPUTE = auto()
    COPY = auto()
    LOAD = auto()
    STORE = auto()
    ATOMIC = auto()
    AUIPC = auto()
    BRANCH = auto()
    JUMP = auto()


class Step(NamedTuple):
    kind: Kind
    address: int
    following: int
    """The address of the next instruction."""
    word: int
    """The instruction in its full form, even if it was compressed."""
    mnemonic: str = ""
    result: int = ZERO
    sources: tuple[int, ...] = ()
    """The registers in the fields rs1, rs2 and rs3. So a base comes before the value that is stored."""
    reads: tuple[int, ...] = ()
    """Those sources whose values matter. `xor t0, t0, t0` has none."""
    immediate: int = 0
    target: int | None = None
    """Where a branch or a jump goes, if that is known before it runs."""

    @property
    def is_call(self) -> bool:
        return self.kind is Kind.JUMP and self.result == RA

    @property
    def is_return(self) -> bool:
        return self.kind is Kind.JUMP and self.reads == (RA,) and not self.is_call

    @property
    def funct3(self) -> int:
        return self.word >> 12 & 7

    @property
    def size(self) -> int:
        """How many bytes a load or a store moves."""
        return 1 << (self.funct3 & 3)


_BY_OPCODE = {0x03: Kind.LOAD, 0x07: Kind.LOAD, 0x23: Kind.STORE, 0x27: Kind.STORE, 0x2F: Kind.ATOMIC}
_BY_OPCODE |= {0x17: Kind.AUIPC, 0x63: Kind.BRANCH, 0x67: Kind.JUMP, 0x6F: Kind.JUMP}
_CANCELLING = ("xor", "sub", "subw")
_ILLEGAL = 0


class Listing:
    """The program's steps and then the library's. Elsewhere, a step is known by its index here."""

    def __init__(self, flow: Flow) -> None:
        self.flow, self.image = flow, flow.image
        self.steps: list[Step] = []
        for instruction in flow.instructions.values():
            reached = self.steps[-1].following if self.steps else self.image.base
            if reached < instruction.address:  # what lies between is no instruction
                self.steps.append(Step(Kind.COMPUTE, reached, instruction.address, _ILLEGAL))
            self.steps.append(_step(instruction, flow))
        self.index_at: dict[int | None, int] = {step.address: n for n, step in enumerate(self.steps)}
        labels = sorted(self.image.library_symbols.items(), key=lambda label: (label[1], -len(label[0])))
        self._routines = [(at, name) for name, at in labels if not name.startswith(".")]

    def is_library(self, address: int | None) -> bool:
        return address is not None and address in self.index_at and address >= self.image.library_start

    def function_at(self, address: int) -> str:
        """Of several names for one routine of the library, this gives the shortest."""
        if not self.is_library(address):
            return self.flow.name_at(address)
        place = bisect_right(self._routines, address, key=itemgetter(0))
        return self._routines[place - 1][1] if place else ""


def _step(each: Instruction, flow: Flow) -> Step:
    word = each.word if each.size == 4 else widen(each, flow.image.target)
    kind = _BY_OPCODE.get(word & 0x7F) or (Kind.COPY if _is_copy(each) else Kind.COMPUTE)
    target = flow.targets.get(each.address)
    sources = tuple(source for source in (each.rs1, each.rs2, each.rs3) if source is not None)
    reads = tuple(dict.fromkeys(each.reads))
    if (each.mnemonic in _CANCELLING and each.rs1 == each.rs2) or (kind is Kind.JUMP and target is not None):
        reads = ()
    immediate = signed(each.immediate << 12, 32) if kind is Kind.AUIPC else each.immediate
    following, result = each.address + each.size, each.rd or ZERO
    return Step(kind, each.address, following, word, each.mnemonic, result, sources, reads, immediate, target)


def _is_copy(each: Instruction) -> bool:
    match each.mnemonic:
        case "addi" | "addiw" | "add" | "addw" | "ori" | "or":
            return len(each.reads) == 1 and each.immediate == 0
        case "fsgnj.s" | "fsgnj.d":
            return each.rs1 == each.rs2
    return each.mnemonic.startswith("fmv.") and bool(each.reads)
