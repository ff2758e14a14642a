"""Write LLVM instructions, for the steps that simplify a function before selection."""

from sysy_compiler.llvm.ir import Instruction, Kind, Site, Value, constant


class Writer:
    """Where an operand is a plain number, it is a constant of the first operand's type."""

    def __init__(self) -> None:
        self.written: list[Instruction] = []
        self.site: Site = ()

    def make(self, kind: Kind, type: int, *args: Value) -> Instruction:
        self.written.append(Instruction(kind, type, list(args), self.site))
        return self.written[-1]

    def binary(self, kind: Kind, left: Value, right: Value | int) -> Instruction:
        return self.make(
            kind, left.type, left, constant(left.type, right) if isinstance(right, int) else right
        )

    def compare(self, predicate: str, left: Value, right: Value | int) -> Instruction:
        made = self.binary(Kind.ICMP, left, right)
        made.type, made.text = 1, predicate
        return made

    def select(self, condition: Value, yes: Value, no: Value) -> Instruction:
        return self.make(Kind.SELECT, yes.type, condition, yes, no)

    def resize(self, value: Value, width: int, extension: Kind = Kind.ZEXT) -> Value:
        if width == value.type:
            return value
        return self.make(extension if width > value.type else Kind.TRUNC, width, value)

    def become(self, instruction: Instruction, value: Value) -> None:
        """Make an instruction a copy of a value, so that its users need not change."""
        instruction.kind, instruction.type, instruction.args = Kind.BITCAST, value.type, [value]
        self.written.append(instruction)
