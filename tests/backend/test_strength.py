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
        loops = opcodes_of_loops(compile_text(source, Options(True, frozenset(disabled)), jobs=0))
        assert loops and all("lw" in loop for loop in loops)
        assert any(opcode.startswith("mul") for loop in loops for opcode in loop) == bool(disabled)
