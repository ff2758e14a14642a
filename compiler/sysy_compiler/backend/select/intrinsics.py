"""Legalisation: spell out the integer intrinsics that RV64GC has no instruction for.

%m = call @llvm.smax(%a, %b)   →   %c = icmp sgt %a, %b
                                   %m = select %c, %a, %b
"""

from collections.abc import Callable

from sysy_compiler.backend.select.writer import Writer
from sysy_compiler.llvm.ir import Constant, Function, Instruction, Kind, Value, constant

_HINTS = (
    "llvm.assume",
    "llvm.lifetime.",
    "llvm.experimental.noalias.",
    "llvm.dbg.",
    "llvm.invariant.",
    "llvm.sideeffect",
)
_EXTREMES = {"smax": "sgt", "smin": "slt", "umax": "ugt", "umin": "ult"}
_CHECKED = {"add": Kind.ADD, "sub": Kind.SUB, "mul": Kind.MUL}


def expand_intrinsics(function: Function) -> None:
    writer, pairs = Writer(), _find_pairs(function)
    for block in function.blocks:
        writer.written = []
        for instruction in block.instructions:
            writer.site = instruction.site
            if instruction in pairs:
                _split_pair(writer, instruction, pairs)
            elif instruction.kind is Kind.EXTRACT:
                writer.become(instruction, pairs[instruction.args[0]][instruction.number])
            elif instruction.kind is not Kind.CALL or not instruction.text.startswith("llvm."):
                writer.written.append(instruction)
            elif instruction.text.startswith(_HINTS) or ".with.overflow." in instruction.text:
                continue
            elif expansion := _EXPANSIONS.get(name := instruction.text.split(".")[1]):
                writer.become(instruction, expansion(writer, name, instruction))
            else:
                writer.written.append(instruction)
        block.instructions = writer.written


_Pairs = dict[Value, tuple[Instruction, Instruction]]


def _find_pairs(function: Function) -> _Pairs:
    """The results of overflow checks and all that pass them on, each with stand-ins for its two fields."""
    pairs: _Pairs = {}
    waiting = [i.args[0] for block in function.blocks for i in block.instructions if i.kind is Kind.EXTRACT]
    for pair in waiting:
        if isinstance(pair, Instruction) and pair not in pairs:
            pairs[pair] = Instruction(pair.kind, pair.type), Instruction(pair.kind, 1)
            waiting += [] if pair.kind is Kind.CALL else pair.args[pair.kind is Kind.SELECT :]
    return pairs


def _split_pair(w: Writer, pair: Instruction, pairs: _Pairs) -> None:
    if pair.kind is Kind.CALL:
        for field, value in zip(pairs[pair], _checked(w, pair.text.split(".")[1], *pair.args), strict=True):
            w.become(field, value)
        return
    for index, field in enumerate(pairs[pair]):
        field.args = [pairs[arg][index] if arg in pairs else arg for arg in pair.args]
        field.site, field.blocks = pair.site, pair.blocks
        w.written.append(field)


def _checked(w: Writer, name: str, left: Value, right: Value) -> tuple[Value, Value]:
    """The wrapped result of `sadd`, `umul` and their like, and whether it wrapped."""
    extension, kind = Kind.SEXT if name[0] == "s" else Kind.ZEXT, _CHECKED[name[1:]]
    wide = 64 if left.type <= 32 else 128
    exact = w.binary(kind, w.resize(left, wide, extension), w.resize(right, wide, extension))
    wrapped = w.binary(kind, left, right)
    return wrapped, w.compare("ne", exact, w.resize(wrapped, wide, extension))


def _saturate(w: Writer, name: str, call: Instruction) -> Value:
    left, right = call.args
    wrapped, overflowed = _checked(w, name, left, right)
    limit: Value = constant(call.type, -1 if name == "uadd" else 0)
    if name[0] == "s":
        limit = w.binary(Kind.XOR, w.binary(Kind.ASHR, wrapped, call.type - 1), 1 << (call.type - 1))
    return w.select(overflowed, limit, wrapped)


