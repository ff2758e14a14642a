"""Our bytes are those of GNU as and ld."""

import random
from itertools import product

import pytest

from support.gnu_assembler import TOOLS, difference
from support.running import both_levels, require
from support.toolchain import ROOT
from sysy_compiler.driver.incremental.build import compile_text
from sysy_compiler.machine.assembler.pseudo import TEMPLATES
from sysy_compiler.target.encodings import encodings
from sysy_compiler.target.fields import Kind
from sysy_compiler.target.instructions import Form, Op
from sysy_compiler.target.machines import Target
from sysy_compiler.target.registers import NAMES

ONLY_UOPS = {Op.FLI, Op.FRAME, Op.ARGUMENT, Op.FARGUMENT}
REGISTERS = {"x": NAMES[:32], "f": NAMES[32:], "-": [None] * 32}
TWELVE_BITS = [-2048, -2047, -33, -32, -1, 0, *(1 << bit for bit in range(11)), 31, 2047]
IMMEDIATES = {
    **dict.fromkeys([Op.SLLI, Op.SRLI, Op.SRAI], (0, 1, 31, 32, 63)),
    **dict.fromkeys([Op.SLLIW, Op.SRLIW, Op.SRAIW], (0, 1, 16, 31)),
    Op.LUI: (0, 1, 0x7FFFF, 0x80000, 0xFFFFF),
    Op.LI: (*TWELVE_BITS, 2048, -2049, 4096, 0x12345800, 2**31 - 2049, 2**31 - 2048, 2**31 - 1, -(2**31)),
}
FAR = [-(2**31), -2052, -2048, -4, 0, 2044, 2048, 4096, 2**31 - 2052]


def assert_same(folder, text, target=Target.RV64):
    require(*TOOLS)
    assert difference(text, target, folder) is None


def register_choices(op):
    """Each mix of the first and last registers, then every register in every place."""
    numbers = [*product((0, 31), repeat=3), *((n, (n + 11) % 32, (n + 22) % 32) for n in range(32))]
    return [
        {field: REGISTERS[file][n] for field, file, n in zip("dab", op.files, chosen, strict=True)}
        for chosen in numbers
    ]


def reach(bits):
    return [-(1 << bits), -4, -2, 0, *(1 << bit for bit in range(1, bits)), (1 << bits) - 2]


def uses_of(op):
    template = op.form.template
    immediates = IMMEDIATES.get(op, TWELVE_BITS) if "{i}" in template else [None]
    distances = {Form.BRANCH: reach(12), Form.JUMP: reach(20), Form.CALL: FAR, Form.SYMBOL: FAR}
    # Repeats are dropped. `@` stands for the instruction's own address.
    return dict.fromkeys(
        f"{op.mnemonic} {template.format(**registers, i=i, label=f'@{to:+}', symbol=f'@{to:+}')}"
        for registers in register_choices(op)
        for i in immediates
        for to in distances.get(op.form, [0])
        # GNU as gives a large `li zero`, which does nothing, a needless second instruction.
        if op is not Op.LI or registers["d"] != "zero"
    )


def test_every_instruction_at_the_edges_of_its_operands(tmp_path):
    uses = [use for op in Op if op not in ONLY_UOPS for use in uses_of(op)]
    uses += ["ecall", *(f"jump @{to:+}, {scratch}" for to in FAR for scratch in ("ra", "t6"))]
    assert_same(tmp_path, "\n".join(f".L{n}: {use.replace('@', f'.L{n}')}" for n, use in enumerate(uses)))


def spellings(field, mnemonic):
    """The ends of the field's range, and each of its bits alone."""
    if field.kind is Kind.ROUNDING:
        # GNU as 2.40 takes no mode for the conversions that are exact.
        exact = mnemonic in ("fcvt.d.s", "fcvt.d.w", "fcvt.d.wu")
        return [""] if exact else ["", "rne", "rtz", "rdn", "rup", "rmm", "dyn"]
    if field.kind is Kind.FENCE:
        return ["i", "o", "r", "w", "iorw"]
    edges = [field.values[0], field.values[-1], *(field.first + (1 << bit) for bit in range(21))]
    values = [value for value in edges if field.holds(value)]
    if field.kind is Kind.REGISTER:
        return [NAMES[value] for value in values]
    if field.kind is Kind.DISTANCE:
        return [f".{value:+}" for value in values]
    return [str(value & 0xFFFFF if mnemonic == "c.lui" else value) for value in values]


