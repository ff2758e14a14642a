"""Where an operand's bits lie in an instruction.

A layout uses the notation of the RISC-V manual. `31=12|10:5 11=4:1|11` says that, from bit 31 down, the
instruction holds the operand's bits 12 and 10 to 5, and from bit 11 down, its bits 4 to 1 and 11.
"""

from enum import Enum, auto

from sysy_compiler.target.registers import FIRST_FLOAT, SP


class Kind(Enum):
    REGISTER = auto()
    NUMBER = auto()
    DISTANCE = auto()
    ROUNDING = auto()
    CSR = auto()
    FENCE = auto()


class Field:
    """`first` is the operand that zero bits stand for. Float registers are numbered from 32."""

    def __init__(
        self,
        name: str,
        kind: Kind,
        layout: str,
        *,
        signed: bool = False,
        first: int = 0,
        excluded: tuple[int, ...] = (),
    ) -> None:
        self.name, self.kind, self.first, self.excluded = name, kind, first, excluded
        # For each run of bits: its lowest place in the instruction and in the operand, and its mask.
        self._runs: list[tuple[int, int, int]] = []
        for group in layout.split():
            top, _, runs = group.partition("=")
            place = int(top) + 1
            for run in runs.split("|"):
                high, low = int(run.partition(":")[0]), int(run.rpartition(":")[2])
                place -= high - low + 1
                self._runs.append((place, low, (2 << high - low) - 1))
        self.mask = sum(mask << place for place, _, mask in self._runs)
        held = sum(mask << low for _, low, mask in self._runs)
        self.width = held.bit_length()
        start = -(1 << self.width - 1) if signed else first
        self.values = range(start, start + (1 << self.width), held & -held or 1)

    def holds(self, value: int) -> bool:
        return value in self.values and value not in self.excluded

    def insert(self, value: int) -> int:
        word, value = 0, value - self.first
        for place, low, mask in self._runs:
            word |= (value >> low & mask) << place
        return word

    def extract(self, word: int) -> int:
        value = self.first + sum((word >> place & mask) << low for place, low, mask in self._runs)
        return value if value < self.values.stop else value - (1 << self.width)


_R, _N, _D = Kind.REGISTER, Kind.NUMBER, Kind.DISTANCE

FIELDS = {
    "rd": Field("rd", _R, "11=4:0"),
    "rs1": Field("rs1", _R, "19=4:0"),
    "rs2": Field("rs2", _R, "24=4:0"),
    "fd": Field("fd", _R, "11=4:0", first=FIRST_FLOAT),
    "fs1": Field("fs1", _R, "19=4:0", first=FIRST_FLOAT),
    "fs2": Field("fs2", _R, "24=4:0", first=FIRST_FLOAT),
    "fs3": Field("fs3", _R, "31=4:0", first=FIRST_FLOAT),
    "i": Field("number", _N, "31=11:0", signed=True),
    "load": Field("offset", _N, "31=11:0", signed=True),
    "store": Field("offset", _N, "31=11:5 11=4:0", signed=True),
    "none": Field("0", _N, ""),
    "upper": Field("number", _N, "31=19:0"),
    "shift5": Field("shift", _N, "24=4:0"),
    "shift6": Field("shift", _N, "25=5:0"),
    "branch": Field("label", _D, "31=12|10:5 11=4:1|11", signed=True),
    "jump": Field("label", _D, "31=20|10:1|11|19:12", signed=True),
    "rm": Field("rounding", Kind.ROUNDING, "14=2:0"),
    "csr": Field("csr", Kind.CSR, "31=11:0"),
    "uimm": Field("number", _N, "19=4:0"),
    "pred": Field("before", Kind.FENCE, "27=3:0"),
    "succ": Field("after", Kind.FENCE, "23=3:0"),
    # The rest are of compressed instructions. A field of three bits names one of eight registers.
    "sp": Field("sp", _R, "", first=SP),
    "rd_not_0": Field("rd", _R, "11=4:0", excluded=(0,)),
    "rd_not_sp": Field("rd", _R, "11=4:0", excluded=(SP,)),
    "c_rs1": Field("rs1", _R, "11=4:0", excluded=(0,)),
    "c_rs2": Field("rs2", _R, "6=4:0"),
    "rs2_not_0": Field("rs2", _R, "6=4:0", excluded=(0,)),
    "c_fs2": Field("fs2", _R, "6=4:0", first=FIRST_FLOAT),
    "x_high": Field("register", _R, "9=2:0", first=8),
    "x_low": Field("register", _R, "4=2:0", first=8),
    "f_low": Field("register", _R, "4=2:0", first=FIRST_FLOAT + 8),
    "c_i": Field("number", _N, "12=5 6=4:0", signed=True),
    "c_upper": Field("number", _N, "12=5 6=4:0", signed=True, excluded=(0,)),
    "c_shift5": Field("shift", _N, "6=4:0", excluded=(0,)),
    "c_shift6": Field("shift", _N, "12=5 6=4:0", excluded=(0,)),
    "c_frame": Field("number", _N, "12=9 6=4|6|8:7|5", signed=True, excluded=(0,)),
    "c_slot": Field("number", _N, "12=5:4|9:6|2|3", excluded=(0,)),
    "c_word": Field("offset", _N, "12=5:3 6=2|6"),
    "c_double": Field("offset", _N, "12=5:3 6=7:6"),
    "c_lwsp": Field("offset", _N, "12=5 6=4:2|7:6"),
    "c_ldsp": Field("offset", _N, "12=5 6=4:3|8:6"),
    "c_swsp": Field("offset", _N, "12=5:2|7:6"),
    "c_sdsp": Field("offset", _N, "12=5:3|8:6"),
    "c_branch": Field("label", _D, "12=8|4:3 6=7:6|2:1|5", signed=True),
    "c_jump": Field("label", _D, "12=11|4|9:8|10|6|7|3:1|5", signed=True),
}
