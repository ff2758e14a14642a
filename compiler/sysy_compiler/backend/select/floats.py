"""Select float arithmetic and conversions."""

from sysy_compiler.backend.select.builder import Builder
from sysy_compiler.backend.select.integers import narrowed, zero_extended
from sysy_compiler.llvm.ir import FLOAT, Constant, Instruction, Kind, UnsupportedError
from sysy_compiler.target.instructions import Op
from sysy_compiler.target.registers import ZERO

_ARITHMETIC = {
    Kind.FADD: Op.FADD,
    Kind.FSUB: Op.FSUB,
    Kind.FMUL: Op.FMUL,
    Kind.FDIV: Op.FDIV,
    Kind.FNEG: Op.FNEG,
}
_INTRINSICS = {"fabs": Op.FABS, "copysign": Op.FSGNJ, "minnum": Op.FMIN, "maxnum": Op.FMAX}
ARITHMETIC_KINDS = tuple(_ARITHMETIC)


def select_arithmetic(b: Builder, instruction: Instruction) -> int:
    operands = [b.value(arg) for arg in instruction.args]
    if instruction.type == FLOAT:
        return b.emit(_ARITHMETIC[instruction.kind], *operands)
    if instruction.kind is not Kind.FNEG:
        raise UnsupportedError("arithmetic in double precision")
    return b.emit(Op.XOR, *operands, b.number(-(1 << 63)))


def select_conversion(b: Builder, instruction: Instruction) -> int:
    kind, target, source = instruction.kind, instruction.type, instruction.args[0].type
    register = b.value(instruction.args[0])
    if kind is Kind.BITCAST:
        return (
            register if source == target else b.emit(Op.FMV_W_X if target == FLOAT else Op.FMV_X_W, register)
        )
    if kind is Kind.FPEXT:
        return b.emit(Op.FMV_X_D, b.emit(Op.FCVT_D_S, register))
    if kind is Kind.FPTOSI and target == 32:
        return b.emit(Op.FCVT_W_S, register)
    if kind is Kind.FPTOSI or kind is Kind.FPTOUI:
        return narrowed(b, b.emit(Op.FCVT_L_S, register), target)
    unsigned = kind is Kind.UITOFP and "nneg" not in instruction.flags
    if unsigned:
        register = zero_extended(b, register, source)
    elif source == 1:
        register = b.emit(Op.SUB, ZERO, register)
    if target != FLOAT:
        return b.emit(Op.FMV_X_D, b.emit(Op.FCVT_D_L, register))
    return b.emit(Op.FCVT_S_LU if unsigned else Op.FCVT_S_W if source <= 32 else Op.FCVT_S_L, register)


def select_intrinsic(b: Builder, call: Instruction) -> int:
    name, first = call.text.split(".")[1], b.value(call.args[0])
    if name == "is" and isinstance(test := call.args[1], Constant):
        # LLVM lists the two kinds of NaN first, and `fclass.s` last.
        classes = test.value >> 2 & 0xFF | (test.value & 3) << 8
        return b.emit(Op.SLTU, ZERO, b.emit(Op.ANDI, b.emit(Op.FCLASS, first), immediate=classes))
    if name == "fabs" and call.type != FLOAT:
        return zero_extended(b, first, 63)
    if name not in _INTRINSICS or call.type != FLOAT:
        raise UnsupportedError(f"the intrinsic `{call.text}`")
    return b.emit(_INTRINSICS[name], first, *map(b.value, call.args[1:]))
