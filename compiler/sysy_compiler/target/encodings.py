"""Every real instruction of RV32 and RV64 with I, M, A, F, D, C, Zicsr, Zifencei, Zba and Zbb.

The assembler and the decoder both read this table. `instructions.py` describes the few that we emit.
"""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from sysy_compiler.target.fields import FIELDS, Field
from sysy_compiler.target.machines import Target


class Encoding(NamedTuple):
    mnemonic: str
    bits: int
    """The instruction when no operand is written into it. Its rounding mode is the default one."""
    fields: tuple[Field, ...]
    has_address: bool
    """Whether the last two operands are written `offset(register)`."""
    meaning: str
    """The full instruction that a compressed one stands for. A digit is the index of an operand."""

    @property
    def size(self) -> int:
        return 2 if self.meaning else 4


# Each row is a list of operands, then mnemonics with their bits in hexadecimal.
_BOTH = (
    ("rd, upper", "lui=37 auipc=17"),
    ("rd, jump", "jal=6f"),
    ("rs1, rs2, branch", "beq=63 bne=1063 blt=4063 bge=5063 bltu=6063 bgeu=7063"),
    ("rd, load(rs1)", "jalr=67 lb=3 lh=1003 lw=2003 lbu=4003 lhu=5003"),
    ("rs2, store(rs1)", "sb=23 sh=1023 sw=2023"),
    ("rd, rs1, i", "addi=13 slti=2013 sltiu=3013 xori=4013 ori=6013 andi=7013"),
    ("rd, rs1, rs2", "add=33 sub=40000033 sll=1033 slt=2033 sltu=3033 xor=4033 srl=5033 sra=40005033"),
    ("rd, rs1, rs2", "or=6033 and=7033"),
    ("pred, succ", "fence=f"),
    ("", "ecall=73 ebreak=100073 fence.i=100f fence.tso=8330000f"),
    # M
    ("rd, rs1, rs2", "mul=2000033 mulh=2001033 mulhsu=2002033 mulhu=2003033"),
    ("rd, rs1, rs2", "div=2004033 divu=2005033 rem=2006033 remu=2007033"),
    # Zicsr
    ("rd, csr, rs1", "csrrw=1073 csrrs=2073 csrrc=3073"),
    ("rd, csr, uimm", "csrrwi=5073 csrrsi=6073 csrrci=7073"),
    # F and D
    ("fd, load(rs1)", "flw=2007 fld=3007"),
    ("fs2, store(rs1)", "fsw=2027 fsd=3027"),
    ("fd, fs1, fs2, fs3, rm", "fmadd.s=7043 fmsub.s=7047 fnmsub.s=704b fnmadd.s=704f"),
    ("fd, fs1, fs2, fs3, rm", "fmadd.d=2007043 fmsub.d=2007047 fnmsub.d=200704b fnmadd.d=200704f"),
    ("fd, fs1, fs2, rm", "fadd.s=7053 fsub.s=8007053 fmul.s=10007053 fdiv.s=18007053"),
    ("fd, fs1, fs2, rm", "fadd.d=2007053 fsub.d=a007053 fmul.d=12007053 fdiv.d=1a007053"),
    ("fd, fs1, rm", "fsqrt.s=58007053 fsqrt.d=5a007053 fcvt.s.d=40107053 fcvt.d.s=42000053"),
    ("fd, fs1, fs2", "fsgnj.s=20000053 fsgnjn.s=20001053 fsgnjx.s=20002053 fmin.s=28000053 fmax.s=28001053"),
    ("fd, fs1, fs2", "fsgnj.d=22000053 fsgnjn.d=22001053 fsgnjx.d=22002053 fmin.d=2a000053 fmax.d=2a001053"),
    ("rd, fs1, fs2", "fle.s=a0000053 flt.s=a0001053 feq.s=a0002053"),
    ("rd, fs1, fs2", "fle.d=a2000053 flt.d=a2001053 feq.d=a2002053"),
    ("rd, fs1, rm", "fcvt.w.s=c0007053 fcvt.wu.s=c0107053 fcvt.w.d=c2007053 fcvt.wu.d=c2107053"),
    ("fd, rs1, rm", "fcvt.s.w=d0007053 fcvt.s.wu=d0107053 fcvt.d.w=d2000053 fcvt.d.wu=d2100053"),
    ("rd, fs1", "fmv.x.w=e0000053 fclass.s=e0001053 fclass.d=e2001053"),
    ("fd, rs1", "fmv.w.x=f0000053"),
    # Zba and Zbb
    ("rd, rs1, rs2", "sh1add=20002033 sh2add=20004033 sh3add=20006033"),
    ("rd, rs1, rs2", "andn=40007033 orn=40006033 xnor=40004033 rol=60001033 ror=60005033"),
    ("rd, rs1, rs2", "min=a004033 minu=a005033 max=a006033 maxu=a007033"),
    ("rd, rs1", "clz=60001013 ctz=60101013 cpop=60201013 sext.b=60401013 sext.h=60501013 orc.b=28705013"),
)
_ONLY = {
    Target.RV32: (
        ("rd, rs1, shift5", "slli=1013 srli=5013 srai=40005013 rori=60005013"),
        ("rd, rs1", "zext.h=8004033 rev8=69805013"),
    ),
    Target.RV64: (
        ("rd, rs1, shift6", "slli=1013 srli=5013 srai=40005013 rori=60005013 slli.uw=800101b"),
        ("rd, rs1, shift5", "slliw=101b srliw=501b sraiw=4000501b roriw=6000501b"),
        ("rd, load(rs1)", "ld=3003 lwu=6003"),
        ("rs2, store(rs1)", "sd=3023"),
        ("rd, rs1, i", "addiw=1b"),
        ("rd, rs1, rs2", "addw=3b subw=4000003b sllw=103b srlw=503b sraw=4000503b"),
        ("rd, rs1, rs2", "mulw=200003b divw=200403b divuw=200503b remw=200603b remuw=200703b"),
        ("rd, fs1, rm", "fcvt.l.s=c0207053 fcvt.lu.s=c0307053 fcvt.l.d=c2207053 fcvt.lu.d=c2307053"),
        ("fd, rs1, rm", "fcvt.s.l=d0207053 fcvt.s.lu=d0307053 fcvt.d.l=d2207053 fcvt.d.lu=d2307053"),
        ("rd, fs1", "fmv.x.d=e2000053"),
        ("fd, rs1", "fmv.d.x=f2000053"),
        ("rd, rs1, rs2", "add.uw=800003b sh1add.uw=2000203b sh2add.uw=2000403b sh3add.uw=2000603b"),
        ("rd, rs1, rs2", "rolw=6000103b rorw=6000503b"),
        ("rd, rs1", "clzw=6000101b ctzw=6010101b cpopw=6020101b zext.h=800403b rev8=6b805013"),
    ),
}

