"""The machine under a debugger: stops, call stacks, streams, and travel in time."""

import random
import threading

import pytest

from support.libraries import needs_unicorn
from sysy_compiler.machine import launch
from sysy_compiler.machine.debugging import history, instrumentation
from sysy_compiler.machine.debugging.controller import Controller
from sysy_compiler.machine.debugging.debuggee import Debuggee
from sysy_compiler.machine.debugging.records import Goal, Reason
from sysy_compiler.machine.findings import Rejection
from sysy_compiler.target.machines import Target
from sysy_compiler.target.registers import NUMBERS

pytestmark = needs_unicorn
A0, S0, S1, FS0 = (NUMBERS[name] for name in ("a0", "s0", "s1", "fs0"))

# It reads n. sum(n) stores each of n..1 in a table, far apart, and prints it. The result is their sum.
SUM = """
main: addi sp, sp, -16; SAVE ra, 0(sp); EXTRA
      call getint; li s0, 77; fcvt.s.w fs0, s0
      call sum
done: LOAD ra, 0(sp); addi sp, sp, 16; ret
sum:  beqz a0, leave
      addi sp, sp, -32; SAVE ra, 0(sp); SAVE s0, 8(sp); fsd fs0, 16(sp)
      mv s0, a0; fcvt.s.w fs0, s0; la t0, table; slli t1, a0, 13; sh2add t0, t1, t0
store: sw a0, 0(t0)
      call putint
      addi a0, s0, -1
      call sum
back: add a0, a0, s0
      fld fs0, 16(sp); LOAD s0, 8(sp); LOAD ra, 0(sp); addi sp, sp, 32
leave: ret
.bss
table: .zero 400000
"""
SPIN = """
main: li a0, 0; li a1, 300000; la a2, cell
loop: addi a0, a0, 1
store: sw a0, 0(a2); bne a0, a1, loop
      li a1, 0
wait: addi a1, a1, 1; bne a1, a0, wait
end:  ret
.data
cell: .word 0
"""


class Program:
    """A controller in this process, which saves starting one."""

    def __init__(self, text, target=Target.RV64, extra="nop", stdin=None):
        save, load = ("sd", "ld") if target is Target.RV64 else ("sw", "lw")
        self.text = text.replace("SAVE", save).replace("LOAD", load).replace("EXTRA", extra)
        self.output = bytearray()
        self.machine = Controller(self.output.extend, threading.Event())
        self.at = self.machine.load(self.text, target).image.symbols
        if stdin is not None:
            self.machine.give_input(stdin, True)

    def goal(self, *labels):
        return Goal(frozenset(self.at[label] for label in labels))

    def state(self):
        machine = self.machine
        frames = machine.frames(100)
        stack = machine.read(frames[-1].entry_sp - 512, 512)
        table = [machine.read(self.at["table"] + (n << 15), 4) for n in range(10)]
        return machine.where(), frames, stack, table


@pytest.fixture(params=[(target, extra) for target in Target for extra in ("nop", "li gp, 5")], ids=str)
def program(request):
    return Program(SUM, *request.param, stdin=b"9")


def test_back_and_forward_give_the_same_state(program, monkeypatch):
    monkeypatch.setattr(history, "INTERVAL", 7)
    monkeypatch.setattr(history, "_INSTRUCTIONS_PER_PIECE", 1)
    monkeypatch.setattr(history, "MOST_SNAPSHOTS", 5)
    machine, states = program.machine, [program.state()]
    while (stop := machine.step(1, ())).reason is Reason.STEP:
        states.append(program.state())
    assert (stop.reason, stop.code, stop.moment) == (Reason.EXIT, 45, len(states) - 1)
    assert len(machine._history._snapshots) <= 5
    chance = random.Random(1)
    for _ in range(25):
        now = machine.go_to(chance.randrange(len(states))).moment
        count = chance.randint(0, now)
        machine.step_back(count)
        assert program.state() == states[now - count]
        machine.step(count, ())
        assert program.state() == states[now]
    assert machine.step_back(10**6)[:2] == (Reason.START, 0)
    assert machine.run(Goal()) == stop
    assert program.output == b"987654321"


def test_each_frame_has_its_own_saved_registers(program):
    for _ in range(3):
        stop = program.machine.run(program.goal("store"))
    frames = program.machine.frames(10)
    assert (stop.reason, stop.depth) == (Reason.BREAKPOINT, 4)
    assert [frame.function for frame in frames] == ["sum", "sum", "sum", "main"]
    assert [frame.registers[S0] for frame in frames] == [7, 8, 9, 77]
    assert [frame.registers[FS0] & 0xFFFFFFFF for frame in frames[1:3]] == [0x41000000, 0x41100000]
    assert [frame.entry_sp - frame.sp for frame in frames] == [32, 32, 32, 16]
    back, done = program.at["back"], program.at["done"]
    assert [frame.return_address for frame in frames] == [back, back, done, None]


