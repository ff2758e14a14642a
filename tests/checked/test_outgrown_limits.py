"""A valid program that the checks take past a limit is refused in words, and is no compiler bug."""

import pytest

from sysy_compiler.diagnostics.limits import ARRAY_BYTES, NESTING
from sysy_compiler.driver.workers.distributor import Distributor
from sysy_compiler.machine.channel import MachineError
from sysy_compiler.semantics.analyser import analyse
from sysy_lsp.cli.checked import run_checked

PROGRAMS = {
    "nested too deeply": "int main() { int a = getint(); " + "if (a) " * (NESTING - 1) + "a = 2; return a; }",
    "arrays are too large": f"int g[{ARRAY_BYTES // 4}]; int main() {{ return g[3]; }}",
}


@pytest.mark.parametrize("reason", PROGRAMS)
def test_the_refusal_names_the_cause(reason):
    with pytest.raises(MachineError, match=f"{reason} to take the checks; run it without --checked"):
        run_checked(analyse(PROGRAMS[reason]), "a.sy", b"1", True, 60, Distributor(0))