# The top five bits of each atomic instruction. Its suffixes choose the width and the ordering.
_ATOMICS = {"amoadd": 0, "amoswap": 1, "lr": 2, "sc": 3, "amoxor": 4, "amoor": 8, "amoand": 12}
_ATOMICS |= {"amomin": 16, "amomax": 20, "amominu": 24, "amomaxu": 28}
_ORDERINGS = ("", ".rl", ".aq", ".aqrl")

_COMPRESSED = (
    (None, "c.addi4spn", 0x0000, "x_low, sp, c_slot", "addi 0 1 2"),
    (None, "c.fld", 0x2000, "f_low, c_double(x_high)", "fld 0 1 2"),
    (None, "c.lw", 0x4000, "x_low, c_word(x_high)", "lw 0 1 2"),
    (32, "c.flw", 0x6000, "f_low, c_word(x_high)", "flw 0 1 2"),
    (64, "c.ld", 0x6000, "x_low, c_double(x_high)", "ld 0 1 2"),
    (None, "c.fsd", 0xA000, "f_low, c_double(x_high)", "fsd 0 1 2"),
    (None, "c.sw", 0xC000, "x_low, c_word(x_high)", "sw 0 1 2"),
    (32, "c.fsw", 0xE000, "f_low, c_word(x_high)", "fsw 0 1 2"),
    (64, "c.sd", 0xE000, "x_low, c_double(x_high)", "sd 0 1 2"),
    (None, "c.nop", 0x0001, "", "addi zero zero zero"),
    (None, "c.addi", 0x0001, "rd, c_i", "addi 0 0 1"),
    (32, "c.jal", 0x2001, "c_jump", "jal ra 0"),
    (64, "c.addiw", 0x2001, "rd_not_0, c_i", "addiw 0 0 1"),
    (None, "c.li", 0x4001, "rd, c_i", "addi 0 zero 1"),
    (None, "c.addi16sp", 0x6101, "sp, c_frame", "addi 0 0 1"),
    (None, "c.lui", 0x6001, "rd_not_sp, c_upper", "lui 0 1"),
    (32, "c.srli", 0x8001, "x_high, c_shift5", "srli 0 0 1"),
    (64, "c.srli", 0x8001, "x_high, c_shift6", "srli 0 0 1"),
    (32, "c.srai", 0x8401, "x_high, c_shift5", "srai 0 0 1"),
    (64, "c.srai", 0x8401, "x_high, c_shift6", "srai 0 0 1"),
    (None, "c.andi", 0x8801, "x_high, c_i", "andi 0 0 1"),
    (None, "c.sub", 0x8C01, "x_high, x_low", "sub 0 0 1"),
    (None, "c.xor", 0x8C21, "x_high, x_low", "xor 0 0 1"),
    (None, "c.or", 0x8C41, "x_high, x_low", "or 0 0 1"),
    (None, "c.and", 0x8C61, "x_high, x_low", "and 0 0 1"),
    (64, "c.subw", 0x9C01, "x_high, x_low", "subw 0 0 1"),
    (64, "c.addw", 0x9C21, "x_high, x_low", "addw 0 0 1"),
    (None, "c.j", 0xA001, "c_jump", "jal zero 0"),
    (None, "c.beqz", 0xC001, "x_high, c_branch", "beq 0 zero 1"),
    (None, "c.bnez", 0xE001, "x_high, c_branch", "bne 0 zero 1"),
    (32, "c.slli", 0x0002, "rd, c_shift5", "slli 0 0 1"),
    (64, "c.slli", 0x0002, "rd, c_shift6", "slli 0 0 1"),
    (None, "c.fldsp", 0x2002, "fd, c_ldsp(sp)", "fld 0 1 2"),
    (None, "c.lwsp", 0x4002, "rd_not_0, c_lwsp(sp)", "lw 0 1 2"),
    (32, "c.flwsp", 0x6002, "fd, c_lwsp(sp)", "flw 0 1 2"),
    (64, "c.ldsp", 0x6002, "rd_not_0, c_ldsp(sp)", "ld 0 1 2"),
    (None, "c.jr", 0x8002, "c_rs1", "jalr zero zero 0"),
    (None, "c.mv", 0x8002, "rd, rs2_not_0", "add 0 zero 1"),
    (None, "c.ebreak", 0x9002, "", "ebreak"),
    (None, "c.jalr", 0x9002, "c_rs1", "jalr ra zero 0"),
    (None, "c.add", 0x9002, "rd, rs2_not_0", "add 0 0 1"),
    (None, "c.fsdsp", 0xA002, "c_fs2, c_sdsp(sp)", "fsd 0 1 2"),
    (None, "c.swsp", 0xC002, "c_rs2, c_swsp(sp)", "sw 0 1 2"),
    (32, "c.fswsp", 0xE002, "c_fs2, c_swsp(sp)", "fsw 0 1 2"),
    (64, "c.sdsp", 0xE002, "c_rs2, c_sdsp(sp)", "sd 0 1 2"),
)


@cache
def encodings(target: Target) -> dict[str, Encoding]:
    """By mnemonic."""
    return {
        mnemonic: Encoding(mnemonic, bits, _fields(operands), "(" in operands, meaning)
        for mnemonic, bits, operands, meaning in _rows(target)
    }


def _rows(target: Target) -> Iterator[tuple[str, int, str, str]]:
    for operands, instructions in (*_BOTH, *_ONLY[target]):
        for instruction in instructions.split():
            mnemonic, bits = instruction.split("=")
            yield mnemonic, int(bits, 16), operands, ""
    widths = {"w": 0x202F, "d": 0x302F} if target is Target.RV64 else {"w": 0x202F}
    for name, code in _ATOMICS.items():
        operands = "rd, none(rs1)" if name == "lr" else "rd, rs2, none(rs1)"
        for width, opcode in widths.items():
            for order, suffix in enumerate(_ORDERINGS):
                yield f"{name}.{width}{suffix}", code << 27 | order << 25 | opcode, operands, ""
    yield from (row[1:] for row in _COMPRESSED if row[0] in (None, target.bits))


@cache
def _fields(operands: str) -> tuple[Field, ...]:
    return tuple(FIELDS[name.strip(",)")] for name in operands.replace("(", " ").split())
