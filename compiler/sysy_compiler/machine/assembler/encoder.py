"""Turn one instruction into bytes, by the table of encodings. What depends on a label becomes a hole."""

from sysy_compiler.diagnostics.message import Message, plural
from sysy_compiler.machine.assembler import pseudo
from sysy_compiler.machine.assembler.errors import StatementError, shown
from sysy_compiler.machine.assembler.expressions import Expression, constant, parse
from sysy_compiler.machine.assembler.objects import ObjectFile
from sysy_compiler.machine.assembler.operands import (
    CSRS,
    REGISTERS,
    accesses,
    misfit,
    register,
    rounding,
    split_address,
)
from sysy_compiler.machine.assembler.relocations import Code, Part, Relocation, high, low
from sysy_compiler.target.encodings import Encoding, encodings
from sysy_compiler.target.fields import FIELDS, Field, Kind
from sysy_compiler.target.immediates import signed
from sysy_compiler.target.machines import Target

_UPPER, _LOWER = (FIELDS["upper"],), (FIELDS["i"], FIELDS["load"], FIELDS["store"])
# Each operator, with the fields that it may stand in.
_OPERATORS = {
    "%hi": (Part.HI, _UPPER),
    "%pcrel_hi": (Part.PCREL_HI, _UPPER),
    "%got_pcrel_hi": (Part.PCREL_HI, _UPPER),
    "%lo": (Part.LO, _LOWER),
    "%pcrel_lo": (Part.PCREL_LO, _LOWER),
    "%paired_lo": (Part.PAIRED_LO, _LOWER),
}


class Encoder:
    def __init__(self, file: ObjectFile) -> None:
        self._file = file
        self._encodings = encodings(file.target)
        # The bits of each register and plain number that a field has held.
        self._known: dict[tuple[Field, str], int] = {}

    def encode(self, mnemonic: str, operands: list[str]) -> Code:
        """Errors name `mnemonic`, which the user wrote, and not the real instructions that it stands for."""
        if operands and mnemonic in ("call", "tail", "jal", "j"):
            operands[-1] = operands[-1].removesuffix("@plt")
        contents, relocations = b"", []
        for real, texts in pseudo.expand(mnemonic, operands, self._file):
            encoding = self._encodings.get(real)
            if encoding is None:
                raise StatementError(self._why_unknown(mnemonic, real))
            word = encoding.bits
            for field, text in zip(encoding.fields, _one_for_each_field(encoding, texts), strict=False):
                if (bits := self._known.get((field, text))) is not None:
                    word |= bits
                    continue
                part, value = self._operand(text, field, mnemonic)
                if not isinstance(value, int) or part is not Part.WHOLE:
                    relocations.append(Relocation(len(contents), encoding.size, part, value, field, mnemonic))
                    continue
                if not field.holds(value):
                    raise misfit(value, field, mnemonic)
                bits = field.insert(value)
                word = word & ~field.mask | bits
                if field.kind is Kind.REGISTER or text.lstrip("-").isdecimal():
                    self._known[field, text] = bits
            contents += word.to_bytes(encoding.size, "little")
        return contents, tuple(relocations)

    def _operand(self, text: str, field: Field, mnemonic: str) -> tuple[Part, Expression]:
        match field.kind:
            case Kind.DISTANCE:
                return Part.DISTANCE, self._label(text)
            case Kind.NUMBER:
                return (
                    self._relocated(text, field)
                    if text[:1] == "%"
                    else (Part.WHOLE, self._number(text, field))
                )
            case Kind.REGISTER:
                return Part.WHOLE, register(text, field, mnemonic)
            case Kind.CSR:
                return Part.WHOLE, CSRS[text] if text in CSRS else constant(text, self._file)
            case Kind.ROUNDING:
                return Part.WHOLE, rounding(text)
        return Part.WHOLE, accesses(text)

    def _number(self, text: str, field: Field) -> Expression:
        value = parse(text, self._file)
        if value in REGISTERS:
            raise StatementError(
                Message("`{text}` is a register, and a number is needed here", text=shown(text))
            )
        if isinstance(value, int) and value > 0:
            # These two are negative numbers that are written without their sign.
            if field is FIELDS["c_upper"] and value >> 20 == 0:
                return signed(value, 20)
            if self._file.target is Target.RV32 and value >> 32 == 0:
                return signed(value, 32)
        return value

    def _label(self, text: str) -> Expression:
        value = parse(text, self._file)
        if isinstance(value, int):
            raise StatementError(Message("a label is needed here, not the number {value}", value=value))
        return value

    def _relocated(self, text: str, field: Field) -> tuple[Part, Expression]:
        name, bracket, rest = text.partition("(")
        name = name.rstrip()
        part, fields = _OPERATORS.get(name, (Part.WHOLE, ()))
        if field not in fields:
            raise StatementError(Message("`{operator}` cannot be used here", operator=shown(name)))
        # As in GNU as, `%lo(x)+4` means `%lo(x+4)`.
        inner = rest[:-1] if rest.find(")") == len(rest) - 1 and "(" not in rest else bracket + rest
        value = parse(inner, self._file)
        if name == "%got_pcrel_hi":
            value = self._file.got_entry(value)
        if isinstance(value, int) and part in (Part.HI, Part.LO):
            return Part.WHOLE, high(value, Target.RV32) if part is Part.HI else low(value)
        return part, value

    def _why_unknown(self, mnemonic: str, real: str) -> Message:
        for other in Target:
            if real in encodings(other):
                return Message("`{mnemonic}` exists only in {target}", mnemonic=mnemonic, target=other.name)
        for name, count in pseudo.COUNTS:
            if name == mnemonic:
                return plural(
                    "`{name}` takes {count} operand", "`{name}` takes {count} operands", count, name=name
                )
        return Message("there is no instruction `{mnemonic}`", mnemonic=shown(mnemonic))


def _one_for_each_field(encoding: Encoding, operands: list[str]) -> list[str]:
    """An address is two fields. A rounding mode may be left out."""
    missing = len(encoding.fields) - len(operands)
    if encoding.has_address:
        if missing == 1 and (address := split_address(operands[-1])):
            return [*operands[:-1], *address]
    elif missing == 0 or (missing == 1 and encoding.fields[-1].kind is Kind.ROUNDING):
        return operands
    names = [field.name for field in encoding.fields if field.kind is not Kind.ROUNDING]
    if not names:
        raise StatementError(Message("`{mnemonic}` takes no operands", mnemonic=encoding.mnemonic))
    if encoding.has_address:
        names[-2:] = ["{}({})".format(*names[-2:])]
    raise StatementError(
        Message("`{mnemonic}` takes the operands `{form}`", mnemonic=encoding.mnemonic, form=", ".join(names))
    )
