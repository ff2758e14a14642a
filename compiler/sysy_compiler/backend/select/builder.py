"""Append Uops to a block, and hand out the register that holds an LLVM value."""

from collections.abc import Callable

from sysy_compiler.backend.ir import Block, Function, Slot, Uop
from sysy_compiler.backend.labels import symbol_label
from sysy_compiler.llvm.ir import FLOAT, Constant, Instruction, Site, Symbol, Value
from sysy_compiler.target.immediates import fits, signed
from sysy_compiler.target.instructions import Op
from sysy_compiler.target.registers import ZERO

_FARTHEST_FOLDED = 1 << 24
"""A symbol plus an offset must stay within the reach of `lla`, wherever the offset points."""


class Builder:
    def __init__(self, function: Function, on_demand: Callable[["Builder", Instruction], int]) -> None:
        self.function = function
        self.block = Block("entry")
        self.site: Site = function.site
        self.registers: dict[Value, int] = {}
        self.definitions: dict[int, Uop] = {}
        self.addresses: dict[Value, tuple[int | Slot, int]] = {}
        """A pointer as a base and a constant offset, which a load or store can add at no cost."""
        self.regions: dict[Value, object] = {}
        self._on_demand = on_demand

    def add(self, uop: Uop) -> Uop:
        uop.site = self.site
        self.block.uops.append(uop)
        return uop

    def emit(
        self, op: Op, *sources: int, immediate: int = 0, symbol: str = "", slot: Slot | None = None
    ) -> int:
        dest = self.function.new_vreg(op.makes_float)
        uop = self.definitions[dest] = Uop(op, dest, sources, immediate, self.site, symbol, slot)
        self.block.uops.append(uop)
        return dest

    def new_block(self, name: str) -> Block:
        self.function.blocks.append(Block(name))
        return self.function.blocks[-1]

    def jump(self, target: Block) -> None:
        self.add(Uop(Op.J))
        self.block.successors = [target]

    def branch(self, op: Op, left: int, right: int, yes: Block, no: Block) -> None:
        if yes is no:
            self.jump(yes)
        else:
            self.add(Uop(op, 0, (left, right)))
            self.block.successors = [yes, no]

    def number(self, value: int) -> int:
        return self.emit(Op.LI, immediate=value) if value else ZERO

    def symbol(self, name: str, offset: int) -> int:
        if abs(offset) >= _FARTHEST_FOLDED:
            return self.plus(self.symbol(name, 0), signed(offset, 64))
        return self.emit(Op.LLA, immediate=offset, symbol=symbol_label(name, self.function.name))

    def plus(self, register: int, amount: int) -> int:
        if fits(amount):
            return self.emit(Op.ADDI, register, immediate=amount) if amount else register
        return self.emit(Op.ADD, register, self.number(amount))

    def shift_left(self, register: int, by: int) -> int:
        """Scaling a zero-extended value shortens the second shift of the extension instead."""
        right = self.definitions.get(register)
        if by and right and right.op is Op.SRLI and right.immediate > by:
            left = self.definitions.get(right.sources[0])
            if left and left.op is Op.SLLI and left.immediate >= right.immediate:
                return self.emit(Op.SRLI, left.dest, immediate=right.immediate - by)
        return self.emit(Op.SLLI, register, immediate=by) if by else register

    def value(self, value: Value) -> int:
        """Constants and comparisons are made at each use; a later pass shares and hoists them."""
        register = self.registers.get(value)
        if register is not None:
            return register
        if isinstance(value, Constant):
            return (
                self.emit(Op.FLI, immediate=value.value) if value.type == FLOAT else self.number(value.value)
            )
        if isinstance(value, Symbol):
            return self.symbol(value.name, value.offset)
        if value in self.addresses:
            base, offset = self.addresses[value]
            return (
                self.emit(Op.FRAME, immediate=offset, slot=base)
                if isinstance(base, Slot)
                else self.plus(base, offset)
            )
        outer, self.site = self.site, value.site or self.site
        register = self._on_demand(self, value)
        self.site = outer
        return register
