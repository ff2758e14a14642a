"""The instructions that we emit: operands, timing on a SiFive U74, and help."""

from enum import Enum, IntEnum

from sysy_compiler.diagnostics.message import Message


class Unit(IntEnum):
    """Two instructions issue in a cycle, one in each of two pipes.

    Both pipes have an ALU. The first also takes MEMORY, and the second takes LONG and BRANCH.
    """

    ALU = 0
    MEMORY = 1
    LONG = 2
    BRANCH = 3


LATE = 2
"""Each pipe has a second ALU, which reads its operands this many cycles after the instruction issues."""


class Form(Enum):
    """How operands are written: `d` is the result, `a` and `b` the sources, `i` the immediate."""

    BINARY = "{d}, {a}, {b}"
    UNARY = "{d}, {a}"
    TRUNCATE = "{d}, {a}, rtz"
    IMMEDIATE = "{d}, {a}, {i}"
    CONSTANT = "{d}, {i}"
    SYMBOL = "{d}, {symbol}"
    LOAD = "{d}, {i}({a})"
    STORE = "{b}, {i}({a})"
    BRANCH = "{a}, {b}, {label}"
    JUMP = "{label}"
    CALL = "{symbol}"
    NONE = ""

    def __init__(self, template: str) -> None:
        self.template = template


_A, _M, _L, _B = Unit.ALU, Unit.MEMORY, Unit.LONG, Unit.BRANCH
_R, _U, _I = Form.BINARY, Form.UNARY, Form.IMMEDIATE
_C, _LD, _ST, _BR = Form.CONSTANT, Form.LOAD, Form.STORE, Form.BRANCH


