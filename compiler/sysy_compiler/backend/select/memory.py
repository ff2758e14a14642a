"""Select addresses, loads and stores, keeping constant offsets for the instructions' offset fields."""

from sysy_compiler.backend.ir import Slot, Uop
from sysy_compiler.backend.select.builder import Builder
from sysy_compiler.backend.select.division import multiply
from sysy_compiler.backend.select.integers import narrowed
from sysy_compiler.llvm.ir import FLOAT, Constant, Instruction, Kind, Symbol, UnsupportedError, Value
from sysy_compiler.llvm.spelling import owner_of_slot
from sysy_compiler.target.immediates import fits, signed
from sysy_compiler.target.instructions import Op
from sysy_compiler.target.registers import SP

_ACCESSES = {
    1: (Op.LB, Op.SB),
    8: (Op.LB, Op.SB),
    16: (Op.LH, Op.SH),
    32: (Op.LW, Op.SW),
    64: (Op.LD, Op.SD),
    FLOAT: (Op.FLW, Op.FSW),
}
_MOST_TRACED = 64


def select_alloca(b: Builder, instruction: Instruction) -> None:
    name = owner_of_slot(instruction.text) or "local"
    b.function.slots.append(Slot(f"{name}.{len(b.function.slots)}", instruction.number))
    b.addresses[instruction] = b.function.slots[-1], 0


def _peel(index: Value) -> tuple[Value, int]:
    """Take a constant term out of a subscript, where no overflow can come between them."""
    while isinstance(index, Instruction) and index.kind is Kind.SEXT and index.args[0].type > 1:
        index = index.args[0]
    if isinstance(index, Instruction) and isinstance(
        term := index.args[-1] if index.args else None, Constant
    ):
        adds = index.kind is Kind.ADD and (index.type == 64 or "nsw" in index.flags)
        if (adds or "disjoint" in index.flags) and abs(term.value) < 256:
            return index.args[0], term.value
    return index, 0


def select_address(b: Builder, instruction: Instruction, feeds_phi: bool) -> None:
    pointer, offset, terms = instruction.args[0], instruction.number, []
    for index, scale in zip(instruction.args[1:], instruction.scales, strict=True):
        variable, term = _peel(index)
        if fits(offset + term * scale):
            index, offset = variable, offset + term * scale
        terms.append(multiply(b, b.value(index), scale, word=False))
    base, offset = _base_and_offset(b, pointer, offset, far_ok=not terms)
    if terms:
        if isinstance(base, Slot):
            far = offset - signed(offset, 12)
            base, offset = b.emit(Op.FRAME, immediate=far, slot=base), offset - far
        for scaled in terms:
            base = b.emit(Op.ADD, base, scaled)
    b.addresses[instruction] = base, offset
    if not isinstance(base, Slot):
        b.registers[instruction] = b.plus(base, offset)
        if feeds_phi:
            # An offset from a loop's old pointer would keep it live together with the new one.
            del b.addresses[instruction]


def _base_and_offset(b: Builder, pointer: Value, offset: int, far_ok: bool = False) -> tuple[int | Slot, int]:
    """Unless `far_ok`, the offset from a register fits an instruction."""
    if isinstance(pointer, Symbol):
        offset += pointer.offset
        far = offset - signed(offset, 12)
        return b.symbol(pointer.name, far), offset - far
    base, more = b.addresses.get(pointer) or (b.value(pointer), 0)
    offset = signed(offset + more, 64)
    if far_ok or isinstance(base, Slot):
        return base, offset
    far = offset - signed(offset, 12)
    return b.plus(base, signed(far, 64)), offset - far


def _region(b: Builder, pointer: Value) -> object:
    """The one object that a pointer can be based on, if there is one that no other name reaches."""
    if isinstance(pointer, Symbol):
        return pointer.name
    if pointer in b.regions:
        return b.regions[pointer]
    roots: set[object] = set()
    waiting, seen = list[Value]([pointer]), set[Value]()
    while waiting and len(seen) < _MOST_TRACED:
        value: Value = waiting.pop()
        if value in seen:
            continue
        seen.add(value)
        if not isinstance(value, Instruction):
            roots.add(value.name if isinstance(value, Symbol) else None)
        elif value.kind is Kind.ADDRESS:
            waiting.append(value.args[0])
        elif value.kind is Kind.PHI or value.kind is Kind.SELECT:
            waiting += value.args[value.kind is Kind.SELECT :]
        else:
            roots.add(value if value.kind is Kind.ALLOCA or "noalias" in value.flags else None)
    region = b.regions[pointer] = roots.pop() if len(roots) == 1 and not waiting else None
    return region


def access(b: Builder, op: Op, pointer: Value, offset: int, *stored: int) -> int:
    base, offset = _base_and_offset(b, pointer, offset)
    slot, register = (base, SP) if isinstance(base, Slot) else (None, base)
    dest = 0 if stored else b.function.new_vreg(op.makes_float)
    b.add(Uop(op, dest, (register, *stored), offset, slot=slot, region=_region(b, pointer)))
    return dest


def _ops_for(type: int) -> tuple[Op, Op]:
    if type not in _ACCESSES:
        raise UnsupportedError(f"a load or store of {type} bits")
    return _ACCESSES[type]


def select_load(b: Builder, instruction: Instruction) -> int:
    pointer, width = instruction.args[0], instruction.type
    if width == 64 and instruction.number < 8:
        low = b.emit(Op.SRLI, b.emit(Op.SLLI, access(b, Op.LW, pointer, 0), immediate=32), immediate=32)
        return b.emit(Op.OR, low, b.emit(Op.SLLI, access(b, Op.LW, pointer, 4), immediate=32))
    loaded = access(b, _ops_for(width)[0], pointer, 0)
    return narrowed(b, loaded, 1) if width == 1 else loaded


def select_store(b: Builder, instruction: Instruction) -> None:
    value, pointer = instruction.args
    if isinstance(value, Constant) and value.type == FLOAT:
        value = Constant(32, value.value)
    register = b.value(value)
    if value.type == 64 and instruction.number < 8:
        access(b, Op.SW, pointer, 0, register)
        access(b, Op.SW, pointer, 4, b.emit(Op.SRLI, register, immediate=32))
    else:
        access(b, _ops_for(value.type)[1], pointer, 0, register)