@pytest.mark.parametrize("target", Target)
@pytest.mark.parametrize("size", [2, 4])
def test_every_row_of_the_table_of_encodings(tmp_path, target, size):
    lines = [".option rvc"] if size == 2 else []
    for encoding in (each for each in encodings(target).values() if each.size == size):
        choices = [spellings(field, encoding.mnemonic) for field in encoding.fields]
        for turn in range(max(map(len, choices), default=1)):
            operands = [each[(turn + n) % len(each)] for n, each in enumerate(choices)]
            if encoding.has_address:
                operands[-2:] = ["{}({})".format(*operands[-2:])]
            lines.append(f"{encoding.mnemonic} {', '.join(filter(None, operands))}")
    assert_same(tmp_path, "\n".join([*lines, ".p2align 2"]), target)


PSEUDO = """
    start: nop; unimp; ret; fence; scall; sbreak; j start; jal start; call start; call start@plt; tail start
    call a0, start; jump start, t2; jr t0; jr t0, 8; jr -8(t0); jalr t0; jalr t0, 4; jalr 4(t0); jalr a0, t0
    jalr a0, t0, 12; jalr a0, (t0); la a0, start+4; lla x5, start; la a0, 5000; ADD fp, x8, s0; lw a0, (a1)
    lbu a0, start; lw a0, start+8; sw a0, start, t0; flw f1, start, t0; fsd f31, start, t0
    add a0, a1, 5; and a0, a1, -5; or a0, a1, 5; xor a0, a1, 5; sll a0, a1, 5; srl a0, a1, 5; sra a0, a1, 5
    slt a0, a1, 5; sltu a0, a1, 5; ror a0, a1, 5; add a0, a0, %lo(start); sgt a0, a1, a2; sgtu a0, a1, a2
    mv a0, a1; move a0, a1; not a0, a1; neg a0, a1; zext.b a0, a1; seqz a0, a1; snez a0, a1; sltz a0, a1
    sgtz a0, a1; beqz a0, 1f; bnez a0, 1f; blez a0, 1f; 1: bgez a0, 1b; bltz a0, 1f; bgtz a0, 1b
    bgt a0, a1, 1f; ble a0, a1, 1f; 1: bgtu a0, a1, 1b; bleu a0, a1, 1b; fmv.x.s a0, f1; fmv.s.x f1, a0
    fmv.s f1, f2; fneg.s f1, f2; fabs.s f1, f2; fmv.d f1, f2; fneg.d f1, f2; fabs.d f1, f2
    fgt.s a0, f1, f2; fge.s a0, f1, f2; fgt.d a0, f1, f2; fge.d a0, f1, f2
    csrr a0, fcsr; csrw frm, a0; csrw frm, 1; csrs fflags, a0; csrc 1, a0
    csrwi frm, 1; csrsi 1, 2; csrci 1, 2
    rdcycle a0; rdtime a0; rdinstret a0; frcsr a0; fscsr a0; fscsr a0, a1; frrm a0; fsrm a0; fsrm a0, a1
    fsrmi 1; fsrmi a0, 1; frflags a0; fsflags a0; fsflags a0, a1; fsflagsi 1; fsflagsi a0, 1
    lui a0, %hi(start+2048); sw a1, %lo(start+2048)(a0); lw a1, %lo(start)+4(a0); lui a0, %hi(0x12345fff)
    addi a0, a0, %lo(0x12345fff); sw a1, %pcrel_lo(2f)(a0); 2: auipc a0, %pcrel_hi(start)
"""
ONLY_IN = {
    Target.RV64: "negw a0, a1; sext.w a0, a1; zext.w a0, a1; addw a0, a1, 1; sllw a0, a1, 1; ld a0, start",
    Target.RV32: "rdcycleh a0; rdtimeh a0; rdinstreth a0; addi a0, a0, 0xffffffff; li a0, 0xfffff800",
}


@pytest.mark.parametrize("target", Target)
def test_pseudo_instructions(tmp_path, target):
    assert {name for name, _ in TEMPLATES} - {
        *f"{PSEUDO} {ONLY_IN}".replace(";", " ").replace("'", " ").split()
    } == {"lga"}
    assert_same(tmp_path, PSEUDO + ONLY_IN[target], target)


@pytest.mark.parametrize("target", Target)
def test_constants_are_built_in_the_same_steps(tmp_path, target):
    chance, bits = random.Random(0), target.bits
    values = [(1 << bit) + step for bit in range(bits) for step in (-2049, -2048, -1, 0, 2047, 2048)]
    values += [chance.getrandbits(bits) >> chance.randrange(bits) for _ in range(200)]
    lines = [f"li a0, {value % (1 << bits)}\nli a1, {-value % (1 << bits)}" for value in values]
    assert_same(tmp_path, "\n".join(lines), target)


