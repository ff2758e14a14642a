"""Legalisation: split integers of 65 to 128 bits into two halves.

LLVM makes them when it replaces a loop by a formula, such as n * (n - 1) / 2 in 65 bits. The upper half
has the type of the bits that remain, so it needs no care that other narrow integers do not get.
"""

from sysy_compiler.backend.select.writer import Writer
from sysy_compiler.llvm.ir import Constant, Function, Instruction, Kind, UnsupportedError, Value, constant

_Halves = tuple[Value, Value]


def split_wide_integers(function: Function) -> None:
    splitter = _Splitter()
    for block in function.blocks:
        splitter.written = []
        for instruction in block.instructions:
            if instruction.type > 64 or (instruction.args and instruction.args[0].type > 64):
                splitter.split(instruction)
            else:
                splitter.written.append(instruction)
        block.instructions = splitter.written


class _Splitter(Writer):
    def __init__(self) -> None:
        super().__init__()
        self._halves: dict[Value, tuple[Instruction, Instruction]] = {}

    def halves(self, value: Value) -> _Halves:
        if isinstance(value, Constant):
            return constant(64, value.value), constant(value.type - 64, value.value >> 64)
        return self._stand_ins(value)

    def _stand_ins(self, value: Value) -> tuple[Instruction, Instruction]:
        if value.type > 128:
            raise UnsupportedError(f"an integer of {value.type} bits")
        if value not in self._halves:
            self._halves[value] = Instruction(Kind.PHI, 64), Instruction(Kind.PHI, value.type - 64)
        return self._halves[value]

    def split(self, instruction: Instruction) -> None:
        self.site = instruction.site
        if instruction.kind is Kind.PHI:
            for index, half in enumerate(self._stand_ins(instruction)):
                half.args, half.blocks = (
                    [self.halves(arg)[index] for arg in instruction.args],
                    instruction.blocks,
                )
                self.written.append(half)
        elif instruction.kind is Kind.ICMP:
            self.become(instruction, self._compare(instruction.text, *map(self.halves, instruction.args)))
        elif instruction.kind is Kind.TRUNC and instruction.type <= 64:
            self.become(instruction, self.resize(self.halves(instruction.args[0])[0], instruction.type))
        else:
            for half, value in zip(self._stand_ins(instruction), self._compute(instruction), strict=True):
                self.become(half, self.resize(value, half.type))

    def _compare(self, predicate: str, left: _Halves, right: _Halves) -> Value:
        low = self.compare(predicate if predicate in ("eq", "ne") else "u" + predicate[1:], left[0], right[0])
        return self.select(
            self.compare("eq", left[1], right[1]), low, self.compare(predicate, left[1], right[1])
        )

    def _compute(self, instruction: Instruction) -> _Halves:
        kind, args, upper = instruction.kind, instruction.args, instruction.type - 64
        if kind is Kind.SELECT:
            yes, no = self.halves(args[1]), self.halves(args[2])
            return self.select(args[0], yes[0], no[0]), self.select(args[0], yes[1], no[1])
        if args[0].type <= 64:
            low = self.resize(args[0], 64, kind)
            return low, self.binary(Kind.ASHR, low, 63) if kind is Kind.SEXT else constant(upper, 0)
        low, high = self.halves(args[0])
        if len(args) == 1:
            return low, self.resize(high, upper, kind)
        if kind in (Kind.SHL, Kind.LSHR, Kind.ASHR) and isinstance(args[1], Constant):
            extension = Kind.SEXT if kind is Kind.ASHR else Kind.ZEXT
            return self._shift(kind, low, self.resize(high, 64, extension), args[1].value)
        return self._combine(kind, (low, high), self.halves(args[1]))

    def _combine(self, kind: Kind, left: _Halves, right: _Halves) -> _Halves:
        low, upper = self.binary(kind, left[0], right[0]), left[1].type
        if kind in (Kind.AND, Kind.OR, Kind.XOR):
            return low, self.binary(kind, left[1], right[1])
        if kind in (Kind.ADD, Kind.SUB):
            carry = (
                self.compare("ult", low, left[0])
                if kind is Kind.ADD
                else self.compare("ult", left[0], right[0])
            )
            return low, self.binary(kind, self.binary(kind, left[1], right[1]), self.resize(carry, upper))
        if kind is not Kind.MUL:
            raise UnsupportedError(f"`{kind.value}` on more than 64 bits")
        high = self.resize(self.binary(Kind.MULHU, left[0], right[0]), upper)
        for one, other in ((left[1], right[0]), (right[1], left[0])):
            high = self.binary(Kind.ADD, high, self.binary(Kind.MUL, one, self.resize(other, upper)))
        return low, high

    def _shift(self, kind: Kind, low: Value, high: Value, by: int) -> _Halves:
        zero = constant(64, 0)
        if by == 0:
            return low, high
        if kind is Kind.SHL:
            if by >= 64:
                return zero, self.binary(kind, low, by - 64)
            carried = self.binary(Kind.LSHR, low, 64 - by)
            return self.binary(kind, low, by), self.binary(Kind.OR, self.binary(kind, high, by), carried)
        if by >= 64:
            return self.binary(kind, high, by - 64), self.binary(
                kind, high, 63
            ) if kind is Kind.ASHR else zero
        carried = self.binary(Kind.SHL, high, 64 - by)
        return self.binary(Kind.OR, self.binary(Kind.LSHR, low, by), carried), self.binary(kind, high, by)
