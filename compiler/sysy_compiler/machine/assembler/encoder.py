"""Turn one instruction into 32-bit words, by the table of instructions.

Each function raises ValueError, with the cause, for what cannot be encoded.
"""

import re
from typing import NamedTuple

from sysy_compiler.target.immediates import signed, steps_to
from sysy_compiler.target.instructions import BY_MNEMONIC, Form, Op
from sysy_compiler.target.registers import FIRST_FLOAT, NUMBERS, RA, ZERO

_RD, _RS1, _RS2 = 7, 15, 20
_AUIPC, _JALR, _ECALL = 0x17, 0x67, 0x73
_TAIL_REGISTER = NUMBERS["t1"]
_SHIFT_WIDTHS = {Op.SLLI: 64, Op.SRLI: 64, Op.SRAI: 64, Op.SLLIW: 32, Op.SRLIW: 32, Op.SRAIW: 32}
# Sign injections that name their one source twice.
_REPEATING = (Op.FMV, Op.FNEG, Op.FABS)
_ENCODINGS = {op: op.encoding for op in Op if op.encoding is not None}


def _operand_pattern(form: Form) -> re.Pattern[str]:
    """Each field of the template becomes a named group, and blanks may stand around a comma."""
    template = re.sub(r"[()]", r"\\\g<0>", form.template).replace(", ", r"\s*,\s*")
    return re.compile(re.sub(r"\{(\w+)\}", r"(?P<\1>[^\\s,()]+)", template))


_OPERANDS = {form: _operand_pattern(form) for form in Form}


class Encoded(NamedTuple):
    words: tuple[int, ...]
    target: str | None = None
    """A symbol, perhaps with an offset, whose distance `aim` has yet to fill in."""


def encode(mnemonic: str, operands: str) -> Encoded:
    if mnemonic == "ecall" and not operands:
        return Encoded((_ECALL,))
    if mnemonic == "jump":
        label, _, scratch = operands.partition(",")
        return _far(label.strip(), _register(scratch.strip(), "x"), _JALR, ZERO)
    op = BY_MNEMONIC.get(mnemonic)
    if op is None or (op.encoding is None and op not in (Op.LI, Op.LLA, Op.CALL, Op.TAIL)):
        raise ValueError(f"there is no instruction `{mnemonic}`")
    match = _OPERANDS[op.form].fullmatch(operands)
    if match is None:
        raise ValueError(f"`{mnemonic}` takes the operands `{re.sub('[{}]', '', op.form.template)}`")
    fields = match.groupdict()
    d, a, b = [
        _register(fields[field], file) if field in fields else ZERO
        for field, file in zip("dab", op.files, strict=True)
    ]
    immediate = number(fields["i"]) if "i" in fields else 0
    if op is Op.LI:
        return Encoded(_constant(d, immediate))
    if op is Op.LLA:
        return _far(fields["symbol"], d, _ENCODINGS[Op.ADDI], d)
    if op is Op.CALL:
        return _far(fields["symbol"], RA, _JALR, RA)
    if op is Op.TAIL:
        return _far(fields["symbol"], _TAIL_REGISTER, _JALR, ZERO)
    return Encoded((_word(op, d, a, a if op in _REPEATING else b, immediate),), fields.get("label"))


def aim(words: tuple[int, ...], distance: int) -> tuple[int, ...]:
    """Fill in the distance from the first word to its target."""
    first = words[0]
    if len(words) == 2:
        low = signed(distance, 12)
        _check("the distance", distance, -(1 << 31) - 2048, (1 << 31) - 2048)
        return first | (distance - low) & 0xFFFFF000, words[1] | (low & 0xFFF) << 20
    sign = (distance < 0) << 31
    if first == Op.J.encoding:
        _check("the distance", distance, -(1 << 20), 1 << 20)
        return (first | sign | (distance & 0x7FE) << 20 | (distance & 0x800) << 9 | distance & 0xFF000,)
    _check("the distance", distance, -(1 << 12), 1 << 12)
    return (first | sign | (distance & 0x7E0) << 20 | (distance & 0x1E) << 7 | (distance & 0x800) >> 4,)


def number(text: str) -> int:
    try:
        return int(text, 0)
    except ValueError:
        raise ValueError(f"`{text.strip()}` is not a number") from None


def _register(name: str, file: str) -> int:
    register = NUMBERS.get(name)
    if register is None or (register >= FIRST_FLOAT) != (file == "f"):
        raise ValueError(f"`{name}` is not {'a float' if file == 'f' else 'an integer'} register")
    return register % FIRST_FLOAT


def _check(what: str, value: int, start: int, stop: int) -> None:
    if not start <= value < stop:
        raise ValueError(f"{what} {value} is outside {start} to {stop - 1}")


def _word(op: Op, d: int, a: int, b: int, immediate: int) -> int:
    word = _ENCODINGS[op] | d << _RD | a << _RS1 | b << _RS2
    if op is Op.LUI:
        _check("the immediate", immediate, 0, 1 << 20)
        return word | immediate << 12
    if op in _SHIFT_WIDTHS:
        _check("the shift", immediate, 0, _SHIFT_WIDTHS[op])
    else:
        _check("the immediate", immediate, -2048, 2048)
    if op.stores:
        return word | (immediate & 0xFE0) << 20 | (immediate & 0x1F) << 7
    return word | (immediate & 0xFFF) << 20


def _constant(d: int, value: int) -> tuple[int, ...]:
    _check("the immediate", value, -(1 << 63), 1 << 64)
    (first, start), *rest = steps_to(signed(value, 64))
    return (
        _word(Op.ADDI if first is Op.LI else first, d, ZERO, ZERO, start),
        *[_word(op, d, d, ZERO, immediate) for op, immediate in rest],
    )


def _far(target: str, through: int, second: int, d: int) -> Encoded:
    """An `auipc` into `through`, and the instruction that adds the low bits of the distance to it."""
    return Encoded((_AUIPC | through << _RD, second | d << _RD | through << _RS1), target)
