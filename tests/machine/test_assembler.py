import pickle
import struct

import pytest

from support.assembly_mutants import SAMPLE, is_accepted
from sysy_compiler.machine.assembler.decoder import decode
from sysy_compiler.machine.assembler.errors import AssemblyError
from sysy_compiler.machine.assembler.image import PAGE
from sysy_compiler.machine.assembler.layout import assemble
from sysy_compiler.target.encodings import encodings
from sysy_compiler.target.machines import Target
from sysy_compiler.target.registers import NAMES

BASE = 0x10000


def error_of(text, target=Target.RV64, library=""):
    with pytest.raises(AssemblyError) as caught:
        assemble(text, BASE, target, library)
    return pickle.loads(pickle.dumps(caught.value))


def test_each_byte_of_code_knows_its_line():
    text = "\ufeff# header\r\nmain:\r\n\tli\ta0,100000\r\n\r\n  call main // again\r\n  c.nop; c.nop\r\n  ret"
    image = assemble(text, BASE, library="nop")
    lines = [image.line_at(BASE + offset) for offset in range(-4, 28, 4)]
    assert lines == [None, 2, 2, 4, 4, 5, 6, None]
    assert (len(image.text), image.symbols) == (28, {"main": BASE})
    assert image.data_start == image.end == BASE + PAGE


def test_a_macro_belongs_to_the_line_that_calls_it():
    image = assemble(".macro twice\nnop\nnop\n.endm\ntwice\n.rept 2\nnop\n.endr", BASE)
    assert [each.line for each in image.instructions()] == [4, 4, 6, 6]


def test_the_list_of_instructions_has_real_ones_and_no_data():
    text = "x: c.sdsp ra, 8(sp); .word 0x13; fmadd.s fa0, fa1, fa2, fa3; bnez a0, x; c.lui a0, 0xfffff; ret"
    listed = [
        (
            each.size,
            each.mnemonic,
            [NAMES[n] for n in each.writes],
            [NAMES[n] for n in each.reads],
            each.immediate,
        )
        for each in assemble(text, BASE, library="nop").instructions()
    ]
    assert listed == [
        (2, "sd", [], ["sp", "ra"], 8),
        (4, "fmadd.s", ["fa0"], ["fa1", "fa2", "fa3"], 0),
        (4, "bne", [], ["a0"], -10),
        (2, "lui", ["a0"], [], 0xFFFFF),
        (4, "jalr", [], ["ra"], 0),
    ]


@pytest.mark.parametrize("target", Target)
def test_the_decoder_tells_all_encodings_apart(target):
    for encoding in encodings(target).values():
        word = encoding.bits
        for field in encoding.fields:
            word = word & ~field.mask | field.insert(field.values[-1])
        assert decode(word, target).mnemonic == (encoding.meaning or encoding.mnemonic).split()[0]
    assert decode(0, target) is None


def test_zeros_are_not_stored():
    size = 1 << 34
    image = assemble(
        f"ret\n.data\na: .word 1\n.zero {size}\n.word 2\n.zero 4\n.word 0\n.bss\nb: .zero 8", BASE
    )
    a = image.symbols["a"]
    assert image.data == [(a, struct.pack("<i", 1)), (a + 4 + size, struct.pack("<i", 2))]
    assert (a, image.symbols["b"], image.end) == (image.data_start, a + size + 16, a + size + 24)


def test_constants_have_pages_of_their_own():
    image = assemble('.data; v: .word 1; .section .srodata.cst4, "aM", @progbits, 4; c: .word 2', BASE)
    assert image.read_only == range(image.symbols["c"], image.symbols["v"]) == range(BASE, BASE + PAGE)


