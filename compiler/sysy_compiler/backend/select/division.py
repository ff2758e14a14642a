"""Multiply, divide and take remainders by constants, with shifts and multiplications.

A division takes 34 cycles and a multiplication 3. The method is Granlund and Montgomery's: multiply by
2**shift / divisor, rounded up, where the shift is large enough to hide the rounding from every dividend.
"""

from sysy_compiler.backend.select.builder import Builder
from sysy_compiler.target.immediates import fits, signed
from sysy_compiler.target.instructions import Op
from sysy_compiler.target.registers import ZERO


def _is_power(value: int) -> bool:
    return value > 0 and value & (value - 1) == 0


def multiply(b: Builder, register: int, factor: int, word: bool) -> int:
    """`word` asks for a 32-bit product.

    A shift that is only part of the product is done in 64 bits. In 32 it could overflow where the
    product does not, as `x << 3` can in `x * 7`, and then the last step would not be `exact`.
    """
    add, subtract = (Op.ADDW, Op.SUBW) if word else (Op.ADD, Op.SUB)

    def times(power: int) -> int:
        return b.shift_left(register, power.bit_length() - 1)

    if _is_power(factor) and word and factor > 1:
        return b.emit(Op.SLLIW, register, immediate=factor.bit_length() - 1)
    if _is_power(factor):
        return times(factor)
    if _is_power(-factor):
        return b.emit(subtract, ZERO, times(-factor))
    if _is_power(factor - 1):
        return b.emit(add, times(factor - 1), register)
    if _is_power(factor + 1):
        return b.emit(subtract, times(factor + 1), register)
    if _is_power(1 - factor):
        return b.emit(subtract, register, times(1 - factor))
    return b.emit(Op.MULW if word else Op.MUL, register, b.number(factor))


def _reciprocal(divisor: int, largest: int) -> tuple[int, int]:
    """The least multiplier and shift that divide all dividends up to `largest`."""
    shift = 32
    while (-(1 << shift) % divisor) * largest >= 1 << shift:
        shift += 1
    return -(-(1 << shift) // divisor), shift


def _biased(b: Builder, dividend: int, power: int) -> int:
    """Add `power - 1` if it is negative, so that a shift rounds toward zero."""
    return b.emit(Op.ADDW, dividend, b.emit(Op.SRLI, dividend, immediate=65 - power.bit_length()))


def signed_quotient(b: Builder, dividend: int, divisor: int) -> int:
    """In 32 bits. The divisor is neither 0, 1 nor -1."""
    size = abs(divisor)
    if _is_power(size):
        quotient = b.emit(Op.SRAIW, _biased(b, dividend, size), immediate=size.bit_length() - 1)
        return quotient if divisor > 0 else b.emit(Op.SUBW, ZERO, quotient)
    multiplier, shift = _reciprocal(size, 1 << 31)
    floor = b.emit(Op.SRAI, b.emit(Op.MUL, dividend, b.number(multiplier)), immediate=shift)
    sign = b.emit(Op.SRAIW, dividend, immediate=31)
    return b.emit(Op.SUBW, floor, sign) if divisor > 0 else b.emit(Op.SUBW, sign, floor)


def signed_remainder(b: Builder, dividend: int, divisor: int) -> int:
    size = abs(divisor)
    if not _is_power(size):
        return _remainder(b, dividend, signed_quotient(b, dividend, size), size)
    biased = _biased(b, dividend, size)
    rounded = (
        b.emit(Op.ANDI, biased, immediate=-size) if fits(-size) else b.emit(Op.AND, biased, b.number(-size))
    )
    return b.emit(Op.SUBW, dividend, rounded)


def unsigned_quotient(b: Builder, dividend: int, divisor: int, bits: int) -> int:
    """Of a number of at most 32 `bits`; with fewer, it is held zero-extended. The divisor is at least 2."""
    multiplier, shift = _reciprocal(divisor, (1 << bits) - 1)
    if bits < 32:
        return b.emit(Op.SRLI, b.emit(Op.MUL, dividend, b.number(multiplier)), immediate=shift)
    upper = b.emit(Op.MULHU, b.emit(Op.SLLI, dividend, immediate=32), b.number(multiplier))
    return b.emit(Op.SRLI, upper, immediate=shift - 32) if shift > 32 else upper


def unsigned_remainder(b: Builder, dividend: int, divisor: int, bits: int) -> int:
    return _remainder(b, dividend, unsigned_quotient(b, dividend, divisor, bits), divisor)


def _remainder(b: Builder, dividend: int, quotient: int, divisor: int) -> int:
    return b.emit(Op.SUBW, dividend, multiply(b, quotient, signed(divisor, 32), word=True))
