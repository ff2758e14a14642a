"""Select calls, parameters and returns, by the LP64D calling convention."""

from sysy_compiler.backend.ir import Slot, Uop
from sysy_compiler.backend.labels import symbol_label
from sysy_compiler.backend.routines import CLOBBERS, COPY, FILL, MOVE
from sysy_compiler.backend.select import floats
from sysy_compiler.backend.select.builder import Builder
from sysy_compiler.backend.select.memory import access
from sysy_compiler.llvm.ir import FLOAT, VOID, Constant, Instruction, Value, constant
from sysy_compiler.syntax.positions import LINE_MARK, Position
from sysy_compiler.target.instructions import Op
from sysy_compiler.target.registers import A0, CALL_CLOBBERS, FA0, FIRST_FLOAT, SP, place_arguments

_MOST_STORES = 32
_MOST_COPIED = 64
_EVERY_BYTE = 0x0101010101010101
_OUTGOING = "the outgoing arguments"


def receive_parameters(b: Builder, parameters: list[Instruction]) -> None:
    for parameter, place in zip(
        parameters, place_arguments(p.type == FLOAT for p in parameters), strict=True
    ):
        b.function.arguments.append((parameter.text, place))
        if place < 0:
            op = Op.FARGUMENT if parameter.type == FLOAT else Op.ARGUMENT
            b.registers[parameter] = b.emit(op, immediate=~place)
        else:
            b.registers[parameter] = b.emit(Op.FMV if place >= FIRST_FLOAT else Op.MV, place)
            b.block.uops[-1].exact = parameter.type == 32
    for parameter in parameters:
        if parameter.type == FLOAT and not b.function.floats[b.registers[parameter]]:
            b.registers[parameter] = b.emit(Op.FMV_W_X, b.registers[parameter])
        b.function.parameters[b.registers[parameter]] = parameter.text


def _pass_arguments(b: Builder, arguments: list[Value]) -> tuple[int, ...]:
    """Return the registers that carry them."""
    moves = []
    for argument, place in zip(arguments, place_arguments(a.type == FLOAT for a in arguments), strict=True):
        register, is_float = b.value(argument), argument.type == FLOAT
        if place < 0:
            b.add(Uop(Op.FSW if is_float else Op.SD, 0, (SP, register), ~place, region=_OUTGOING))
            b.function.outgoing = max(b.function.outgoing, ~place + 8)
        elif place >= FIRST_FLOAT:
            moves.append(Uop(Op.FMV, place, (register,)))
        else:
            moves.append(Uop(Op.MV, place, (b.emit(Op.FMV_X_W, register) if is_float else register,)))
    return tuple(b.add(move).dest for move in moves)


def _callee(b: Builder, call: Instruction) -> str:
    return symbol_label(call.text, b.function.name) if call.text.startswith("fn.") else call.text


def select_call(b: Builder, call: Instruction) -> int | None:
    kind, _, name = call.text.partition(".")
    if kind == "llvm":
        if not name.startswith("mem"):
            return floats.select_intrinsic(b, call)
        _select_block_move(b, call)
        return None
    if kind == "timer":
        timer, item, node = name.split(".")
        b.add(Uop(Op.LI, A0, symbol=LINE_MARK)).site = (Position(item, int(node)), *b.site[1:])
        b.add(Uop(Op.CALL, 0, (A0,), symbol=f"_sysy_{timer}", clobbers=CALL_CLOBBERS))
        return None
    result = 0 if call.type == VOID else FA0 if call.type == FLOAT else A0
    b.add(
        Uop(Op.CALL, result, _pass_arguments(b, call.args), symbol=_callee(b, call), clobbers=CALL_CLOBBERS)
    )
    return b.emit(Op.FMV if result == FA0 else Op.MV, result) if result else None


def can_end_with(call: Instruction, returned: list[Value]) -> bool:
    """LLVM marks a call `tail` if it uses nothing in this function's frame."""
    return (
        "tail" in call.flags
        and call.text.startswith("fn.")
        and returned in ([], [call])
        and min(place_arguments(a.type == FLOAT for a in call.args), default=0) >= 0
    )


def select_tail_call(b: Builder, call: Instruction) -> None:
    b.add(Uop(Op.TAIL, 0, _pass_arguments(b, call.args), symbol=_callee(b, call)))


def select_return(b: Builder, instruction: Instruction) -> None:
    b.add(Uop(Op.RET, 0, _pass_arguments(b, instruction.args)))


def _select_block_move(b: Builder, call: Instruction) -> None:
    """`memset`, `memcpy` or `memmove`. Every object is made of words, so lengths and addresses are too."""
    name, (dest, source, length) = call.text.split(".")[1], call.args[:3]
    size = length.value if isinstance(length, Constant) else -1
    if name != "memset":
        if 0 <= size <= _MOST_COPIED:
            for offset, word in [(at, access(b, Op.LW, source, at)) for at in range(0, size, 4)]:
                access(b, Op.SW, dest, offset, word)
            return
        routine = COPY if name == "memcpy" else MOVE
    else:
        routine, source = FILL, _pattern(b, source)
        base, start = b.addresses.get(dest, (0, 0))
        step = 8 if call.number >= 8 or (isinstance(base, Slot) and start % 8 == 0) else 4
        if 0 <= size <= step * _MOST_STORES:
            pattern = b.value(source)
            for offset in range(0, size, step):
                access(b, Op.SD if step == 8 <= size - offset else Op.SW, dest, offset, pattern)
            return
    b.add(Uop(Op.CALL, 0, _pass_arguments(b, [dest, source, length]), symbol=routine, clobbers=CLOBBERS))


def _pattern(b: Builder, byte: Value) -> Value:
    if isinstance(byte, Constant):
        return constant(64, byte.value % 256 * _EVERY_BYTE)
    spread = Constant(64, 0)
    b.registers[spread] = b.emit(Op.MUL, b.emit(Op.ANDI, b.value(byte), immediate=255), b.number(_EVERY_BYTE))
    return spread
