import os
import re
import subprocess
import sys
from itertools import combinations_with_replacement

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from support import toolchain
from support.running import run_oracle
from sysy_compiler.semantics.analyser import analyse
from sysy_compiler.testing.generator import generate
from sysy_compiler.testing.generator.terms import INT_MAX, INT_MIN, Term, binary, within


def test_a_seed_gives_one_program_whatever_the_hash_seed():
    script = "from sysy_compiler.testing.generator import generate; print(generate(7))"
    for hash_seed in "12":
        environment = {**os.environ, "PYTHONHASHSEED": hash_seed}
        printed = subprocess.check_output([sys.executable, "-c", script], env=environment, text=True)
        assert printed == f"{generate(7)}\n"
    assert generate(7).input != generate(8).input


@pytest.mark.parametrize("seed", range(10, 14))
def test_the_checker_accepts_the_program(seed):
    assert not analyse(generate(seed, extended=seed % 2 == 1).source).has_errors


@pytest.mark.parametrize("seed", range(20, 22))
def test_gcc_finds_no_undefined_behaviour(seed):
    program = generate(seed)
    stdout, code = run_oracle(program.source, program.input)
    sanitisers = [
        "-fsanitize=undefined,float-cast-overflow,float-divide-by-zero",
        "-fsanitize-undefined-trap-on-error",
    ]
    assert toolchain.run_with_gcc(program.source, program.input, sanitisers) == (stdout, code, "")
    assert "nan" not in stdout
    assert "inf" not in stdout


def test_beihang_programs_use_what_the_course_has_and_nothing_else():
    text = "".join(generate(seed, beihang=True).source for seed in range(30))
    words = set(re.findall(r"\w+", text))
    assert words >= {"for", "printf", "static", "char", "getchar", "continue"}
    assert not words & {"while", "float", "putint", "putch", "putf", "putarray", "getch", "getarray"}
    assert re.search(r'char \w+\[\d+\] = "', text)


def wrap(value):
    return (value - INT_MIN) % 2**32 + INT_MIN


def quotient(a, b):
    return abs(a) // abs(b) * (1 if (a < 0) == (b < 0) else -1)


OPERATIONS = {
    "+": lambda a, b: wrap(a + b),
    "-": lambda a, b: wrap(a - b),
    "*": lambda a, b: wrap(a * b),
    "/": quotient,
    "%": lambda a, b: a - quotient(a, b) * b,
}

POINTS = [INT_MIN, -70000, -9, -2, -1, 0, 1, 2, 7, 70000, INT_MAX]
bounded_values = st.sampled_from(list(combinations_with_replacement(POINTS, 3)))


@settings(max_examples=500)
@given(bounded_values, bounded_values)
def test_bounds_hold_every_value(left, right):
    (left_low, a, left_high), (right_low, b, right_high) = left, right
    for operator, compute in OPERATIONS.items():
        if operator in "/%" and right_low <= 0 and right_high >= -1:
            continue
        term = binary(
            Term("a", False, left_low, left_high), operator, Term("b", False, right_low, right_high)
        )
        assert term.low <= compute(a, b) <= term.high, operator


def test_a_subscript_that_may_overflow_is_never_used_as_it_is():
    zero = binary(binary(Term("a"), "+", 1), "*", 0)
    assert (zero.low, zero.high) == (0, 0)
    assert within(zero, 0, 4).text == "(a + 1) * 0 % 5"
