"""Fuzz the scanner, parser, checker, linter and formatter with mutated and truncated programs.

    python benchmarks/fuzz.py --seeds 5000 ../shared/suites

Each seed picks a program (an example, one of the manual's, a generated one, or a short one from the
folders) and makes 20 mutants of it. `tests/support/fuzzing.py` says what must hold of each. Of those without
errors, a share is also compiled at each level and assembled.
The first mutant to fail in each way is cut down and kept. Needs Linux or macOS.
"""

import argparse
import gc
import signal
import sys
import traceback
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "tests"))

from differential import compile_apart

from support.fuzzing import Examiner, mutants, originals
from sysy_compiler.diagnostics.dialect import Dialect
from sysy_compiler.driver.incremental.build import compile_text
from sysy_compiler.driver.options import Level, Options
from sysy_compiler.machine.assembler.layout import assemble
from sysy_compiler.machine.emulator.memory import TEXT
from sysy_compiler.machine.runtime.linking import library_for
from sysy_compiler.semantics.analyser import analyse
from sysy_compiler.target.machines import Target

CPU_SECONDS = 10
"""For one mutant, which takes milliseconds. More is a hang."""
Trial = Callable[[str], object]


class Hang(BaseException):
    """Not an `Exception`, so that nothing in the product can catch it."""


def raise_hang(*_: object) -> None:
    raise Hang(f"no end in {CPU_SECONDS} s of processor time")


def failure(trial: Trial, text: str) -> str | None:
    signal.setitimer(signal.ITIMER_PROF, CPU_SECONDS)
    try:
        trial(text)
    except (Exception, Hang) as error:
        frame = traceback.extract_tb(error.__traceback__)[-1]
        return f"{Path(frame.filename).name}, {frame.name}: {type(error).__name__}: {error}"
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)
    return None


def cut_down(trial: Trial, text: str, problem: str) -> str:
    """Delete ever smaller stretches, for as long as the text still fails in the same way."""
    size = len(text) // 2 if "Hang" not in problem and failure(trial, text) == problem else 0
    while size:
        for at in range(len(text) - size, -1, -max(1, size // 2)):
            if failure(trial, shorter := text[:at] + text[at + size :]) == problem:
                text = shorter
        size //= 2
    return text


def compile_at_each_level(text: str) -> None:
    if not analyse(text).has_errors:
        for level in Level:
            assembly = compile_apart(text, Dialect.SYSY, Options(level), set())
            assemble(assembly, TEXT, Target.RV64, library_for(assembly, Target.RV64))


class Campaign:
    def __init__(self, keep: Path, compile_every: int) -> None:
        self.counts: Counter[str] = Counter()
        self.codes: set[str] = set()
        self.problems: set[str] = set()
        self._keep, self._compile_every = keep, compile_every
        self._examiner = Examiner()
        self._is_valid = False

    def run(self, seed: int, groups: list[list[str]]) -> None:
        self._examiner = Examiner()
        for number, text in enumerate(mutants(seed, groups)):
            name = f"{seed}-{number}"
            self.counts["mutants"] += 1
            self._is_valid = False
            if problem := failure(self._examine, text):
                self._report(name, text, problem, lambda text: Examiner().examine(text))
            elif self._is_valid and self.counts["without errors"] % self._compile_every == 0:
                self.counts["compiled at each level and assembled"] += 1
                if problem := failure(compile_at_each_level, text):
                    self._report(name, text, problem, compile_at_each_level)

    def _examine(self, text: str) -> None:
        program, is_formatted = self._examiner.examine(text)
        self._is_valid = not program.has_errors
        self.counts["formatted"] += is_formatted
        self.counts["without errors"] += self._is_valid
        self.codes.update(each.rule.code for each in program.diagnostics)

    def _report(self, name: str, text: str, problem: str, trial: Trial) -> None:
        self.counts["failed"] += 1
        if problem not in self.problems:
            self.problems.add(problem)
            self._keep.mkdir(parents=True, exist_ok=True)
            path = self._keep / f"{name}.sy"
            path.write_bytes(cut_down(trial, text, problem).encode())
            print(f"{path}: {problem}", flush=True)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folders", nargs="*", type=Path, help="more programs to start from")
    parser.add_argument("--seed", type=int, default=0, help="the first seed")
    parser.add_argument("--seeds", type=int, default=100, help="how many seeds")
    parser.add_argument("--compile-every", type=int, default=60, metavar="N", help="of those without errors")
    parser.add_argument("--keep", type=Path, default=Path("failures"), help="the folder for what fails")
    arguments = parser.parse_args()
    sys.setrecursionlimit(100_000)
    compile_text("int main() { return 0; }", jobs=0)  # so that each fork finds LLVM loaded
    signal.signal(signal.SIGPROF, raise_hang)
    groups = originals(40, arguments.folders)
    gc.freeze()
    gc.set_threshold(100_000)
    campaign = Campaign(arguments.keep, arguments.compile_every)
    campaign.counts["programs to start from"] = sum(map(len, groups))
    with suppress(KeyboardInterrupt):  # the counts so far still stand
        for seed in range(arguments.seed, arguments.seed + arguments.seeds):
            campaign.run(seed, groups)
            campaign.counts["seeds"] += 1
    campaign.counts["diagnostic codes met"] = len(campaign.codes)
    campaign.counts["failed"] += 0
    for what, count in campaign.counts.items():
        print(f"{count:9,} {what}")
    return bool(campaign.problems)


if __name__ == "__main__":
    sys.exit(main())
