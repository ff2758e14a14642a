"""Programs on the emulator: the library, memory, faults and counts."""

import random
from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction

import pytest

from sysy_compiler.driver.incremental.build import compile_text
from sysy_compiler.machine import launch
from sysy_compiler.machine.channel import CHUNK
from sysy_compiler.machine.emulator.memory import LAYOUTS, TABLE
from sysy_compiler.machine.launch import FAULTED, TIMED_OUT
from sysy_compiler.target.machines import Target

DEADLINE = 120
STACK = LAYOUTS[Target.RV64].stack


def run_assembly(text, stdin=b"", timeout=DEADLINE, profile=False):
    return launch.run(text.replace(";", "\n"), stdin, True, timeout, profile)


def run(source, stdin=b"", timeout=DEADLINE):
    return launch.run(compile_text(source, jobs=0), stdin, True, timeout)


@pytest.mark.parametrize(
    ("body", "stdin", "stdout", "code"),
    [
        ("return -2;", b"", b"", 254),
        (
            "int a[9]; putarray(getarray(a), a); putint(getint()); return getch();",
            b"5\r\n-2147483648\t+7 0 2147483647 4294967295 x",
            b"5: -2147483648 7 0 2147483647 -1\n0",
            ord("x"),
        ),
        (
            "putint(getch()); putint(getch()); putint(getint()); putfloat(getfloat()); return getch();",
            b"\xff",
            b"255-100x0p+0",
            255,
        ),
        (
            "float a[4]; putfarray(getfarray(a), a); putfloat(getfloat()); return getch();",
            b"3 1.5 -0x1p3 1e2 .25;",
            b"3: 0x1.8p+0 -0x1p+3 0x1.9p+6\n0x1p-2",
            ord(";"),
        ),
        (
            "int a[1]; float b[1]; putarray(getarray(a), a); putfarray(getfarray(b), b); return 0;",
            b"0 -1",
            b"0:\n-1:\n",
            0,
        ),
        (
            r'putf("%d%d%d%d%d%d%d %d %.1f%c", 1, 2, 3, 4, 5, 6, 7, -8, 9.5, 10); return 0;',
            b"",
            b"1234567 -8 9.5\n",
            0,
        ),
    ],
)
def test_the_library(body, stdin, stdout, code):
    outcome = run(f"int main() {{ {body} }}", stdin)
    assert (outcome.stdout, outcome.code, outcome.fault, outcome.stderr) == (stdout, code, None, b"")


def test_numbers_cross_the_ends_of_the_buffers():
    chance = random.Random(1)
    numbers = b" ".join(b"%d" % chance.randrange(-(2**31), 2**31) for _ in range(220_000))
    floats = b" ".join(
        b"0x1.%05x2p+%d" % (chance.getrandbits(20), chance.randrange(128)) for _ in range(70_000)
    )
    assert min(len(numbers), len(floats)) > CHUNK
    source = """int a[220000]; float b[70000];
        int main() { putarray(getarray(a), a); putfarray(getfarray(b), b); return 0; }"""
    outcome = run(source, b"220000 %s 70000 %s" % (numbers, floats))
    assert outcome.stdout == b"220000: %s\n70000: %s\n" % (numbers, floats)


def test_a_decimal_beside_a_tie_is_rounded_once():
    tie = 1 + Fraction(1, 2**24)
    digits = str(tie * 10**24)
    text = f"2 1.{digits[1:]} 1.{digits[1:]}00001 "
    outcome = run("int main() { float a[2]; putfarray(getfarray(a), a); return 0; }", text.encode())
    assert outcome.stdout == b"2: 0x1p+0 0x1.000002p+0\n"


def test_timers_go_to_standard_error():
    outcome = run("int main() {\nstarttime();\nstoptime();\nreturn 0; }")
    assert outcome.stdout == b""
    assert [row.split(b":")[0] for row in outcome.stderr.splitlines()] == [b"Timer@0002-0003", b"TOTAL"]


def test_deep_recursion_and_large_arrays():
    source = """int g[100000000];
        int down(int n) { if (n == 0) return g[getint()]; int r = down(n - 1); g[0] = g[0] + r; return r; }
        int main() {
            int a[100000000]; int i = getint(); a[i] = 5; g[i] = 2;
            return down(1000000) + a[getint()];
        }"""
    assert run(source, b"99999999 99999999 99999999").code == 7


