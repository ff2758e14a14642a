import random

from sysy_compiler.target.immediates import fits, signed, steps_to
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


def test_any_number_can_be_built():
    chance = random.Random(3)
    numbers = [
        (1 << bits) * sign + near
        for bits in range(64)
        for sign in (1, -1)
        for near in (-1, 0, 1, 2047, -2049)
    ]
    for number in numbers + [chance.getrandbits(64) for _ in range(300)]:
        value = None
        for op, immediate in steps_to(signed(number, 64)):
            assert 0 <= immediate < 1 << 20 if op is Op.LUI else fits(immediate)
            value = signed(STEPS[op](value, immediate), 64)
        assert value == signed(number, 64)


def test_floats_overflow_into_integer_registers_and_then_the_stack():
    places = place_arguments([False] * 7 + [True] * 10 + [False])
    assert [NAMES[place] for place in places[6:8] + places[14:16]] == ["a6", "fa0", "fa7", "a7"]
    assert [~place for place in places[16:]] == [0, 8]
