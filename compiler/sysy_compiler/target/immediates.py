"""Numbers as instructions hold them."""

from sysy_compiler.target.instructions import Op


def signed(value: int, width: int) -> int:
    """The low `width` bits, read in two's complement."""
    half = 1 << (width - 1)
    return (value + half) % (half * 2) - half


def fits(value: int) -> bool:
    """Whether it can be the 12-bit immediate of an instruction."""
    return -2048 <= value < 2048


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