@pytest.mark.parametrize(
    ("text", "message", "line"),
    [
        ("li a0, 8; li a1, 1; sw a1, -4(a0); li a1, 2", "bad address: cannot write to 0x4", 3),
        ("li a0, 8; lw a1, 12(a0)", "bad address: cannot read from 0x14", 2),
        ("lla a0, main; sw zero, 0(a0)", "bad address: cannot write to", 2),
        (f"li a0, {TABLE.start}; ld a0, 0(a0)", "bad address: cannot read from", 2),
        ("mv ra, sp", "bad address: cannot jump to", None),
        ("li ra, 0", "bad address: cannot jump to 0x0;", None),
        (f"li sp, {STACK >> 12}; slli sp, sp, 12; sd ra, -8(sp)", "stack overflow", 3),
        ("li a0, 1; li a1, 0; call putarray", "bad address: cannot read from 0x0, in putarray", 3),
        ("li a0, 1; li a1, 0; call putfarray", "bad address: cannot read from 0x0, in putfarray", 3),
        ("li a0, 0; call putf", "bad address: cannot read from 0x0, in putf", 2),
        # The second half of `lui` is zero, which is no instruction.
        ("lla a0, half; addi ra, a0, 2; ret; half:; lui a0, 0", "illegal instruction", 5),
        ("nop; ebreak; nop", "the program stopped at a breakpoint", 2),
        ("c.nop; c.ebreak; c.nop", "the program stopped at a breakpoint", 2),
        ("li a7, 64; ecall", "the program made a system call", 2),
    ],
)
def test_faults_name_their_line(text, message, line):
    outcome = run_assembly(f"main:;{text};ret")
    assert outcome.code == FAULTED
    assert str(outcome.fault.message).startswith(message)
    assert outcome.fault.line == line
    causes = {"bad address": "bad-address", "stack overflow": "stack-overflow"}
    assert outcome.fault.cause == causes.get(message.partition(":")[0], "other")


def test_running_past_the_last_instruction_is_a_fault():
    fault = run_assembly("main:; j end; ret; end:; nop").fault
    assert (fault.line, fault.functions) == (4, ("main",))
    assert "ran past its last instruction" in str(fault.message)


CALLER = "main:; addi sp, sp, -16; sd ra, 0(sp); call f; call other; other:; ret; f:; "
FRAME = "addi sp, sp, -16; sd ra, 8(sp); call other; "


@pytest.mark.parametrize(
    ("body", "callers"),
    [
        ("", (3,)),
        (FRAME, (3,)),
        (FRAME + "ld ra, 8(sp); addi sp, sp, 16; tail g; g:; ", (3,)),
        # The saved return address becomes nonsense, or that of a call to another function.
        (FRAME + "sd sp, 8(sp); ", ()),
        (FRAME + "ld a0, 8(sp); addi a0, a0, 8; sd a0, 8(sp); ", ()),
        (FRAME + "mv sp, a0; ", ()),
    ],
)
def test_a_fault_names_only_the_calls_that_are_certain(body, callers):
    fault = run_assembly(f"{CALLER}{body}sw zero, 0(zero); ret").fault
    assert (fault.callers, fault.is_cut) == (callers, not callers)


def test_output_survives_a_fault_and_a_timeout():
    printing = "main:; li a0, 42; call putint;"
    assert run_assembly(printing + "sw zero, 0(zero)").stdout == b"42"
    late = run_assembly(printing + "again:; j again", timeout=1)
    assert (late.stdout, late.code, late.timed_out, late.fault) == (b"42", TIMED_OUT, True, None)


def test_captured_output_is_bounded(monkeypatch):
    monkeypatch.setattr(launch, "MOST_CAPTURED", 1 << 20)
    outcome = run_assembly("main:; li a0, 65; call putch; j main")
    assert str(outcome.fault.message) == "the program printed more than 1 MB"


def test_text_that_does_not_assemble_is_rejected_at_its_line():
    rejection = run_assembly("main:; nonsense").rejection
    assert rejection.line == 1
    assert "nonsense" in str(rejection.message)


def test_counts_are_exact_when_counters_push_a_label_out_of_reach():
    padding = "".join(f"pad{n}:;addi a1, a1, 1;" for n in range(400))
    text = f"main:;li a0, 3;loop:;{padding}addi a0, a0, -1;bne a0, zero, loop;ret;unused:;ret"
    outcome = run_assembly(text, profile=True)
    assert outcome.counts == {1: 1, **dict.fromkeys([*range(4, 803, 2), 803, 804], 3), 805: 1}
    assert outcome.code == 0


def test_runs_in_threads_keep_apart():
    assembly = compile_text("int main() { return getint(); }", jobs=0)
    with ThreadPoolExecutor(3) as pool:
        outcomes = pool.map(lambda n: launch.run(assembly, b"%d" % n, True, DEADLINE), range(3))
    assert [outcome.code for outcome in outcomes] == [0, 1, 2]
