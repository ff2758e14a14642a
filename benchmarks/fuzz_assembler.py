"""Give the assembler damaged text. It must not raise, nor take more than ten seconds of CPU time.

    python benchmarks/fuzz_assembler.py [--seed N] [--count N] [FILE.s…]

Even seeds damage a sample with every kind of syntax, and odd ones damage the files, if there are any.
"""

import argparse
import signal
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))

from support.assembly_mutants import SAMPLE, is_accepted


def give_up(*_: object) -> None:
    raise TimeoutError


parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("files", nargs="*", type=Path)
parser.add_argument("--seed", type=int, default=0)
parser.add_argument("--count", type=int, default=10000)
arguments = parser.parse_args()
texts = [path.read_text(encoding="utf-8") for path in arguments.files] or [SAMPLE]
signal.signal(signal.SIGPROF, give_up)
accepted = failures = 0
for seed in range(arguments.seed, arguments.seed + arguments.count):
    signal.setitimer(signal.ITIMER_PROF, 10)
    try:
        accepted += is_accepted(texts[seed // 2 % len(texts)] if seed % 2 else SAMPLE, seed)
    except Exception as error:
        failures += 1
        print(f"seed {seed}: {error!r:.200}", flush=True)
print(f"{arguments.count:,} mutants: {accepted:,} were accepted, and {failures} failed")
sys.exit(1 if failures else 0)