class Op(Enum):
    """`files` gives the register file of `d`, `a` and `b`: x, f, or - for none.

    `help` has no arguments yet: whoever shows it supplies the operands.
    """

    # fmt: off
    ADD = "add", _R, "xxx", _A, 1, Message("{d} = {a} + {b}")
    ADDW = "addw", _R, "xxx", _A, 1, Message("{d} = {a} + {b}, in 32 bits, sign-extended")
    SUB = "sub", _R, "xxx", _A, 1, Message("{d} = {a} - {b}")
    SUBW = "subw", _R, "xxx", _A, 1, Message("{d} = {a} - {b}, in 32 bits, sign-extended")
    AND = "and", _R, "xxx", _A, 1, Message("{d} = {a} & {b}, bit by bit")
    OR = "or", _R, "xxx", _A, 1, Message("{d} = {a} | {b}, bit by bit")
    XOR = "xor", _R, "xxx", _A, 1, Message("{d} = {a} ^ {b}, bit by bit")
    SLL = "sll", _R, "xxx", _A, 1, Message("{d} = {a} << {b}")
    SLLW = "sllw", _R, "xxx", _A, 1, Message("{d} = {a} << {b}, in 32 bits, sign-extended")
    SRL = "srl", _R, "xxx", _A, 1, Message("{d} = {a} >> {b}, shifting in zeros")
    SRLW = "srlw", _R, "xxx", _A, 1, Message("{d} = {a} >> {b}, in 32 bits, shifting in zeros")
    SRA = "sra", _R, "xxx", _A, 1, Message("{d} = {a} >> {b}, keeping the sign")
    SRAW = "sraw", _R, "xxx", _A, 1, Message("{d} = {a} >> {b}, in 32 bits, keeping the sign")
    SLT = "slt", _R, "xxx", _A, 1, Message("{d} = 1 if {a} < {b}, else 0")
    SLTU = "sltu", _R, "xxx", _A, 1, Message("{d} = 1 if {a} < {b} as unsigned numbers, else 0")
    ADDI = "addi", _I, "xx-", _A, 1, Message("{d} = {a} + {i}")
    ADDIW = "addiw", _I, "xx-", _A, 1, Message("{d} = {a} + {i}, in 32 bits, sign-extended")
    ANDI = "andi", _I, "xx-", _A, 1, Message("{d} = {a} & {i}, bit by bit")
    ORI = "ori", _I, "xx-", _A, 1, Message("{d} = {a} | {i}, bit by bit")
    XORI = "xori", _I, "xx-", _A, 1, Message("{d} = {a} ^ {i}, bit by bit")
    SLLI = "slli", _I, "xx-", _A, 1, Message("{d} = {a} << {i}")
    SLLIW = "slliw", _I, "xx-", _A, 1, Message("{d} = {a} << {i}, in 32 bits, sign-extended")
    SRLI = "srli", _I, "xx-", _A, 1, Message("{d} = {a} >> {i}, shifting in zeros")
    SRLIW = "srliw", _I, "xx-", _A, 1, Message("{d} = {a} >> {i}, in 32 bits, shifting in zeros")
    SRAI = "srai", _I, "xx-", _A, 1, Message("{d} = {a} >> {i}, keeping the sign")
    SRAIW = "sraiw", _I, "xx-", _A, 1, Message("{d} = {a} >> {i}, in 32 bits, keeping the sign")
    SLTI = "slti", _I, "xx-", _A, 1, Message("{d} = 1 if {a} < {i}, else 0")
    SLTIU = "sltiu", _I, "xx-", _A, 1, Message("{d} = 1 if {a} < {i} as unsigned numbers, else 0")
    MV = "mv", _U, "xx-", _A, 1, Message("{d} = {a}")
    LUI = "lui", _C, "x--", _A, 1, Message("{d} = {i} << 12, sign-extended from 32 bits")
    LI = "li", _C, "x--", _A, 1, Message("{d} = {i}")
    LLA = "lla", Form.SYMBOL, "x--", _A, 2, Message("{d} = the address of the symbol (auipc, then addi)")

    MUL = "mul", _R, "xxx", _L, 3, Message("{d} = {a} × {b}")
    MULW = "mulw", _R, "xxx", _L, 3, Message("{d} = {a} × {b}, in 32 bits, sign-extended")
    MULH = "mulh", _R, "xxx", _L, 3, Message("{d} = the upper 64 bits of {a} × {b}")
    MULHU = "mulhu", _R, "xxx", _L, 3, Message("{d} = the upper 64 bits of the unsigned {a} × {b}")
    DIV = "div", _R, "xxx", _L, 66, Message("{d} = {a} / {b}, rounded toward zero")
    DIVU = "divu", _R, "xxx", _L, 66, Message("{d} = {a} / {b}, unsigned")
    REM = "rem", _R, "xxx", _L, 66, Message("{d} = {a} % {b}, with the sign of {a}")
    REMU = "remu", _R, "xxx", _L, 66, Message("{d} = {a} % {b}, unsigned")
    DIVW = "divw", _R, "xxx", _L, 34, Message("{d} = {a} / {b}, in 32 bits, rounded toward zero")
    DIVUW = "divuw", _R, "xxx", _L, 34, Message("{d} = {a} / {b}, in 32 bits, unsigned")
    REMW = "remw", _R, "xxx", _L, 34, Message("{d} = {a} % {b}, in 32 bits, with the sign of {a}")
    REMUW = "remuw", _R, "xxx", _L, 34, Message("{d} = {a} % {b}, in 32 bits, unsigned")

    LB = "lb", _LD, "xx-", _M, 3, Message("{d} = the byte at address {a} + {i}, sign-extended")
    LH = "lh", _LD, "xx-", _M, 3, Message("{d} = the 2 bytes at address {a} + {i}, sign-extended")
    LW = "lw", _LD, "xx-", _M, 3, Message("{d} = the 4 bytes at address {a} + {i}, sign-extended")
    LD = "ld", _LD, "xx-", _M, 3, Message("{d} = the 8 bytes at address {a} + {i}")
    FLW = "flw", _LD, "fx-", _M, 2, Message("{d} = the float at address {a} + {i}")
    FLD = "fld", _LD, "fx-", _M, 2, Message("{d} = the 8 bytes at address {a} + {i}")
    SB = "sb", _ST, "-xx", _M, 1, Message("store the low byte of {b} at address {a} + {i}")
    SH = "sh", _ST, "-xx", _M, 1, Message("store the low 2 bytes of {b} at address {a} + {i}")
    SW = "sw", _ST, "-xx", _M, 1, Message("store the low 4 bytes of {b} at address {a} + {i}")
    SD = "sd", _ST, "-xx", _M, 1, Message("store the 8 bytes of {b} at address {a} + {i}")
    FSW = "fsw", _ST, "-xf", _M, 1, Message("store the float {b} at address {a} + {i}")
    FSD = "fsd", _ST, "-xf", _M, 1, Message("store the 8 bytes of {b} at address {a} + {i}")

    FADD = "fadd.s", _R, "fff", _L, 5, Message("{d} = {a} + {b}, in single precision")
    FSUB = "fsub.s", _R, "fff", _L, 5, Message("{d} = {a} - {b}, in single precision")
    FMUL = "fmul.s", _R, "fff", _L, 5, Message("{d} = {a} × {b}, in single precision")
    FDIV = "fdiv.s", _R, "fff", _L, 27, Message("{d} = {a} / {b}, in single precision")
    FMIN = "fmin.s", _R, "fff", _L, 3, Message("{d} = the lesser of {a} and {b}")
    FMAX = "fmax.s", _R, "fff", _L, 3, Message("{d} = the greater of {a} and {b}")
    FSGNJ = "fsgnj.s", _R, "fff", _L, 3, Message("{d} = {a}, with the sign of {b}")
    FMV = "fmv.s", _U, "ff-", _L, 3, Message("{d} = {a}")
    FNEG = "fneg.s", _U, "ff-", _L, 3, Message("{d} = -{a}")
    FABS = "fabs.s", _U, "ff-", _L, 3, Message("{d} = {a}, without its sign")
    FEQ = "feq.s", _R, "xff", _L, 4, Message("{d} = 1 if {a} == {b}, else 0")
    FLT = "flt.s", _R, "xff", _L, 4, Message("{d} = 1 if {a} < {b}, else 0")
    FLE = "fle.s", _R, "xff", _L, 4, Message("{d} = 1 if {a} <= {b}, else 0")
    FCLASS = "fclass.s", _U, "xf-", _L, 3, Message("{d} = one bit that tells what kind of float {a} is")
    FCVT_W_S = "fcvt.w.s", Form.TRUNCATE, "xf-", _L, 3, Message("{d} = {a} as an int, rounded toward zero")
    FCVT_L_S = "fcvt.l.s", Form.TRUNCATE, "xf-", _L, 3, Message("{d} = {a} as 64 bits, rounded toward zero")
    FCVT_S_W = "fcvt.s.w", _U, "fx-", _L, 3, Message("{d} = the int {a}, as the nearest float")
    FCVT_S_L = "fcvt.s.l", _U, "fx-", _L, 3, Message("{d} = the 64-bit {a}, as the nearest float")
    FCVT_S_LU = "fcvt.s.lu", _U, "fx-", _L, 3, Message("{d} = the unsigned {a}, as the nearest float")
    FCVT_D_L = "fcvt.d.l", _U, "fx-", _L, 3, Message("{d} = the 64-bit {a}, as the nearest double")
    FCVT_D_S = "fcvt.d.s", _U, "ff-", _L, 3, Message("{d} = the float {a}, in double precision")
    FMV_X_W = "fmv.x.w", _U, "xf-", _L, 3, Message("{d} = the 32 bits of the float {a}")
    FMV_W_X = "fmv.w.x", _U, "fx-", _L, 3, Message("{d} = the float whose bits are the low 32 of {a}")
    FMV_X_D = "fmv.x.d", _U, "xf-", _L, 3, Message("{d} = the 64 bits of the double {a}")

    BEQ = "beq", _BR, "-xx", _B, 1, Message("go to the label if {a} == {b}")
    BNE = "bne", _BR, "-xx", _B, 1, Message("go to the label if {a} != {b}")
    BLT = "blt", _BR, "-xx", _B, 1, Message("go to the label if {a} < {b}")
    BGE = "bge", _BR, "-xx", _B, 1, Message("go to the label if {a} >= {b}")
    BLTU = "bltu", _BR, "-xx", _B, 1, Message("go to the label if {a} < {b} as unsigned numbers")
    BGEU = "bgeu", _BR, "-xx", _B, 1, Message("go to the label if {a} >= {b} as unsigned numbers")
    J = "j", Form.JUMP, "---", _B, 1, Message("go to the label")
    CALL = "call", Form.CALL, "---", _B, 1, Message("call the function, leaving the return address in ra")
    TAIL = "tail", Form.CALL, "---", _B, 1, Message("go to the function, which returns to our caller")
    RET = "ret", Form.NONE, "---", _B, 1, Message("return to the address in ra")

    # These exist only as Uops: the stack map turns them into the instructions above.
    FLI = "fconst", _C, "f--", _L, 4, Message("{d} = the float whose bits are {i}")
    FRAME = "frame", _C, "x--", _A, 1, Message("{d} = the address of a stack slot, plus {i}")
    ARGUMENT = "argument", _C, "x--", _M, 3, Message("{d} = the stack argument at offset {i}")
    FARGUMENT = "fargument", _C, "f--", _M, 2, Message("{d} = the float stack argument at offset {i}")
    # fmt: on

    def __init__(
        self,
        mnemonic: str,
        form: Form,
        files: str,
        unit: Unit,
        latency: int,
        help: Message,
    ) -> None:
        self.mnemonic = mnemonic
        self.form = form
        self.files = files
        self.unit = unit
        # A bit for the pipe that it needs, or 0 if either will do.
        self.pipe = 0 if unit is Unit.ALU else 1 if unit is Unit.MEMORY else 2
        self.latency = latency
        # Whether it is always one real instruction. The others take a number of any size, or a symbol.
        self.is_single = form not in (Form.CONSTANT, Form.SYMBOL, Form.CALL) or mnemonic == "lui"
        self.help = help
        self.makes_float = files[0] == "f"
        self.loads = form is Form.LOAD
        self.stores = form is Form.STORE
        self.bytes = 1 << "bhwd".index(mnemonic[-1]) if self.loads or self.stores else 0
        # The divider takes no other work until it is done.
        self.divides = latency > 20
        # The result depends on the operands alone, and nothing else happens.
        self.pure = files[0] != "-" and not self.loads
        # Pure and without sources, so it can be computed again anywhere instead of being spilled.
        self.constant = files[0] != "-" and files[1] == "-"

    __hash__ = object.__hash__


BY_MNEMONIC = {op.mnemonic: op for op in Op}
OPPOSITE = {Op.BEQ: Op.BNE, Op.BLT: Op.BGE, Op.BLTU: Op.BGEU}
OPPOSITE |= {opposite: branch for branch, opposite in OPPOSITE.items()}
