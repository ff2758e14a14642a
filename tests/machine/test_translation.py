"""Zba, Zbb and profiles, which all run on a translation of the code."""

import random

import pytest

from support.libraries import needs_unicorn
from sysy_compiler.machine import launch
from sysy_compiler.machine.emulator.bit_manipulation import expansions
from sysy_compiler.target.encodings import encodings
from sysy_compiler.target.immediates import signed
from sysy_compiler.target.machines import Target

pytestmark = needs_unicorn


def run(text, target=Target.RV64, profile=False):
    outcome = launch.run(text.replace(";", "\n"), b"", True, 120, profile, target)
    assert outcome.rejection is None, str(outcome.rejection.message)
    return outcome


def meaning(mnemonic, a, b, bits):
    """What the specification says, for unsigned operands."""
    if mnemonic in ("clzw", "ctzw", "cpopw", "rolw", "rorw", "roriw"):
        return signed(meaning(mnemonic[:-1], a % 2**32, b, 32), 32)
    if mnemonic.endswith(".uw"):
        return meaning(mnemonic.removesuffix(".uw"), a % 2**32, b, bits)
    digits, turn, octets = f"{a:0{bits}b}", b % bits, a.to_bytes(bits // 8)
    right = int(digits[bits - turn :] + digits[: bits - turn], 2)
    return {
        **{f"sh{n}add": (a << n) + b for n in (1, 2, 3)},
        **{"add": a + b, "slli": a << turn, "andn": a & ~b, "orn": a | ~b, "xnor": ~(a ^ b)},
        **{"min": min(signed(a, bits), signed(b, bits)), "max": max(signed(a, bits), signed(b, bits))},
        **{"minu": min(a, b), "maxu": max(a, b), "ror": right, "rori": right},
        **{"sext.b": signed(a, 8), "sext.h": signed(a, 16), "zext.h": a % 2**16},
        "rol": int(digits[turn:] + digits[:turn], 2),
        "clz": bits - len(digits.lstrip("0")),
        "ctz": bits - len(digits.rstrip("0")),
        "cpop": digits.count("1"),
        "rev8": int.from_bytes(octets, "little"),
        "orc.b": int.from_bytes(bytes(255 * bool(each) for each in octets)),
    }[mnemonic]


@pytest.mark.parametrize("target", Target)
@pytest.mark.parametrize("registers", [("a1", "a2", "a3"), ("gp", "tp", "t0")])
def test_each_bit_instruction_does_what_the_specification_says(target, registers):
    chance, bits = random.Random(1), target.bits
    edges = [0, 1, 2**31, 2**bits - 1, 2 ** (bits - 1), 0x00FF0100]
    lines, expected = ["main:; mv s0, ra"], []
    for mnemonic in expansions(target):
        operands = [field.name for field in encodings(target)[mnemonic].fields]
        for a in [*edges, *(chance.getrandbits(bits) for _ in range(3))]:
            b = (
                chance.randrange(32)
                if "shift" in operands
                else chance.choice([*edges, chance.getrandbits(bits)])
            )
            (first, second, _), result = registers, chance.choice(registers)
            last = f", {b}" if "shift" in operands else f", {second}" if "rs2" in operands else ""
            lines.append(
                f"li {first}, {signed(a, bits)}; li {second}, {signed(b, bits)}; li t1, 7; li t2, 9;"
                f"{mnemonic} {result}, {first}{last}; mv a1, {result};"
                "add a2, t1, t2; la a0, format; call putf"
            )
            expected.append((mnemonic, f"{meaning(mnemonic, a, b, bits) % 2**bits:x} 16"))
    outcome = run(";".join([*lines, 'jr s0; .section .rodata; format:; .string "%lx %d\\n"']), target)
    printed = outcome.stdout.decode().splitlines()
    assert [(name, row) for (name, _), row in zip(expected, printed, strict=True)] == expected


@pytest.mark.parametrize("target", Target)
def test_a_profile_needs_no_free_register(target):
    numbers = [n for n in range(3, 32) if n != 10]
    setting = ";".join(f"li x{n}, {n}" for n in numbers)
    adding = ";".join(f"block{n}: add a0, a0, x{n}" for n in numbers)
    outcome = run(f"main:;{setting};li a0, 0;{adding};ret", target, profile=True)
    assert outcome.code == sum(numbers) % 256
    assert outcome.counts == dict.fromkeys(range(1, 2 * len(numbers) + 3), 1)


@pytest.mark.parametrize("target", Target)
def test_a_profile_follows_tables_and_compressed_code(target):
    text = """main: c.li a0, 3; c.li a1, 0
        again: lui a2, %hi(table); lw a2, %lo(table)(a2); c.jr a2
        table: .word step
        step: c.addi a1, 5; c.addi a0, -1; .p2align 4; c.bnez a0, again
        c.mv a0, a1; ret"""
    outcome = run(text, target, profile=True)
    assert outcome.code == 15
    assert outcome.counts == {0: 1, 1: 1, 2: 3, 3: 3, 4: 3, 6: 3, 7: 3, 9: 3, 10: 1, 11: 1}


def test_jumps_and_calls_that_the_translation_puts_out_of_reach():
    # Each `rev8` grows to 34 instructions.
    text = "main:; mv s0, ra; jal f; j end; .rept 8000; rev8 a1, a1; .endr; f:; li a0, 6; ret; end:; jr s0"
    assert run(text).code == 6


def test_a_fault_in_a_translation_is_told_in_the_original_lines():
    text = "main:; addi sp, sp, -16; sd ra, 8(sp); call f; ret; f:; li a0, 4; sh2add a0, a0, a0; lw a0, 8(a0)"
    fault = run(text).fault
    assert (fault.line, fault.callers, fault.functions, fault.is_cut) == (8, (3,), ("f", "main"), False)
    assert fault.operand == (10, 20, 8)