def test_a_step_over_a_recursive_call_stays_in_its_frame(program):
    depth = program.machine.run(program.goal("store")).depth
    stop = program.machine.run(Goal(steps=program.goal("store", "back").breakpoints, depth=depth))
    assert (stop.reason, stop.pc, stop.depth) == (Reason.STEP, program.at["back"], depth)
    assert program.machine.registers()[A0] == 36


@pytest.mark.parametrize("reach", [instrumentation.JAL_REACH, 0])
def test_a_watch_stops_after_the_write_and_backward_before_it(program, reach, monkeypatch):
    monkeypatch.setattr(instrumentation, "JAL_REACH", reach)
    machine, cell = program.machine, program.at["table"] + (4 << 15)
    goal = Goal(watches=(range(cell - 4, cell), range(cell + 3, cell + 4), range(cell + 4, cell + 8)))
    after = machine.run(goal)
    assert (after.reason, after.watch, machine.read(cell, 1)) == (Reason.WATCH, goal.watches[1], b"\4")
    assert machine.run(goal).reason is Reason.EXIT
    before = machine.run_back(goal)
    assert (before.moment, before.pc, machine.read(cell, 1)) == (after.moment - 1, program.at["store"], b"\0")
    assert machine.run_back(goal).reason is Reason.START


@pytest.mark.parametrize("routine", ["getarray", "getfarray"])
def test_the_library_is_one_instruction_and_waits_for_input(routine):
    text = f"main: mv s1, ra; la a0, row\nread: jal {routine}\nnext: jr s1\n.data\nrow: .word 5, 5"
    program = Program(text)
    machine, row = program.machine, program.at["row"]
    goal = Goal(watches=(range(row, row + 4),))
    machine.give_input(b"2 0\n", False)
    hungry = machine.run(goal)
    assert (hungry.reason, hungry.pc, machine.read(row, 1)) == (Reason.INPUT, program.at["read"], b"\5")
    machine.give_input(b"0\n", False)
    assert machine.run(goal)[:3] == (Reason.WATCH, hungry.moment + 1, program.at["next"])
    assert machine.read(row, 8) == bytes(8)
    assert machine.run_back(goal)[:2] == (Reason.WATCH, hungry.moment)
    assert machine.read(row, 8) == b"\5\0\0\0" * 2
    assert machine.run(Goal()).code == 2


def test_running_back_finds_the_last_of_many_hits_long_ago():
    program = Program(SPIN)
    assert program.machine.run(program.goal("end")).moment > 1_500_000
    for expected in 300000, 299999:
        assert program.machine.run_back(program.goal("store")).reason is Reason.BREAKPOINT
        assert program.machine.registers()[A0] == expected


@pytest.mark.parametrize(
    "crash",
    [
        "bad: sw a0, -4(zero)",
        "li ra, 64\nbad: ret",
        "bad: ebreak",
        "bad: ecall",
        "li a0, 1; li a1, 8\nbad: jal putarray",
        "bad: nop",
    ],
)
def test_a_crash_stops_before_its_instruction_with_the_stack_intact(crash):
    program = Program(f"main: call f\nf: la t0, on; jr t0; nop\non: nop\n{crash}")
    stop = program.machine.run(Goal())
    assert (stop.reason, stop.pc) == (Reason.FAULT, program.at["bad"])
    assert stop.fault.message == launch.run(program.text, b"", capture=True).fault.message
    assert [frame.function for frame in program.machine.frames(9)] == ["f", "main"]
    assert program.machine.run(Goal()) == stop


def test_a_checked_builds_report_stops_at_its_call():
    text = (
        "main: li a0, 3; li a1, 4; li a2, 0; la a3, record\nbad: jal library.report\n.bss\nrecord: .zero 64"
    )
    program = Program(text)
    stop = program.machine.run(Goal())
    assert (stop.reason, stop.pc, stop.report[:3]) == (Reason.REPORT, program.at["bad"], (3, 4, 0))


def test_a_broken_rule_is_found_again():
    text = """main: addi sp, sp, -16; sd ra, 0(sp); li s1, 0
    loop: addi s1, s1, 1; li t0, 3; bne s1, t0, fine
          addi sp, sp, -4
    fine: call f
          j loop
    f:    ret"""
    violation = launch.run(text, b"", capture=True, watch=launch.Watch.ABI).violation
    with Debuggee(print) as debuggee:
        debuggee.load(text)
        assert debuggee.go_to_violation(violation).pc == violation.address
        assert debuggee.registers()[S1] == 3


def test_a_pause_ends_an_endless_loop():
    with Debuggee(lambda data: debuggee.pause()) as debuggee:
        code = debuggee.load("main: li a0, 65; call putch\nspin: j spin")
        stop = debuggee.run(Goal())
        assert (stop.reason, stop.pc) == (Reason.PAUSE, code.image.symbols["spin"])


@pytest.mark.parametrize(("text", "line"), [("main:\n frob a0", 1), ("main:", None)])
def test_a_program_that_cannot_start_is_rejected(text, line):
    rejection = Controller(print, threading.Event()).load(text, Target.RV64)
    assert isinstance(rejection, Rejection)
    assert rejection.line == line
