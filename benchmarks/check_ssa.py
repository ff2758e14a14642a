"""Check the stages `dominators` and `ssa` against their definitions: python benchmarks/check_ssa.py FILE…"""

import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))

from support.ssa_checks import check_dominators, check_ssa, functions_of

functions = blocks = reads = phis = 0
for name in sys.argv[1:]:
    print(name, file=sys.stderr)
    for function in functions_of(Path(name).read_text(encoding="utf-8")):
        blocks += check_dominators(function)
        its_reads, its_phis = check_ssa(function)
        functions, reads, phis = functions + 1, reads + its_reads, phis + its_phis
print(f"{functions:,} functions agree: {blocks:,} blocks, {reads:,} reads and {phis:,} phis")
