"""Short choices end as a branch over one instruction, and the scheduler moves work across them."""

import re

import pytest

from support.libraries import needs_llvm
from support.llvm_programs import assemble, define
from support.running import run_assembly
from sysy_compiler.driver.incremental.build import compile_text
from sysy_compiler.driver.options import Options


def shape(*body):
    """The opcodes of a function of four `int`s and a pointer, in order."""
    text = assemble([define("i32 @fn.f(i32 %a, i32 %b, i32 %c, i32 %d, ptr %p)", *body)])
    return re.findall(r"^ +([a-z]+)\b", text.partition(".size f,")[0], re.MULTILINE)


CHOICE = ("%less = icmp slt i32 %a, %b", "%x = select i1 %less, i32 %c, i32 %d")


def test_a_choice_whose_two_values_live_on_is_one_branch_over_one_move():
    ops = shape(*CHOICE, "%y = mul i32 %x, %c", "%z = mul i32 %y, %d", "%r = mul i32 %z, %a", "ret i32 %r")
    assert ops[0] == ops[2] == "mv"
    assert ops[1] in ("blt", "bge")
    assert ops[3:] == ["mulw", "mulw", "mulw", "ret"]


def test_all_but_the_last_of_a_short_arm_runs_before_the_branch():
    ops = shape(
        "%twice = shl i32 %c, 1",
        "%sum = add i32 %twice, %d",
        "%less = icmp slt i32 %a, %b",
        "%x = select i1 %less, i32 %sum, i32 %a",
        "ret i32 %x",
    )
    assert ops == ["slliw", "bge", "addw", "ret"]


def test_a_load_moves_up_across_a_choice():
    ops = shape(*CHOICE, "%y = load i32, ptr %p, align 4", "%r = mul i32 %x, %y", "ret i32 %r")
    assert ops[0] == "lw"


@pytest.mark.parametrize(("left", "expected"), [(1, 3 * 7), (9, 5 * 7)])
def test_a_load_stays_behind_the_store_of_a_choice(left, expected):
    f = define(
        "i32 @fn.f(i32 %a, i32 %b, i32 %c, i32 %d, ptr %p)",
        *CHOICE,
        "store i32 %x, ptr %p, align 4",
        "%y = load i32, ptr %p, align 4",
        "%r = mul i32 %y, 7",
        "ret i32 %r",
    )
    main = define(
        "i32 @fn.main()",
        "%p = alloca i32, align 4",
        "store i32 0, ptr %p, align 4",
        f"%r = call i32 @fn.f(i32 {left}, i32 2, i32 3, i32 5, ptr %p)",
        "ret i32 %r",
    )
    assert run_assembly(assemble([f, main])).code == expected


@needs_llvm
def test_paths_that_return_the_same_share_one_ret():
    source = """int f(int a[], int i, int n) { if (i < 0) return -1; if (a[i] < 0) return -1;
        if (a[n] > 9) return -1; return a[a[i]]; }
    int main() { int a[9]; getarray(a); return f(a, getint(), getint()); }"""

    def returns(*disabled):
        text = compile_text(source, Options(disabled=frozenset(disabled)), jobs=0)
        return len(re.findall(r"^ +ret$", text.partition(".size f,")[0], re.MULTILINE))

    assert returns() == 2 < returns("merge-tails")
