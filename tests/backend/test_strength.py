"""Strength reduction takes word arithmetic for whole-register arithmetic only where the two agree."""

import re

import pytest

from support.libraries import needs_llvm
from support.llvm_programs import assemble, define
from support.running import run_assembly
from sysy_compiler.driver.incremental.build import compile_text
from sysy_compiler.driver.options import Options

DATA = f"@data = private constant [8 x i32] [{', '.join(f'i32 {n}' for n in range(8))}]\n"


@pytest.mark.parametrize(
    ("step", "subscript"),
    [
        (1, ["%low = trunc nsw i64 %wide to i32", "%index = add nsw i32 %low, %low"]),
        (2**32 + 1, ["%low = trunc i64 %wide to i32", "%index = add nsw i32 %low, %low"]),
        (1, ["%low = trunc nsw i64 %wide to i32", "%index = mul i32 %low, -2147483646"]),
    ],
)
def test_a_subscript_made_from_a_wide_counter(step, subscript):
    main = define(
        "i32 @fn.main()",
        "br label %loop",
        "loop:",
        "%wide = phi i64 [ 0, %entry ], [ %next, %loop ]",
        "%sum = phi i32 [ 0, %entry ], [ %more, %loop ]",
        *subscript,
        "%at = getelementptr i32, ptr @data, i32 %index",
        "%element = load i32, ptr %at, align 4",
        "%more = add i32 %sum, %element",
        f"%next = add i64 %wide, {2 * step}",
        f"%again = icmp ne i64 %next, {4 * step}",
        "br i1 %again, label %loop, label %end",
        "end:",
        "ret i32 %more",
    )
    assert run_assembly(assemble([DATA + main])).code == 4


def opcodes_of_loops(assembly):
    """Those of each block that branches to its own label."""
    parts = re.split(r"^(\.L\S+):", assembly, flags=re.MULTILINE)
    blocks = zip(parts[1::2], parts[2::2], strict=True)
    return [re.findall(r"^ +(\w+)", code, re.MULTILINE) for label, code in blocks if label in code.split()]


@needs_llvm
def test_a_walk_down_a_column_needs_no_multiplication_in_the_loop():
    source = """int a[1000];
    int main() { int n = getarray(a), i = 0, s = 0;
        while (i < n) { s = s + a[i * n]; i = i + 1; } return s; }"""
    for disabled in [], ["strength"]:
        loops = opcodes_of_loops(compile_text(source, Options(disabled=frozenset(disabled)), jobs=0))
        assert loops and all("lw" in loop for loop in loops)
        assert any(opcode.startswith("mul") for loop in loops for opcode in loop) == bool(disabled)


def loop_over_data(*body, step=1, trips=4, result="%more"):
    """`%i` counts from 0, and `%more` is the sum that the loop's last block, `latch`, passes on."""
    main = define(
        "i32 @fn.main()",
        "%zero = load i32, ptr @data, align 4",
        "br label %loop",
        "loop:",
        "%i = phi i32 [ 0, %entry ], [ %next, %latch ]",
        "%sum = phi i32 [ 0, %entry ], [ %more, %latch ]",
        *body,
        f"%next = add nsw i32 %i, {step}",
        f"%again = icmp slt i32 %next, {step * trips}",
        "br i1 %again, label %loop, label %end",
        "end:",
        f"ret i32 {result}",
    )
    return assemble([DATA + main])


LOAD = ("%at = getelementptr i32, ptr @data, i32 %index", "%element = load i32, ptr %at, align 4")
ALWAYS = (*LOAD, "br label %latch", "latch:", "%more = add i32 %sum, %element")


def test_a_subscript_whose_parts_overflow_is_walked_by_pointer():
    assembly = loop_over_data(
        "%big = add i32 %zero, 2147483646",
        "%over = add i32 %big, %i",
        "%index = sub i32 %over, 2147483644",
        *ALWAYS,
    )
    assert run_assembly(assembly).code == 2 + 3 + 4 + 5
    assert sorted(opcodes_of_loops(assembly)[0]) == ["addi", "addw", "blt", "lw"]


def test_a_subscript_that_wraps_between_its_uses_is_computed_each_time():
    assembly = loop_over_data(
        "%scaled = mul i32 %i, 1073741825",
        "%index = add i32 %scaled, -2147483648",
        "%far = icmp ugt i32 %index, 7",
        "br i1 %far, label %latch, label %use",
        "use:",
        *LOAD,
        "br label %latch",
        "latch:",
        "%part = phi i32 [ 0, %loop ], [ %element, %use ]",
        "%more = add i32 %sum, %part",
    )
    assert run_assembly(assembly).code == 2


@pytest.mark.parametrize(("result", "expected"), [("%next", 6), ("%i", 4)])
def test_a_counter_that_is_read_only_after_the_loop_comes_from_the_pointer(result, expected):
    body = ("%index = add nsw i32 %i, 1", *ALWAYS, "store i32 %more, ptr @var.out, align 4")
    assembly = loop_over_data(*body, step=2, trips=3, result=result) + ".data\nout: .word 0\n"
    assert run_assembly(assembly).code == expected
    assert sorted(opcodes_of_loops(assembly)[0]) == ["addi", "addw", "blt", "lw", "sw"]


@pytest.mark.parametrize(
    ("step", "trips", "mask", "is_linear"),
    [(1, 4, -1, True), (2, 3, -2, True), (4, 2, -4, True), (1, 4, -2, False), (2, 3, -3, False)],
)
def test_a_complement_is_a_subtraction_if_the_counter_lacks_the_low_bits(step, trips, mask, is_linear):
    subscript = f"%flipped = xor i32 %i, {mask}", "%index = add nsw i32 %flipped, 8"
    weighted = (*ALWAYS[:-1], "%twice = add i32 %sum, %sum", "%more = add i32 %twice, %element")
    assembly = loop_over_data(*subscript, *weighted, step=step, trips=trips)
    elements = [8 + (i ^ mask) for i in range(0, step * trips, step)]
    assert run_assembly(assembly).code == sum(each << age for age, each in enumerate(reversed(elements)))
    assert ("xori" not in opcodes_of_loops(assembly)[0]) == is_linear
