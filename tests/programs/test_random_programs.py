"""A few of the generator's programs against gcc; `benchmarks/differential.py` runs many."""

import pytest

from support.running import FULL, O0, run_oracle, run_program
from sysy_compiler.testing.generator import generate


@pytest.mark.parametrize("seed", range(12, 18))
def test_agrees_with_gcc(seed):
    program = generate(seed, extended=seed % 2 == 1)
    expected = run_oracle(program.source, program.input)
    assert run_program(program.source, program.input, O0) == expected
    assert run_program(program.source, program.input, FULL) == expected
