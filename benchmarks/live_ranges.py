"""Check the back end's charts on every function of some programs.

    python benchmarks/live_ranges.py FILE...

The interference graph must equal the one from a naive liveness analysis, the bars must show the registers
of an allocation that the checker accepts, and the schedule must hold the instructions of the assembly.
"""

import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))

from support.naive_interference import check_program
from support.schedules import check_schedule
from sysy_compiler.driver.options import Options


def main() -> None:
    functions = edges = notes = 0
    for name in sys.argv[1:]:
        print(name, file=sys.stderr)
        text = Path(name).read_text(encoding="utf-8", errors="replace")
        charts, compared = check_program(text, Options())
        check_schedule(text, Options())
        functions, edges = functions + len(charts), edges + compared
        notes += sum(len(chart.notes) for chart in charts)
    print(f"{len(sys.argv) - 1} programs, {functions} functions, {edges} edges, {notes} decisions: all agree")


if __name__ == "__main__":
    main()