def _extreme(w: Writer, name: str, call: Instruction) -> Value:
    left, right = call.args
    return w.select(w.compare(_EXTREMES[name], left, right), left, right)


def _absolute(w: Writer, name: str, call: Instruction) -> Value:
    sign = w.binary(Kind.ASHR, call.args[0], call.type - 1)
    return w.binary(Kind.SUB, w.binary(Kind.XOR, call.args[0], sign), sign)


def _three_way(w: Writer, name: str, call: Instruction) -> Value:
    more, less = (w.resize(w.compare(name[0] + order, *call.args), call.type) for order in ("gt", "lt"))
    return w.binary(Kind.SUB, more, less)


def _funnel(w: Writer, name: str, call: Instruction) -> Value:
    high, low, amount = call.args
    width = call.type
    if isinstance(amount, Constant):
        by = amount.value % (1 << width) % width
        if not by:
            return high if name == "fshl" else low
        by = by if name == "fshl" else width - by
        return w.binary(Kind.OR, w.binary(Kind.SHL, high, by), w.binary(Kind.LSHR, low, width - by))
    amount = w.binary(Kind.UREM, amount, width)
    rest = w.binary(Kind.SUB, constant(width, width - 1), amount)
    if name == "fshl":
        high, low = w.binary(Kind.SHL, high, amount), w.binary(Kind.LSHR, w.binary(Kind.LSHR, low, 1), rest)
    else:
        high, low = w.binary(Kind.SHL, w.binary(Kind.SHL, high, 1), rest), w.binary(Kind.LSHR, low, amount)
    return w.binary(Kind.OR, high, low)


def _count_bits(w: Writer, name: str, call: Instruction) -> Value:
    value, width = call.args[0], call.type
    if name == "cttz":
        value = w.binary(Kind.AND, w.binary(Kind.SUB, value, 1), w.binary(Kind.XOR, value, -1))
    elif name == "ctlz":
        for power in range((width - 1).bit_length()):
            value = w.binary(Kind.OR, value, w.binary(Kind.LSHR, value, 1 << power))
        value = w.binary(Kind.XOR, value, -1)
    value = w.resize(value, 32 if width <= 32 else 64)
    ones = (1 << value.type) // 255
    for shift, mask in ((1, 0x55), (2, 0x33), (4, 0x0F)):
        upper = w.binary(Kind.AND, w.binary(Kind.LSHR, value, shift), mask * ones)
        value = w.binary(Kind.ADD, w.binary(Kind.AND, value, mask * ones), upper)
    return w.resize(w.binary(Kind.LSHR, w.binary(Kind.MUL, value, ones), value.type - 8), width)


def _reverse(w: Writer, name: str, call: Instruction) -> Value:
    value = w.resize(call.args[0], 64)
    for shift in (32, 16, 8) if name == "bswap" else (32, 16, 8, 4, 2, 1):
        mask = (1 << 64) // ((1 << shift) + 1)
        upper = w.binary(Kind.AND, w.binary(Kind.LSHR, value, shift), mask)
        value = w.binary(Kind.OR, w.binary(Kind.SHL, w.binary(Kind.AND, value, mask), shift), upper)
    return w.resize(w.binary(Kind.LSHR, value, 64 - call.type), call.type)


_EXPANSIONS: dict[str, Callable[[Writer, str, Instruction], Value]] = {
    **dict.fromkeys(_EXTREMES, _extreme),
    **dict.fromkeys(("sadd", "ssub", "uadd", "usub"), _saturate),
    **dict.fromkeys(("scmp", "ucmp"), _three_way),
    **dict.fromkeys(("fshl", "fshr"), _funnel),
    **dict.fromkeys(("ctpop", "ctlz", "cttz"), _count_bits),
    **dict.fromkeys(("bswap", "bitreverse"), _reverse),
    "abs": _absolute,
}
