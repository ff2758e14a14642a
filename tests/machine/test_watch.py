"""Watched runs. In each program, a comment names a line that the report must give."""

import re

import pytest

from sysy_compiler.machine.findings import Rule
from sysy_compiler.machine.launch import Watch, run
from sysy_compiler.machine.wording import headline
from sysy_compiler.target.machines import Target
from sysy_compiler.target.registers import NAMES

ENTER = "main:; addi sp, sp, -32; sd ra, 24(sp); sd s0, 16(sp)"
LEAVE = "ld s0, 16(sp); ld ra, 24(sp); addi sp, sp, 32; li a0, 0; ret"


def watch(body, rest="", mode=Watch.USES, target=Target.RV64, stdin=b"", timeout=20):
    """Run `body` as `main`. The result is the outcome, and the line of each comment."""
    text = f".text; .globl main; {ENTER}; {body}; {LEAVE}; {rest}".replace(";", "\n")
    if target is Target.RV32:
        text = re.sub(r"\b([ls])d ", r"\1w ", text)
    marks = {mark: n for n, line in enumerate(text.split("\n")) for mark in line.partition("#")[2].split()}
    return run(text, stdin, capture=True, timeout=timeout, target=target, watch=mode), marks


# Each row: main's body, the other functions, and the words. `line`, `origin` and `copied` are the fields.
BROKEN = {
    Rule.SAVED_REGISTER_READ: (
        "li s0, 1; call outer; addi a0, s0, 1 # line",
        "outer:; tail parse; parse:; li s0, 2 # origin; ret",
        "`outer` returned with `s0` changed (written on line {origin}), and line {line} then read it",
    ),
    Rule.TEMPORARY_READ: (
        "li t0, 1; call f # origin; mv a0, t0 # copied; call putint # line",
        "f:; li t0, 2; ret",
        "the call of `f` on line {origin} overwrote `t0`, and line {copied} then read it; "
        "line {line} used the copy",
    ),
    Rule.SP_NOT_RESTORED: (
        "call f",
        "f:; addi sp, sp, -32; addi sp, sp, 16; ret # line",
        "`f` returned with `sp` 16 bytes too low",
    ),
    Rule.RA_NOT_RESTORED: (
        "call f",
        "f:; call getint # origin; ret # line",
        "`f` did not return to its caller: `ra` was written on line {origin}, "
        "and does not hold the return address",
    ),
    Rule.SP_MISALIGNED: (
        "addi sp, sp, -8; call getint # line",
        "",
        "`getint` is called with `sp` 8 bytes past a multiple of 16",
    ),
    Rule.UNSET_STACK_LOAD: (
        "call f; call g",
        "f:; addi sp, sp, -16; sw zero, 4(sp); addi sp, sp, 16; ret;"
        "g:; addi sp, sp, -16; lw a0, 4(sp) # origin; addi a0, a0, 1 # line; addi sp, sp, 16; ret",
        "line {origin} loaded from 4(sp), where nothing had been stored, and line {line} then used the value",
    ),
    Rule.LOAD_BELOW_SP: (
        "sw zero, -8(sp); lw a0, -8(sp) # line",
        "",
        "this loads from 8 bytes below `sp`, which is outside every frame",
    ),
    Rule.STORE_TO_CONSTANT: (
        "lla t0, limit; sw zero, 0(t0) # line",
        ".section .rodata; limit:; .word 7",
        "this stores to constants, which are read-only",
    ),
    Rule.SAVED_REGISTER_CHANGED: (
        "call f",
        "f:; li s2, 0 # origin; ret # line",
        "`f` returned with `s2` changed (written on line {origin}); "
        "a function must restore each saved register",
    ),
}


@pytest.mark.parametrize("target", Target)
@pytest.mark.parametrize("rule", Rule)
def test_each_broken_rule_is_named_with_its_lines(rule, target):
    body, rest, words = BROKEN[rule]
    mode = Watch.ABI if rule is Rule.SAVED_REGISTER_CHANGED else Watch.USES
    outcome, marks = watch(body, rest, mode, target)
    found = outcome.violation
    assert found.rule is rule
    assert (found.line, found.origin, found.copied) == tuple(map(marks.get, ("line", "origin", "copied")))
    assert str(headline(found)) == words.format(**{mark: line + 1 for mark, line in marks.items()})


