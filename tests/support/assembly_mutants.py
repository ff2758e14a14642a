"""Damage assembly at random, and check that the assembler answers with an image or an error."""

import random
import re

from sysy_compiler.machine.assembler.errors import AssemblyError
from sysy_compiler.machine.assembler.layout import assemble
from sysy_compiler.target.encodings import encodings
from sysy_compiler.target.machines import Target

SAMPLE = r"""
    .equ SIZE, 4 * (3 + 1)
    .macro save register, offset=0, rest:vararg
    .if \offset > 8; sw \register, \offset(sp); .else; l\@: c.swsp \register, 0(sp); .exitm; .endif
    .endm
    .section .rodata.str, "aMS", @progbits, 1
    text: .string "a\n\101\x41"; length = . - text
    .balign 4, 0, 3
    table: .word main - table, 'a', .
    .data; .float 1.5; .double -2e3; .fill 2, 4, 7; .uleb128 300; .comm buffer, SIZE, 8; .weak none
    .text /* code */
    main: save ra, 12; li a0, length; lui a1, %hi(text); lw a1, %lo(text)(a1); sw a0, buffer, t0
    1: auipc a0, %got_pcrel_hi(table); lw a0, %pcrel_lo(1b)(a0); bnez a0, 2f; jalr a0, t0, 4
    .rept 2; amoadd.w a0, a1, (a2); .endr; .irp r, f0, f1; fadd.s \r, f2, f3, rtz; .endr
    .p2align 3; 2: csrw frm, 1; fence r, w; call putint@plt; c.j 2b; ret # done
"""
_SPELLINGS = r"""
    ( ) , : ; " ' \ = . - << / % /* # é ² ٣ "" 0 -1 08 0x 1e999 nan 1f 0b 4096 65536 a0 f0 sp 0x7fffffff
    9223372036854775808 %hi( %pcrel_lo( .text .bss .debug_x .section .zero .align .rept .endr .irpc .macro
    .endm .if .ifc .endif .set .end .previous .popsection .float .ascii li la jr call
"""
_WORDS = [*_SPELLINGS.split(), "\n", " ", "\t", "\r", "\0", "\u2028", "9" * 5000, "(" * 5000]
_TOKEN = re.compile(r"[\w.$]+|\s+|.")


def mutant(text, chance):
    tokens = _TOKEN.findall(text)
    for _ in range(chance.choice((1, 1, 2, 3, 8))):
        at = chance.randrange(len(tokens) + 1)
        mnemonic = chance.choice(list(encodings(Target.RV64)))
        new = chance.choice(
            ("", chance.choice(_WORDS), chance.choice(_WORDS), chance.choice(tokens), mnemonic)
        )
        tokens[at : at + chance.choice((0, 1, 1, 3))] = [new]
    return "".join(tokens)


def is_accepted(text, seed):
    """Anything but a well-formed `AssemblyError` is raised."""
    chance = random.Random(seed)
    damaged = mutant(text, chance)
    try:
        image = assemble(damaged, 0x200000, chance.choice(list(Target)), "putint: putch: getint: ret")
    except AssemblyError as error:
        assert 0 <= error.line <= damaged.count("\n") and str(error).isprintable()
        return False
    assert all(0 <= each.line <= damaged.count("\n") for each in image.instructions())
    return True
