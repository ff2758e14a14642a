"""Each program in `examples/` prints its `.out` file."""

import pytest

from support.running import run_program
from support.suites import as_out_file, read_beside
from support.toolchain import ROOT


@pytest.mark.parametrize("source", sorted((ROOT / "examples").glob("*.sy")), ids=lambda path: path.stem)
def test_example(source):
    outcome = run_program(source.read_text(encoding="utf-8"), read_beside(source, ".in"))
    assert as_out_file(*outcome) == read_beside(source, ".out")