@pytest.mark.parametrize("target", Target)
def test_conventions_of_a_compilers_own_are_no_fault(target):
    body = """
        li t0, 1; li t1, 2; li s0, 3; call keeps_t1; add a0, t0, t1; call putint
        call changes_s0; call saves_s0; li s0, 4; mv a0, s0; call putint
        lw t0, 0(sp); sw t0, 4(sp); mv a0, sp; addi a1, sp, 8; li a2, 8; call memcpy
        sw s0, 4(sp); ld t0, 0(sp); sd t0, 8(sp)
        addi sp, sp, -4; call changes_s0; addi sp, sp, 4
        lla t0, far; jr t0; far:; call jumps_with_jal"""
    rest = """
        keeps_t1:; mv t2, t1; li t1, 9; mv t1, t2; ret
        changes_s0:; addi s0, zero, 77; ret
        saves_s0:; addi sp, sp, -16; sd s0, 0(sp); li s0, 5; ld s0, 0(sp); addi sp, sp, 16; ret
        jumps_with_jal:; mv t3, ra; jal back; back:; mv ra, t3; ret"""
    outcome, _ = watch(body, rest, target=target)
    assert (outcome.finding, outcome.stdout) == (None, b"34")


def test_a_stale_value_stays_stale_through_a_save_and_a_restore():
    outcome, marks = watch(
        "fmv.w.x fs0, zero; call f; call g; fadd.s fa0, fs0, fs0 # line",
        "f:; li t0, 1; fmv.w.x fs0, t0 # origin; ret;"
        "g:; addi sp, sp, -16; fsd fs0, 0(sp); fmv.w.x fs0, zero; fld fs0, 0(sp); addi sp, sp, 16; ret",
    )
    found = outcome.violation
    assert (found.callee, NAMES[found.register]) == ("f", "fs0")
    assert (found.line, found.origin) == (marks["line"], marks["origin"])


def test_a_variable_computed_from_an_unset_one_is_unset():
    outcome, marks = watch(
        "lw t0, 0(sp) # origin; slli t0, t0, 1; sw t0, 4(sp); lw a0, 4(sp); call putch # line"
    )
    assert (outcome.violation.line, outcome.violation.origin) == (marks["line"], marks["origin"])


def test_the_strict_mode_wants_sp_aligned_at_every_call():
    outcome, marks = watch("addi sp, sp, -4; call f # line", "f:; ret", Watch.ABI)
    assert (outcome.violation.rule, outcome.violation.line) == (Rule.SP_MISALIGNED, marks["line"])


@pytest.mark.parametrize(("read", "write"), [("getarray", "putarray"), ("getfarray", "putfarray")])
def test_the_runtime_stores_and_loads_too(read, write):
    print_array = f"mv a1, sp; call {write}"
    body = f"mv a0, sp; call {read}; {print_array}; li a0, 3; {print_array} # line"
    outcome, marks = watch(body, stdin=b"2 1 1")
    assert outcome.stdout.startswith(b"2: ")
    found = outcome.violation
    assert (found.rule, found.line, found.amount) == (Rule.UNSET_STACK_LOAD, marks["line"], 8)


def test_a_large_frame_is_unset_again_in_the_next_call():
    outcome, marks = watch(
        "li a0, 1; call f; li a0, 0; call f",
        "f:; li t0, 100000; sub sp, sp, t0; li t1, 54320; add t1, t1, sp; beq a0, zero, .Lread; sw a0, 0(t1);"
        ".Lread:; lw a0, 0(t1); addi a0, a0, 1 # line; add sp, sp, t0; ret",
    )
    assert (outcome.violation.line, outcome.violation.execution) == (marks["line"], 2)


def test_a_program_may_use_every_register():
    registers = [name for name in NAMES[3:32] if name != "a0"]
    fill = "; ".join(f"li {name}, {n}; sh1add {name}, {name}, {name}" for n, name in enumerate(registers))
    total = "; ".join(f"add a0, a0, {name}" for name in registers)
    outcome, _ = watch(f"{fill}; li a0, 0; {total}; c.addi a0, 1; call putint")
    assert outcome.stdout == b"%d" % (3 * sum(range(len(registers))) + 1)


@pytest.mark.parametrize("crash", ["lw a0, 0(zero)", "jr zero", "li a0, 1; li a1, 0; call putarray"])
def test_a_crash_has_its_true_stack_though_no_frame_is_kept(crash):
    outcome, marks = watch("call f # outer", f"f:; lla t0, g; jalr t0 # inner; ret; g:; {crash} # line; ret")
    fault = outcome.fault
    assert (fault.line, fault.callers) == (marks["line"], (marks["inner"], marks["outer"]))
    assert not fault.is_cut


def test_a_watched_run_can_be_profiled():
    text = "main:\nli a0, 3\nagain:\naddi a0, a0, -1\nbnez a0, again\nret"
    assert run(text, b"", profile=True, watch=Watch.ABI).counts == {1: 1, 3: 3, 4: 3, 5: 1}


def test_a_watched_run_stops_at_the_timeout():
    outcome, _ = watch(".Lagain:; j .Lagain", timeout=0.05)
    assert outcome.timed_out
