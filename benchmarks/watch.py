"""Check that watched runs raise no false alarm, and measure what they cost.

    python benchmarks/watch.py sweep CORPUS [--every N]     other compilers' assembly
    python benchmarks/watch.py ours [--every N]             ours, at each level
    python benchmarks/watch.py cost NAME...                 programs of `performance`

CORPUS holds folders such as `gcc-O2-rv32`, each with NAME.s for the programs of `functional` and
`hidden_functional`. Every program must give its expected output under `--check-abi`. Each run is a fork of
this process, which saves starting Python, so the script needs a POSIX system.
"""

import argparse
import gc
import io
import multiprocessing
import sys
import time
from collections import Counter
from collections.abc import Iterator
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any, NamedTuple, cast

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "tests"))

from support.suites import SUITES, as_out_file, read_beside, suite_programs
from sysy_compiler.driver.incremental.build import compile_text
from sysy_compiler.driver.options import Level, Options
from sysy_compiler.machine.channel import CHUNK, Channel, Kind, Program, Watch
from sysy_compiler.machine.emulator.execution import Emulator, prepare
from sysy_compiler.machine.emulator.loading import Loaded
from sysy_compiler.machine.emulator.memory import Memory
from sysy_compiler.machine.runtime.services import Services
from sysy_compiler.machine.wording import headline
from sysy_compiler.target.machines import Target

SECONDS, SLOW_SECONDS = 300, 1


class Case(NamedTuple):
    group: str
    source: Path
    assembly: str
    target: Target = Target.RV64


class Streams:
    """Stands in for the channel to the machine's parent."""

    def __init__(self, memory: Memory, stdin: bytes) -> None:
        self._input, self.output = io.BytesIO(stdin), bytearray()
        self.services = Services(memory, cast(Channel, self))

    def send(self, kind: Kind, value: Any = None) -> None:
        if kind is Kind.HUNGRY:
            self.services.input.arrivals.put(self._input.read(CHUNK))
        elif kind is Kind.OUTPUT:
            self.output += value


def execute(case: Case, watch: Watch, pipe: Connection) -> None:
    gc.disable()
    memory = Memory(case.target)
    streams = Streams(memory, read_beside(case.source, ".in").encode())
    start = time.process_time()
    loaded = Loaded(Program(case.assembly, False, case.target, watch), memory)
    code, finding = Emulator(loaded).run(streams.services.serve)
    seconds = time.process_time() - start
    streams.services.output.deliver()
    is_right = as_out_file(streams.output.decode(), code).split() == read_beside(case.source, ".out").split()
    problem = str(headline(finding)) if finding else None if is_right else "wrong output"
    pipe.send((problem, seconds))


def run(case: Case, watch: Watch) -> tuple[str | None, float]:
    """What went wrong, and the CPU time of assembling, translating and running."""
    forks = multiprocessing.get_context("fork")
    receiver, sender = forks.Pipe(duplex=False)
    child = forks.Process(target=execute, args=(case, watch, sender))
    child.start()
    sender.close()
    try:
        return receiver.recv() if receiver.poll(SECONDS) else ("timed out", SECONDS)
    except EOFError:
        return "the machine failed", 0
    finally:
        child.kill()
        child.join()


def theirs(corpus: Path, sources: list[Path]) -> Iterator[Case]:
    for source in sources:
        for folder in sorted(corpus.glob("*-rv[36][24]")):
            assembly = (folder / f"{source.stem}.s").read_text()
            yield Case(folder.name, source, assembly, Target(folder.name[-4:]))


def ours(sources: list[Path]) -> Iterator[Case]:
    for source in sources:
        for level in Level:
            yield Case(
                f"ours-{level.name}", source, compile_text(source.read_text(), Options(level=level), jobs=0)
            )


def sweep(cases: Iterator[Case]) -> int:
    """A text that two levels share runs once."""
    problems: dict[Case, str | None] = {}
    passed, total = Counter[str](), Counter[str]()
    for case in cases:
        key = case._replace(group="")
        if key not in problems:
            problems[key], seconds = run(case, Watch.ABI)
            if seconds > SLOW_SECONDS:
                print(f"{case.group}/{case.source.stem} took {seconds:.1f} s", flush=True)
        if problems[key]:
            print(f"{case.group}/{case.source.stem}: {problems[key]}", flush=True)
        passed[case.group] += not problems[key]
        total[case.group] += 1
        if total.total() % 100 == 0:
            print(f"{passed.total()} of {total.total()} have passed so far", flush=True)
    for group, count in total.items():
        print(f"{group}: {passed[group]} of {count} pass")
    return int(not total or passed != total)


def cost(names: list[str]) -> int:
    failures = 0
    for name in names:
        source = SUITES / "performance" / f"{name}.sy"
        case = Case("", source, compile_text(source.read_text(), jobs=0))
        problems, (plain, uses, abi) = zip(*(run(case, watch) for watch in Watch), strict=True)
        print(
            f"{name}: plain {plain:.2f} s, watched {uses / plain:.1f}x, with --check-abi {abi / plain:.1f}x"
        )
        for problem in filter(None, problems):
            print(f"{name}: {problem}")
            failures += 1
    return int(failures > 0)


def warm_up() -> None:
    """Load and cache here what every fork would."""
    prepare()
    for target in Target:
        Loaded(Program("main: ret", False, target, Watch.ABI), Memory(target))
    gc.freeze()


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("job", choices=("sweep", "ours", "cost"))
    parser.add_argument("arguments", nargs="*")
    parser.add_argument("--every", type=int, default=1, help="take only every Nth program")
    options = parser.parse_args()
    warm_up()
    if options.job == "cost":
        return cost(options.arguments)
    sources = suite_programs("functional", "hidden_functional")[:: options.every]
    return sweep(ours(sources) if options.job == "ours" else theirs(Path(options.arguments[0]), sources))


if __name__ == "__main__":
    sys.exit(main())
