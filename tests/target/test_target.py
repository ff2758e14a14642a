from itertools import product

from hypothesis import given, settings
from hypothesis import strategies as st

from sysy_compiler.target.constants import steps_to
from sysy_compiler.target.immediates import fits, signed
from sysy_compiler.target.instructions import Op
from sysy_compiler.target.registers import NAMES, place_arguments

STEPS = {
    Op.LI: lambda value, i: i,
    Op.LUI: lambda value, i: signed(i << 12, 32),
    Op.ADDIW: lambda value, i: signed(value + i, 32),
    Op.ADDI: lambda value, i: value + i,
    Op.SLLI: lambda value, i: value << i,
    Op.SRLI: lambda value, i: value % 2**64 >> i,
}


def check_steps_to(number):
    value = None
    for op, immediate in steps_to(signed(number, 64)):
        assert 0 <= immediate < 1 << 20 if op is Op.LUI else fits(immediate)
        value = signed(STEPS[op](value, immediate), 64)
    assert value == signed(number, 64)


def test_numbers_near_a_power_of_two_can_be_built():
    for bits, sign, near in product(range(64), (1, -1), (-1, 0, 1, 2047, -2049)):
        check_steps_to((1 << bits) * sign + near)


@settings(max_examples=300)
@given(st.binary(min_size=8, max_size=8).map(int.from_bytes))
def test_any_number_can_be_built(number):
    check_steps_to(number)


def test_floats_overflow_into_integer_registers_and_then_the_stack():
    places = place_arguments([False] * 7 + [True] * 10 + [False])
    assert [NAMES[place] for place in places[6:8] + places[14:16]] == ["a6", "fa0", "fa7", "a7"]
    assert [~place for place in places[16:]] == [0, 8]
