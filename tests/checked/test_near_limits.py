"""The checks take no valid program past a limit of the language."""

import pytest

from sysy_compiler.diagnostics.limits import ARRAY_BYTES, NESTING
from sysy_compiler.driver.checked import run_with_checks
from sysy_compiler.driver.incremental.snapshot import snapshot_of
from sysy_compiler.driver.workers.distributor import Distributor

LAST = ARRAY_BYTES // 4 - 1
PROGRAMS = {
    "nesting": "int main() { int a = getint(); " + "if (a) " * (NESTING - 1) + "a = 2; return a; }",
    "arrays": f"int g[{LAST}]; int main() {{ int a[1]; a[0] = 2;"
    f"g[{LAST} - getint()] = a[0]; return g[{LAST} - 1]; }}",
}


@pytest.mark.parametrize("name", PROGRAMS)
def test_a_program_at_a_limit_runs(name):
    run = run_with_checks(snapshot_of(PROGRAMS[name]), b"1", True, 60, Distributor(0))
    assert (run.failure, run.outcome.code) == (None, 2)