def test_far_branches(tmp_path):
    # The first branch is out of reach only because the second one grows.
    text = """
        beq a0, a1, 1f; bltu a0, a1, 2f; .rept 1021; nop; .endr; 1: nop; nop; nop; 2: bnez a0, other
        3: .rept 1024; nop; .endr; bge a0, a1, 3b; bge a0, a1, 3b
        .section .text.other, "ax"; other: ret
    """
    assert_same(tmp_path, text)


def test_expressions_strings_and_macros(tmp_path):
    assert_same(
        tmp_path,
        r"""
        .equ SIZE, 4 * 3  /* a comment
        of two lines */ ; count = SIZE + 1
        .macro push register, offset=0
        .if \offset > 8
        sd \register, \offset(sp)
        .elseif \offset
        .exitm
        .else
        skip\@: sd \register, (sp); j skip\@
        .endif
        nop
        .endm
        .macro sum from to
        .word \from
        .if \to - \from
        sum "(\from + 1)", \to
        .endif
        .endm
        .macro list size, values:vararg
        .\size\()byte \values
        .endm
        .section .rodata
        text: .ascii "a#b;c,\"d\\", "\n\t\0\101\x41"; length = . - text
        .string "é", "/*"
        .byte 'a', '#', ';', ',', '\n'
        .balign 8, 0xff
        table: .word case - table, case - ., later, . - table
        .data
        .dword 1 + 2 | 4, 1 << 2 + 1, -7 / 2, -7 % 2, -1 >> 60, 1 < 2, !0, !5, ~5, 1 && 2, 0 || 0, 010, 0b11
        .dword 2 == 1 + 1, 1 ^ 3 & 2, -(1 - 3) * 2
        .float 1.5, -0.1, 1e-45, 3; .double 0.1, -2e300
        .irp n, 0, 63, 64, 127, 128, 624485, -1, -64, -65; .uleb128 \n; .sleb128 \n; .endr
        .fill 2, 8, -1; .fill 3, 2, 0x1234; .space 3, 7; .skip 2; .p2align 4,,2; .byte 1
        sum 1, 4
        list 2, 1, 2, 3
        .rept 3; .word count; .set count, count * 2; .endr
        .irpc digit, 123; .byte \digit; .endr
        .ifdef SIZE; .byte 1; .endif; .ifndef SIZE; .byte 2; .endif
        .pushsection .bss; buffer: .zero SIZE; .popsection
        .weak absent; .dword absent, buffer
        .set later, 77
        .text
        case: li a0, length; addi sp, sp, -SIZE; lw a0, (SIZE + 4)(sp)
        push ra; push s0, 8; push offset=16, register=s1
        .irp r, a0, a1; mv \r, zero; .endr
        .end
        anything
        """,
    )


def test_directives(tmp_path):
    assert_same(
        tmp_path,
        """
        .data
        bytes: .byte -128, 255, 0x7f  # a comment, with a colon: and a comma
        .p2align 1
        .half -32768, 65535
        .zero 5
        .p2align 3
        .word -2147483648, 4294967295, 0
        .dword -9223372036854775808, 18446744073709551615, bytes+0, large-8, small+4, start
        .bss
        large: .zero 1000
        .section .sbss, "aw", @nobits
        small: .zero 4
        .section .sdata, "aw", @progbits
        .word 7
        .text
        .globl start
        start: lla a0, large+996
        ret
        .p2align 4
        lla a0, small
        lla a0, bytes
        """,
    )


BUSY = """
int count = 3, seen; float scale = 1.5; int table[500][4] = {{1, 2}, {}, {-3}}; float zeros[3000];
int a0(int n) { if (n < 2) return n; return a0(n - 1) + a0(n - 2) % 1000000007; }
int main() {
    int local[900] = {1, 2, 3}, i = 0;
    getfarray(zeros);
    starttime();
    while (i < count) {
        table[i][1] = local[getint()] / 7 + a0(i);
        scale = -scale * zeros[i] + i;
        seen = seen + scale;
        i = i + 1;
    }
    stoptime();
    count = getch();
    putf("%d # %f: \\n", seen, scale);
    putarray(8, table);
    return seen;
}
"""
PROGRAMS = {"busy": BUSY} | {path.stem: path.read_text() for path in sorted(ROOT.glob("examples/*.sy"))}


@both_levels
@pytest.mark.parametrize("name", PROGRAMS)
def test_a_compiled_program(tmp_path, name, options):
    assert_same(tmp_path, compile_text(PROGRAMS[name], options, jobs=0))