def test_each_text_sees_its_own_names_first():
    library = "j main; putint: j .L1; .L1: j memset; memset: ret"
    image = assemble("main: j memset; .L1: j putint; memset: j .L1", BASE, library=library)
    jumps = [image.instruction_at(BASE + 4 * n) for n in range(6)]
    assert [(each.address + each.immediate - BASE) // 4 for each in jumps] == [2, 4, 1, 0, 5, 6]
    assert (image.symbols["memset"], image.library_symbols["memset"]) == (BASE + 8, BASE + 24)
    assert "`.L1` is not defined" in str(error_of("main: j .L1", library=library))
    assert str(error_of("ret", library=library)) == "line 1 of the assembly: `main` is not defined"


@pytest.mark.parametrize("target", Target)
def test_the_global_offset_table_holds_the_address(target):
    image = assemble("1: auipc a0, %got_pcrel_hi(x); lw a0, %pcrel_lo(1b)(a0); .data; x:", BASE, target)
    upper, lower = image.instructions()
    entry = BASE + (upper.immediate << 12) + lower.immediate
    assert image.data == [(entry, image.symbols["x"].to_bytes(target.bytes, "little"))]


def test_a_label_may_be_named_as_a_register_or_in_any_script():
    image = assemble('f1: call f1; la a0, a0; lui a0, %hi(a0); j "a-b"; a0: "a-b": 数组 : j 数组', BASE)
    assert image.symbols == {"f1": BASE, **dict.fromkeys(("a0", "a-b", "数组"), BASE + 24)}


def test_a_float_is_rounded_once():
    # As a double, this is exactly halfway between 1 and the next float.
    (stretch,) = assemble(".data; .float 1.00000005960464477539062500000001", BASE).data
    assert stretch[1] == struct.pack("<I", 0x3F800001)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("frob a0", "no instruction `frob`"),
        ("fconst fa0, 1", "no instruction `fconst`"),
        ("fr\x1bob", "no instruction `fr?ob`"),
        ("add a0, a1", "takes the operands `rd, rs1, rs2`"),
        ("add a0, a1,", "an operand is missing"),
        ("lw a0, 4", "takes the operands `rd, offset(rs1)`"),
        ("mv a0", "`mv` takes 2 operands"),
        ("add a0, a1, fa0", "`fa0` is not an integer register"),
        ("add a0, a1, t7", "`t7` is not an integer register"),
        ("flw a0, 0(sp)", "`a0` is not a float register"),
        ("addi a0, a0, a1", "`a1` is a register"),
        ("addi a0, a0, 4096", "4096 does not fit `addi`'s 12 bits"),
        ("sw a0, -2049(sp)", "-2049 does not fit `sw`'s 12 bits (-2048 to 2047)"),
        ("slliw a0, a0, 32", "(0 to 31)"),
        ("slli a0, a0, 64", "(0 to 63)"),
        ("lui a0, -1", "-1 does not fit"),
        ("c.lw a0, 2(a1)", "2 is not a multiple of 4"),
        ("c.lw t0, 4(a1)", "`c.lw` cannot use `t0`"),
        ("c.addi16sp sp, 0", "cannot take 0"),
        ("c.jal .", "exists only in RV32"),
        ("fadd.s f0, f0, f0, up", "not a rounding mode"),
        ("li a0, ten", "`li` takes a number"),
        ("li a0, 1.5", "`1.5` is not an integer"),
        ("li a0, 09", "`09` is not an integer"),
        ("li a0, 1/0", "divides by zero"),
        ("li a0, (1", "not a valid expression"),
        (f"li a0, {2**64}", "does not fit in 64 bits"),
        pytest.param("li a0, " + "(" * 5000 + "1", "expression", id="brackets"),
        ("addi a0, a0, %hi(x)", "`%hi` cannot be used here"),
        ("x: addi a0, a0, %pcrel_lo(x)", "takes the label of an `auipc`"),
        ("x: lw a0, x(zero)", "load it with `la`"),
        ("call nowhere", "`nowhere` is not defined"),
        ("j 1f", "no label `1:` comes after"),
        ("j 1b", "no label `1:` comes before"),
        ("j ra", "`ra` is a register, and a label is needed"),
        (".section .init_array", "only `main` is run"),
        ("j 8", "a label is needed"),
        ("x: j x+1048576", "1048576 bytes away, and `j` reaches only 1048574"),
        (f"x: lla a0, x+{2**31 - 2048}", "beyond the 2 GB"),
        ("x:\nx:", "`x` is defined twice"),
        (".set a, b; .set b, a + 1; j a", "defined in terms of itself"),
        (".frob", "`.frob` is not supported"),
        (".comm x", "`.comm NAME, SIZE"),
        (".align 32", "32 is outside 0 to 16"),
        (".balign 3", "not a power of two"),
        (".data\nret", "must be in `.text`"),
        (".data\n.byte 256", "256 does not fit in 8 bits"),
        (".data\n.zero -1", "negative"),
        (".data\n.dword nowhere+4", "`nowhere` is not defined"),
        (".bss\n.word 1", "holds only zeros"),
        ('.string "open', "not a string"),
        (".float one", "not a decimal number"),
        ("/* open", "has no `*/`"),
        (".rept 2", "has no `.endr`"),
        (".endif", "has no `.if`"),
        (f".data\n.zero {1 << 50}", "more than 32 GB"),
        (f".data\n.zero {1 << 34}; .zero {1 << 35}", "more than 32 GB"),
        (f".zero {1 << 30}", "more than 64 MB"),
        (f".rept {1 << 60}; nop; .endr", "more than 1048576 statements"),
        (".macro m; m; .endm\nm", "nested more than 256 deep"),
        (".macro m x; m \\x\\x; .endm\nm a", "16 MB of text"),
    ],
)
def test_an_error_names_its_line_and_cause(text, cause):
    error, line = error_of(f"ret\n{text}\n.text\nret"), 1 + text.count("\n")
    assert (error.line, error.hint) == (line, None)
    assert str(error).startswith(f"line {line + 1} ") and cause in str(error)


@pytest.mark.parametrize(
    ("text", "target", "hint"),
    [
        ("main:\n  sd ra, 8(sp)", Target.RV32, "`--target rv64`"),
        ('.attribute arch, "rv32i2p1_m2p0"', Target.RV64, "`--target rv32`"),
        ("main:\n  pushq %rbp", Target.RV64, "x86"),
        ("main:\n  mov eax, 0", Target.RV64, "x86"),
        ("main:\n  push {r4, lr}", Target.RV64, "ARM"),
        ("main:\n  stp x29, x30, [sp, -16]!", Target.RV64, "ARM"),
        ("main:\n  addiu $sp, $sp, -8", Target.RV32, "MIPS"),
        ("define i32 @main() {\n  ret i32 0\n}", Target.RV64, "LLVM IR"),
    ],
)
def test_text_for_another_target_gets_a_hint(text, target, hint):
    assert hint in str(error_of(text, target).hint)


def test_damaged_text_gets_an_image_or_an_error():
    assert {is_accepted(SAMPLE, seed) for seed in range(200)} == {True, False}
