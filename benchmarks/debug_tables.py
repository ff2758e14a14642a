"""Check the debugger's tables on random programs, against an interpreter of the syntax tree.

    python benchmarks/debug_tables.py [--first SEED] [--count N] [--stops N] [BUILD...]

At `-Og`, checked or not, the machine and the interpreter go from statement to statement together, and each
live variable must be shown with the interpreter's value. At the other levels, each local scalar that is
shown must have a value that it takes in the interpreter's run.
"""

import argparse
import sys
from collections import Counter
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))

from support.shown_values import check_in_step, check_values_taken
from sysy_compiler.driver.options import Level, Options
from sysy_compiler.testing.generator.program import generate

BUILDS = {
    "g": (check_in_step, Options(Level.OG)),
    "g-checked": (check_in_step, Options(Level.OG, checked=True)),
    "0": (check_values_taken, Options(Level.O0)),
    "2": (check_values_taken, Options(Level.O2)),
    "2-checked": (check_values_taken, Options(Level.O2, checked=True)),
}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("builds", nargs="*", default=["g", "2"], help=", ".join(BUILDS))
    parser.add_argument("--first", type=int, default=0)
    parser.add_argument("--count", type=int, default=200)
    parser.add_argument("--stops", type=int, default=150, help="the most for each program")
    arguments = parser.parse_args()
    failed = 0
    for name in arguments.builds:
        check, options = BUILDS[name]
        total: Counter[str] = Counter()
        for seed in range(arguments.first, arguments.first + arguments.count):
            program = generate(seed)
            tally, problems = check(program.source, program.input, options, arguments.stops)
            total.update(tally, programs=1, problems=len(problems))
            for problem in problems[:3]:
                print(f"{name}, seed {seed}: {problem}", flush=True)
        print(f"{name}: {', '.join(f'{count} {what}' for what, count in total.items())}", flush=True)
        failed += total["problems"]
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
