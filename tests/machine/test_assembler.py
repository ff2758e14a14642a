import pickle
import struct

import pytest

from sysy_compiler.machine.assembler.layout import PAGE, AssemblyError, assemble

BASE = 0x10000


def test_each_word_knows_its_line():
    image = assemble(
        "# header\r\nmain:\r\n\tli\ta0,100000\r\n\r\n  call main # again\r\n  ret\r\n  ret", BASE
    )
    assert image.lines == [2, 2, 4, 4, 5, 6]
    assert (len(image.text), image.symbols) == (24, {"main": BASE})
    assert image.data_start == image.end == BASE + PAGE


def test_zeros_are_not_stored():
    size = 1 << 40
    image = assemble(
        f"ret\n.data\na: .word 1\n.zero {size}\n.word 2\n.zero 4\n.word 0\n.bss\nb: .zero 8", BASE
    )
    a = image.symbols["a"]
    assert image.data == [(a, struct.pack("<i", 1)), (a + 4 + size, struct.pack("<i", 2))]
    assert (a, image.symbols["b"], image.end) == (image.data_start, a + size + 16, a + size + 24)


def test_a_wide_constant_is_built_in_steps():
    steps = "li a0, 1\nslli a0, a0, 40\naddi a0, a0, -5"
    assert assemble(f"li a0, {2**40 - 5}", BASE).text == assemble(steps, BASE).text


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("frob a0", "no instruction `frob`"),
        ("fconst fa0, 1", "no instruction `fconst`"),
        ("add a0, a1", "takes the operands `d, a, b`"),
        ("add a0, a1, fa0", "`fa0` is not an integer register"),
        ("flw a0, 0(sp)", "`a0` is not a float register"),
        ("addi a0, a0, 2048", "2048 is outside -2048 to 2047"),
        ("sw a0, -2049(sp)", "-2049 is outside"),
        ("slliw a0, a0, 32", "32 is outside 0 to 31"),
        ("slli a0, a0, 64", "64 is outside 0 to 63"),
        ("lui a0, -1", "-1 is outside"),
        ("li a0, ten", "`ten` is not a number"),
        (f"li a0, {2**64}", "is outside"),
        ("call nowhere", "`nowhere` is not defined"),
        ("x: beq a0, a1, x+4096", "4096 is outside"),
        ("x: beq a0, a1, x-4098", "-4098 is outside"),
        ("x: j x+1048576", "1048576 is outside"),
        (f"x: lla a0, x+{2**31 - 2048}", "is outside"),
        ("x:\nx:", "`x` is defined twice"),
        (".frob", "no directive `.frob`"),
        (".word 1", "must be in a data section"),
        (".p2align 13", "13 is outside 0 to 12"),
        (".data\nret", "must be in `.text`"),
        (".data\n.byte 256", "256 does not fit in 8 bits"),
        (".data\n.zero -1", "negative"),
        (".data\n.dword nowhere+4", "`nowhere+4` is not defined"),
    ],
)
def test_an_error_names_its_line_and_cause(text, cause):
    with pytest.raises(AssemblyError) as caught:
        assemble(f"ret\n{text}\n.text\nret", BASE)
    error, line = pickle.loads(pickle.dumps(caught.value)), 1 + text.count("\n")
    assert error.line == line
    assert str(error).startswith(f"line {line + 1} ") and cause in str(error)
