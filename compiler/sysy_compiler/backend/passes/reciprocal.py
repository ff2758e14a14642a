"""Division by an invariant integer: multiply by the reciprocal of a divisor that a loop does not change.

Before the loop, m = 2**62 / d, rounded away from zero. Then x / d is the upper half of (4 * x) * m, plus
one if that is negative. The error of m is at most |d| / 2**62 of it, too little to reach the next
quotient from any 32-bit x. Dividing by zero does not trap on RISC-V, so m can be made early.
"""

from sysy_compiler.backend.ir import FIRST_VREG, Block, Function, Uop
from sysy_compiler.backend.passes.induction import Values
from sysy_compiler.backend.passes.loop_invariants import add_preheaders, coldest_home
from sysy_compiler.target.instructions import Op

_WORTHWHILE = 4.0
"""Making m takes as long as two or three divisions."""


def use_reciprocals(function: Function) -> None:
    if not any(_is_division(uop) for block in function.blocks if block.loop for uop in block.uops):
        return
    add_preheaders(function)
    values, reciprocals = Values(function), dict[tuple[Block, int], int]()
    for block in function.blocks:
        uops = []
        for uop in block.uops:
            if _is_division(uop) and (home := _early_home(values, block, uop.sources[1])):
                key = home, uop.sources[1]
                if key not in reciprocals:
                    reciprocals[key] = _reciprocal(values, *key)
                uops += _multiply(function, uop, reciprocals[key])
            else:
                uops.append(uop)
        block.uops = uops


def _is_division(uop: Uop) -> bool:
    return (uop.op is Op.DIVW or uop.op is Op.REMW) and uop.sources[1] >= FIRST_VREG


def _early_home(values: Values, block: Block, divisor: int) -> Block | None:
    """The preheader where the divisor is known that runs least often, if that is seldom enough."""
    best = coldest_home(block, [values.homes[divisor]])
    return best if best.frequency * _WORTHWHILE <= block.frequency else None


def _reciprocal(values: Values, block: Block, divisor: int) -> int:
    sign = values.emit(block, Op.ORI, values.emit(block, Op.SRAI, divisor, immediate=63), immediate=1)
    truncated = values.emit(block, Op.DIV, values.emit(block, Op.LI, immediate=1 << 62), divisor)
    return values.emit(block, Op.ADD, truncated, sign)


def _multiply(function: Function, division: Uop, reciprocal: int) -> list[Uop]:
    uops: list[Uop] = []

    def emit(op: Op, *sources: int, immediate: int = 0) -> int:
        uops.append(Uop(op, function.new_vreg(False), sources, immediate, division.site))
        return uops[-1].dest

    dividend, divisor = division.sources
    floor = emit(Op.MULH, emit(Op.SLLI, dividend, immediate=2), reciprocal)
    quotient = emit(Op.ADDW, floor, emit(Op.SRLI, floor, immediate=63))
    if division.op is Op.REMW:
        emit(Op.SUBW, dividend, emit(Op.MULW, quotient, divisor))
    uops[-1].dest = division.dest
    return uops
