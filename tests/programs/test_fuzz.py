"""A few mutated programs through the front end and the formatter; `benchmarks/fuzz.py` runs many."""

from functools import cache

import pytest

from support.fuzzing import Examiner, mutants, originals

groups = cache(originals)


@pytest.mark.parametrize("first", range(0, 30, 10))
def test_mutants(first):
    verdicts = set()
    for seed in range(first, first + 10):
        examiner = Examiner()
        for text in mutants(seed, groups(4)):
            program, is_formatted = examiner.examine(text)
            verdicts.add((is_formatted, program.has_errors))
    assert verdicts == {(False, True), (True, True), (True, False)}
