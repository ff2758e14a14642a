"""Select integer arithmetic.

An integer of any width is held sign-extended to 64 bits, but a truth value as 0 or 1. So widening with a
sign costs nothing, and one comparison serves all widths.
"""

from sysy_compiler.backend.select import division
from sysy_compiler.backend.select.builder import Builder
from sysy_compiler.llvm.ir import Constant, Instruction, Kind
from sysy_compiler.target.immediates import fits, signed
from sysy_compiler.target.instructions import Op
from sysy_compiler.target.registers import ZERO

# In 64 bits and in 32, on two registers and then with an immediate.
_FORMS = {
    Kind.ADD: (Op.ADD, Op.ADDW, Op.ADDI, Op.ADDIW),
    Kind.SUB: (Op.SUB, Op.SUBW),
    Kind.MUL: (Op.MUL, Op.MULW),
    Kind.MULHU: (Op.MULHU,),
    Kind.AND: (Op.AND, Op.AND, Op.ANDI, Op.ANDI),
    Kind.OR: (Op.OR, Op.OR, Op.ORI, Op.ORI),
    Kind.XOR: (Op.XOR, Op.XOR, Op.XORI, Op.XORI),
    Kind.SHL: (Op.SLL, Op.SLLW, Op.SLLI, Op.SLLIW),
    Kind.LSHR: (Op.SRL, Op.SRLW, Op.SRLI, Op.SRLIW),
    Kind.ASHR: (Op.SRA, Op.SRAW, Op.SRAI, Op.SRAIW),
    Kind.SDIV: (Op.DIV, Op.DIVW),
    Kind.SREM: (Op.REM, Op.REMW),
    Kind.UDIV: (Op.DIVU, Op.DIVUW),
    Kind.UREM: (Op.REMU, Op.REMUW),
}
_BITWISE = (Kind.AND, Kind.OR, Kind.XOR)
_SHIFTS = (Kind.SHL, Kind.LSHR, Kind.ASHR)
_UNSIGNED = (Kind.LSHR, Kind.UDIV, Kind.UREM)


def narrowed(b: Builder, register: int, width: int) -> int:
    """The low `width` bits, as an integer of that width is held."""
    if width == 64:
        return register
    if width == 32:
        return b.emit(Op.ADDIW, register)
    if width == 1:
        return b.emit(Op.ANDI, register, immediate=1)
    return b.emit(Op.SRAI, b.emit(Op.SLLI, register, immediate=64 - width), immediate=64 - width)


def zero_extended(b: Builder, register: int, width: int) -> int:
    if width in (1, 64):
        return register
    if width < 12:
        return b.emit(Op.ANDI, register, immediate=(1 << width) - 1)
    return b.emit(Op.SRLI, b.emit(Op.SLLI, register, immediate=64 - width), immediate=64 - width)


def select_binary(b: Builder, instruction: Instruction) -> int:
    kind, width, (left, right) = instruction.kind, instruction.type, instruction.args
    if disjoint := "disjoint" in instruction.flags and width >= 32:
        kind = Kind.ADD
    if isinstance(left, Constant) and (kind is Kind.ADD or kind is Kind.MUL or kind in _BITWISE):
        left, right = right, left
    is_odd = width != 32 and width != 64
    extend = is_odd and kind in _UNSIGNED
    first = zero_extended(b, b.value(left), width) if extend else b.value(left)
    result, made = None, len(b.block.uops)
    if isinstance(right, Constant):
        amount = right.value % (1 << width) if kind in _UNSIGNED else right.value
        result = _with_constant(b, kind, width, first, amount)
    if result is None:
        second = zero_extended(b, b.value(right), width) if extend else b.value(right)
        result = b.emit(_FORMS[kind][width == 32], first, second)
    if width == 32 and ("nsw" in instruction.flags or disjoint):
        # The promise is about the result alone, since a later pass may share the steps that lead to it.
        for uop in b.block.uops[made:]:
            uop.exact = uop.dest == result
    return narrowed(b, result, width) if is_odd and kind not in _BITWISE else result


def _with_constant(b: Builder, kind: Kind, width: int, register: int, amount: int) -> int | None:
    word = width == 32
    if kind is Kind.SUB:
        kind, amount = Kind.ADD, -amount
    if kind in _SHIFTS:
        return _shift(b, kind, word, register, amount % width)
    if len(_FORMS[kind]) == 4 and fits(amount):
        return b.emit(_FORMS[kind][2 + word], register, immediate=amount)
    if kind is Kind.AND and amount == 0xFFFFFFFF:
        return zero_extended(b, register, 32)
    if b.function.is_readable:
        return None
    if kind is Kind.MUL:
        return division.multiply(b, register, amount, word)
    if width > 32 or abs(amount) < 2:
        return None
    match kind:
        case Kind.SDIV:
            return division.signed_quotient(b, register, amount)
        case Kind.SREM:
            return division.signed_remainder(b, register, amount)
        case Kind.UDIV:
            return division.unsigned_quotient(b, register, amount, width)
        case Kind.UREM:
            return division.unsigned_remainder(b, register, amount, width)
    return None


def _shift(b: Builder, kind: Kind, word: bool, register: int, by: int) -> int:
    if kind is Kind.SHL and not word:
        return b.shift_left(register, by)
    before = b.definitions.get(register)
    if (
        kind is Kind.ASHR
        and not word
        and by <= 32
        and before
        and (before.op, before.immediate) == (Op.SLLI, 32)
    ):
        return b.shift_left(b.emit(Op.ADDIW, *before.sources), 32 - by)
    return b.emit(_FORMS[kind][2 + word], register, immediate=by)


def select_resize(b: Builder, instruction: Instruction) -> int:
    source, width = instruction.args[0], instruction.type
    if isinstance(source, Constant) and instruction.kind is Kind.ZEXT:
        return b.number(signed(source.value % (1 << source.type), 64))
    register = b.value(source)
    match instruction.kind:
        case Kind.TRUNC if width == 1 or "nsw" not in instruction.flags:
            return narrowed(b, register, width)
        case Kind.ZEXT if "nneg" not in instruction.flags:
            return zero_extended(b, register, source.type)
        case Kind.SEXT if source.type == 1:
            return b.emit(Op.SUB, ZERO, register)
        case Kind.FREEZE if width > 1:
            # A flag above may have been broken, and a frozen value must read the same at every use.
            return narrowed(b, register, width)
    return register


BINARY_KINDS = tuple(_FORMS)
