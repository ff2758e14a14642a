"""Select comparisons, as values and fused with the branches that test them."""

from collections.abc import Mapping

from sysy_compiler.backend.ir import Block
from sysy_compiler.backend.select.builder import Builder
from sysy_compiler.llvm.ir import Constant, Instruction, Kind, Value
from sysy_compiler.target.immediates import fits
from sysy_compiler.target.instructions import OPPOSITE, Op
from sysy_compiler.target.registers import ZERO

# The branch, and whether it takes the operands in the opposite order.
_BRANCHES = {
    "eq": (Op.BEQ, False),
    "ne": (Op.BNE, False),
    "slt": (Op.BLT, False),
    "sge": (Op.BGE, False),
    "sgt": (Op.BLT, True),
    "sle": (Op.BGE, True),
    "ult": (Op.BLTU, False),
    "uge": (Op.BGEU, False),
    "ugt": (Op.BLTU, True),
    "ule": (Op.BGEU, True),
}
_ORDERED = {"oeq": Op.FEQ, "olt": Op.FLT, "ole": Op.FLE, "ogt": Op.FLT, "oge": Op.FLE}
_NEGATED = {"une": "oeq", "uge": "olt", "ugt": "ole", "ule": "ogt", "ult": "oge", "ueq": "one", "uno": "ord"}
_DEEPEST = 32


def _comparison(instruction: Instruction) -> tuple[Op, Value, Value]:
    left, right = instruction.args
    either_way = "samesign" in instruction.flags and instruction.text[0] == "u"
    op, swapped = _BRANCHES["s" + instruction.text[1:] if either_way else instruction.text]
    if left.type == 1 and instruction.text[0] == "s":
        swapped = not swapped  # with a sign, true is -1
    if isinstance(right, Constant) and op is Op.BLT and right.value == (-1 if swapped else 1):
        op, swapped, right = Op.BGE, not swapped, Constant(right.type, 0)
    return (op, right, left) if swapped else (op, left, right)


def _float_test(b: Builder, instruction: Instruction) -> tuple[int, bool]:
    """A register that holds 0 or 1, and whether the comparison is its opposite."""
    left, right = map(b.value, instruction.args)
    predicate = _NEGATED.get(instruction.text, instruction.text)
    if predicate in ("ogt", "oge"):
        left, right = right, left
    if predicate == "one":
        test = b.emit(Op.OR, b.emit(Op.FLT, left, right), b.emit(Op.FLT, right, left))
    elif predicate == "ord":
        test = b.emit(Op.AND, b.emit(Op.FEQ, left, left), b.emit(Op.FEQ, right, right))
    elif predicate in ("true", "false"):
        test = b.number(int(predicate == "true"))
    else:
        test = b.emit(_ORDERED[predicate], left, right)
    return test, instruction.text in _NEGATED


def logic_of(instruction: Instruction) -> tuple[Kind, Value, Value] | None:
    """Recognise `and` or `or` of two truth values, which LLVM also writes as a `select`."""
    args = instruction.args
    if instruction.type != 1:
        return None
    if instruction.kind is Kind.AND or instruction.kind is Kind.OR:
        return instruction.kind, args[0], args[1]
    if instruction.kind is Kind.SELECT:
        if isinstance(args[2], Constant) and not args[2].value:
            return Kind.AND, args[0], args[1]
        if isinstance(args[1], Constant) and args[1].value:
            return Kind.OR, args[0], args[2]
    return None


def truth_value(b: Builder, instruction: Instruction) -> int:
    if instruction.kind is Kind.FCMP:
        test, negated = _float_test(b, instruction)
        return b.emit(Op.XORI, test, immediate=1) if negated else test
    op, left, right = _comparison(instruction)
    small = right.value if isinstance(right, Constant) and fits(right.value) else None
    if op is Op.BEQ or op is Op.BNE:
        differs = b.value(left)
        if small != 0:
            differs = (
                b.emit(Op.XORI, differs, immediate=small)
                if small
                else b.emit(Op.XOR, differs, b.value(right))
            )
        return b.emit(Op.SLTIU, differs, immediate=1) if op is Op.BEQ else b.emit(Op.SLTU, ZERO, differs)
    negated = op is Op.BGE or op is Op.BGEU
    is_signed = (OPPOSITE[op] if negated else op) is Op.BLT
    if small is None:
        less = b.emit(Op.SLT if is_signed else Op.SLTU, b.value(left), b.value(right))
    else:
        less = b.emit(Op.SLTI if is_signed else Op.SLTIU, b.value(left), immediate=small)
    return b.emit(Op.XORI, less, immediate=1) if negated else less


def branch_on(
    b: Builder, condition: Value, yes: Block, no: Block, local: Mapping[Value, bool], depth: int = 0
) -> None:
    """End the block. Logic that is `local`, made here for this test alone, becomes a chain of branches."""
    if not isinstance(condition, Instruction):
        b.branch(Op.BNE, b.value(condition), ZERO, yes, no)
    elif condition.kind is Kind.ICMP:
        op, left, right = _comparison(condition)
        b.site = condition.site or b.site
        b.branch(op, b.value(left), b.value(right), yes, no)
    elif condition.kind is Kind.FCMP:
        b.site = condition.site or b.site
        test, negated = _float_test(b, condition)
        b.branch(Op.BEQ if negated else Op.BNE, test, ZERO, yes, no)
    elif local.get(condition) and depth < _DEEPEST and (logic := logic_of(condition)):
        kind, first, second = logic
        rest = b.new_block(kind.value)
        branch_on(b, first, *((rest, no) if kind is Kind.AND else (yes, rest)), local, depth + 1)
        b.block = rest
        branch_on(b, second, yes, no, local, depth + 1)
    else:
        b.branch(Op.BNE, b.value(condition), ZERO, yes, no)


def search_cases(b: Builder, register: int, cases: list[tuple[int, Block]], otherwise: Block) -> None:
    """A binary search. With its constants hoisted, it beats a table's load and jump."""
    if len(cases) > 3:
        half = len(cases) // 2
        below, above = b.new_block("case"), b.new_block("case")
        b.branch(Op.BLT, register, b.number(cases[half][0]), below, above)
        for block, share in ((below, cases[:half]), (above, cases[half:])):
            b.block = block
            search_cases(b, register, share, otherwise)
        return
    for value, target in cases:
        rest = b.new_block("case")
        b.branch(Op.BEQ, register, b.number(value), target, rest)
        b.block = rest
    b.jump(otherwise)
