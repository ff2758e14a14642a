"""Check the machine under a debugger against a plain run, and measure what it costs.

    python benchmarks/replay.py cost NAME...         programs of `performance`
    python benchmarks/replay.py sweep [--every N]    those of `functional` and `hidden_functional`

`cost` compares CPU times. Compiling and running to a breakpoint at the end of `main` may take 1.5 times as
long as compiling and running plainly. A step back, 100 million instructions in, may take a tenth of the time
that running there took. `sweep` jumps about in each program's run. Each moment must always have the same
state, and the output must be the expected one, once. The script needs a POSIX system.
"""

import argparse
import multiprocessing
import random
import resource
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
from sysy_compiler.machine import launch
from sysy_compiler.machine.debugging.controller import Controller
from sysy_compiler.machine.debugging.debuggee import Debuggee
from sysy_compiler.machine.debugging.history import INTERVAL
from sysy_compiler.machine.debugging.records import Code, Goal, Reason
from sysy_compiler.target.machines import Target

MOST_SLOWDOWN, MOST_STEP_SHARE = 1.5, 0.1
FAR = 100_000_000
ROUNDS, STEPS_BACK, JUMPS = 2, 5, 4
LONG_RUNS = {
    "A loop over 4 KB": (1000, "i = (i * 7 + 3) % 997 + 1; a[i] = a[i - 1] + i;"),
    "A sweep of 400 MB": (10**8, "a[i] = a[i - 1] + i; i = i % 99999999 + 1;"),
    "Scattered writes to 40 MB": (10**7, "i = (i + 1234567) % 9999991 + 1; a[i] = a[i] + i;"),
}
"""The size of the array `a`, and the body of an endless loop."""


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


def children_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def plain_seconds(assembly: str, stdin: bytes) -> float:
    before = children_seconds()
    assert launch.run(assembly, stdin, capture=True).finding is None
    return children_seconds() - before


def seconds_to_breakpoint(assembly: str, stdin: bytes) -> tuple[float, int, int]:
    """The breakpoints are at the returns of `main`. Also gives the moment, and the resident bytes."""
    before = children_seconds()
    with Debuggee(lambda data: None) as debuggee:
        code = debuggee.load(assembly)
        assert isinstance(code, Code)
        debuggee.give_input(stdin, is_last=True)
        returns = (
            each.address for each in code.image.instructions() if each.mnemonic == "jalr" and not each.rd
        )
        stop = debuggee.run(Goal(frozenset(filter(main_of(code).__contains__, returns))))
        assert stop.reason is Reason.BREAKPOINT
        resident = max(child.memory_info().rss for child in psutil.Process().children())
    return children_seconds() - before, stop.moment, resident


def main_of(code: Code) -> range:
    start = code.image.symbols["main"]
    return range(
        start, min((entry for entry in code.functions if entry > start), default=code.image.library_start)
    )


def step_back_shares(assembly: str) -> tuple[float, float, int]:
    """The slowest first and second steps back, over the time to get there, and the resident bytes."""
    began = time.process_time()
    machine, _ = start(assembly, b"", bytearray())
    assert machine.go_to(FAR).moment == FAR
    there, seconds = time.process_time() - began, []
    for _ in range(STEPS_BACK):
        for _ in range(2):
            began = time.process_time()
            machine.step_back(1)
            seconds.append(time.process_time() - began)
        machine.step(INTERVAL // STEPS_BACK, ())  # The cost depends on the distance from a snapshot.
    return max(seconds[::2]) / there, max(seconds[1::2]) / there, psutil.Process().memory_info().rss


def cost(names: list[str]) -> int:
    misses = 0
    for name in names:
        source = SUITES / "performance" / f"{name}.sy"
        began = time.process_time()
        assembly, stdin = compile_text(source.read_text(), jobs=0), read_beside(source, ".in").encode()
        compiling = time.process_time() - began
        plain = min(plain_seconds(assembly, stdin) for _ in range(ROUNDS))
        seconds, moment, memory = min(seconds_to_breakpoint(assembly, stdin) for _ in range(ROUNDS))
        slowdown = (compiling + seconds) / (compiling + plain)
        print(f"{name}: {moment / 1e6:.0f} M instructions, {memory >> 20} MB", end=", ")
        print(f"{slowdown:.2f}x, and {seconds / plain:.2f}x without compiling", flush=True)
        misses += slowdown > MOST_SLOWDOWN
    for name, (size, body) in LONG_RUNS.items():
        text = f"int a[{size}]; int main() {{ int i = 1; while (i) {{ {body} }} return a[7]; }}"
        first, later, memory = apart(step_back_shares, compile_text(text, jobs=0))
        print(
            f"{name}: a step back takes {first:.3f} of the run, and the next {later:.3f}; {memory >> 20} MB"
        )
        misses += first > MOST_STEP_SHARE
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
        compile_text("int main() { return 0; }", jobs=0)  # Keep start-up out of the first ratio.
        return cost(options.names)
    return sweep(suite_programs("functional", "hidden_functional")[:: options.every])


if __name__ == "__main__":
    sys.exit(main())
