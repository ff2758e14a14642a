"""Check the machine under a debugger against a plain run, and measure what it costs.

    python benchmarks/replay.py cost NAME...         programs of `performance`
    python benchmarks/replay.py sweep [--every N]    those of `functional` and `hidden_functional`

`cost` compares CPU times, each of which includes assembling. Running to a breakpoint at the last instruction
may take 1.5 times a plain run. The slowest of several steps back, about 100 million instructions in, may take
a tenth of the time that running there took. `sweep` jumps about in each program's run. Each moment must
always have the same state, and the output must be the expected one, once.
"""

import argparse
import multiprocessing
import random
import sys
import threading
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import psutil

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "tests"))

from support.suites import SUITES, as_out_file, read_beside, suite_programs
from sysy_compiler.driver.incremental.build import compile_text
from sysy_compiler.machine.channel import Program, Watch
from sysy_compiler.machine.debugging.controller import Controller
from sysy_compiler.machine.debugging.history import INTERVAL
from sysy_compiler.machine.debugging.records import Code, Goal, Reason
from sysy_compiler.machine.debugging.tape import Tape
from sysy_compiler.machine.emulator.execution import Emulator
from sysy_compiler.machine.emulator.loading import Loaded
from sysy_compiler.machine.emulator.memory import Memory
from sysy_compiler.target.machines import Target

MOST_SLOWDOWN, MOST_STEP_SHARE = 1.5, 0.1
FAR = 100_000_000
STEPS_BACK, JUMPS = 5, 4


def apart(job: Callable[..., Any], *arguments: object) -> Any:
    """A machine never gives its memory back, so each has a process of its own."""
    with multiprocessing.get_context("fork").Pool(1) as pool:
        return pool.apply(job, arguments)


def start(assembly: str, stdin: bytes, output: bytearray) -> tuple[Controller, Code]:
    machine = Controller(output.extend, threading.Event())
    code = machine.load(assembly, Target.RV64)
    assert isinstance(code, Code)
    machine.give_input(stdin, is_last=True)
    return machine, code


def plain_seconds(assembly: str, stdin: bytes) -> float:
    began, memory = time.process_time(), Memory()
    tape = Tape(memory, lambda data: None)
    tape.give_input(stdin, is_last=True)
    _, finding = Emulator(Loaded(Program(assembly, False, Target.RV64, Watch.OFF), memory)).run(
        tape.services.serve
    )
    assert finding is None
    return time.process_time() - began


def seconds_to_breakpoint(assembly: str, stdin: bytes) -> tuple[float, int, int]:
    """The breakpoints are at the returns of `main`. Also gives the moment, and the bytes of memory gained."""
    began, resident = time.process_time(), psutil.Process().memory_info().rss
    machine, code = start(assembly, stdin, bytearray())
    main = code.image.symbols["main"]
    end = min((entry for entry in code.functions if entry > main), default=code.image.library_start)
    returns = (each for each in code.image.instructions() if each.mnemonic == "jalr" and not each.rd)
    stop = machine.run(Goal(frozenset(each.address for each in returns if main <= each.address < end)))
    assert stop.reason is Reason.BREAKPOINT
    return time.process_time() - began, stop.moment, psutil.Process().memory_info().rss - resident


def step_back_share(assembly: str, stdin: bytes) -> float:
    """The steps are spread over an interval between snapshots, since each replays from the last one."""
    began = time.process_time()
    machine, _ = start(assembly, stdin, bytearray())
    machine.go_to(FAR)
    there, slowest = time.process_time() - began, 0.0
    for _ in range(STEPS_BACK):
        began = time.process_time()
        machine.step_back(1)
        slowest = max(slowest, time.process_time() - began)
        machine.step(INTERVAL // STEPS_BACK, ())
    return slowest / there


def cost(names: list[str]) -> int:
    misses = 0
    for name in names:
        source = SUITES / "performance" / f"{name}.sy"
        case = compile_text(source.read_text(), jobs=0), read_beside(source, ".in").encode()
        plain = apart(plain_seconds, *case)
        seconds, moment, memory = apart(seconds_to_breakpoint, *case)
        line = f"{name}: {moment / 1e6:.0f} M instructions, {memory >> 20} MB, {seconds / plain:.2f}x a plain run"
        misses += seconds > MOST_SLOWDOWN * plain
        if moment > FAR + INTERVAL:
            share = apart(step_back_share, *case)
            line += f", a step back {share:.3f} of the way there"
            misses += share > MOST_STEP_SHARE
        print(line, flush=True)
    return int(misses > 0)


def problem_of(source: Path, assembly: str) -> str | None:
    output, chance = bytearray(), random.Random(source.name)
    machine, code = start(assembly, read_beside(source, ".in").encode(), output)

    def state_at(moment: int) -> object:
        machine.go_to(moment)
        frames, image = machine.frames(1000), code.image
        stack = machine.read(frames[0].sp, frames[-1].entry_sp - frames[0].sp)
        return frames, hash(stack), hash(machine.read(image.data_start, image.end - image.data_start))

    end = machine.run(Goal())
    states = {moment: state_at(moment) for moment in (chance.randint(0, end.moment) for _ in range(JUMPS))}
    if any(state_at(moment) != states[moment] for moment in sorted(states)):
        return "a moment has two states"
    if end.reason is not Reason.EXIT or machine.run(Goal()) != end:
        return f"wrong end: {end}"
    is_right = as_out_file(output.decode(), end.code).split() == read_beside(source, ".out").split()
    return None if is_right else "wrong output"


def sweep(sources: list[Path]) -> int:
    passed = 0
    for source in sources:
        if problem := apart(problem_of, source, compile_text(source.read_text(), jobs=0)):
            print(f"{source.stem}: {problem}", flush=True)
        passed += not problem
    print(f"{passed} of {len(sources)} pass")
    return int(not sources or passed < len(sources))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("job", choices=("cost", "sweep"))
    parser.add_argument("names", nargs="*")
    parser.add_argument("--every", type=int, default=1, help="take only every Nth program")
    options = parser.parse_args()
    if options.job == "cost":
        return cost(options.names)
    return sweep(suite_programs("functional", "hidden_functional")[:: options.every])


if __name__ == "__main__":
    sys.exit(main())
