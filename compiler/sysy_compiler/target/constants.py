"""Build a number that is too wide for one instruction."""

from sysy_compiler.target.immediates import fits, signed
from sysy_compiler.target.instructions import Op


def steps_to(value: int) -> list[tuple[Op, int]]:
    """Instructions that build a signed 64-bit number; each after the first works on the one before."""
    if fits(value):
        return [(Op.LI, value)]
    low = signed(value, 12)
    if value == signed(value, 32):
        upper = [(Op.LUI, (value - low) >> 12 & 0xFFFFF)]
        return [*upper, (Op.ADDIW, low)] if low else upper
    if value > 0 and value & (value + 1) == 0:
        return [(Op.LI, -1), (Op.SRLI, 64 - value.bit_length())]
    rest = signed(value - low, 64)
    zeros = (rest & -rest).bit_length() - 1
    steps = [*steps_to(rest >> zeros), (Op.SLLI, zeros)]
    return [*steps, (Op.ADDI, low)] if low else steps
