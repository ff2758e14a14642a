"""Read one operand of an instruction, and say why it does not fit."""

from sysy_compiler.diagnostics.message import Message
from sysy_compiler.machine.assembler.errors import StatementError, shown
from sysy_compiler.target.fields import Field, Kind
from sysy_compiler.target.registers import FIRST_FLOAT, NAMES, NUMBERS

REGISTERS = NUMBERS | {"fp": NUMBERS["s0"]}
REGISTERS |= {f"x{n}": n for n in range(32)} | {f"f{n}": FIRST_FLOAT + n for n in range(32)}
CSRS = {"fflags": 1, "frm": 2, "fcsr": 3, "cycle": 0xC00, "time": 0xC01, "instret": 0xC02}
CSRS |= {"cycleh": 0xC80, "timeh": 0xC81, "instreth": 0xC82}
_ROUNDINGS = {"rne": 0, "rtz": 1, "rdn": 2, "rup": 3, "rmm": 4, "dyn": 7}
_ACCESSES = {"i": 8, "o": 4, "r": 2, "w": 1}


def register(text: str, field: Field, mnemonic: str) -> int:
    number = REGISTERS.get(text)
    if number is not None and field.holds(number):
        return number
    if not text:
        raise StatementError(Message("an operand is missing"))
    wants_float = field.first >= FIRST_FLOAT
    if number is not None and (number >= FIRST_FLOAT) == wants_float:
        raise StatementError(
            Message("`{mnemonic}` cannot use `{name}` here", mnemonic=mnemonic, name=NAMES[number])
        )
    if wants_float:
        raise StatementError(Message("`{text}` is not a float register", text=shown(text)))
    raise StatementError(Message("`{text}` is not an integer register", text=shown(text)))


def rounding(text: str) -> int:
    if text not in _ROUNDINGS:
        modes = ", ".join(_ROUNDINGS)
        raise StatementError(
            Message("`{text}` is not a rounding mode: {modes}", text=shown(text), modes=modes)
        )
    return _ROUNDINGS[text]


def accesses(text: str) -> int:
    """An operand of `fence`."""
    if not text or text != "".join(letter for letter in _ACCESSES if letter in text):
        raise StatementError(
            Message("`{text}` is not some of the letters `iorw`, in order", text=shown(text))
        )
    return sum(_ACCESSES[letter] for letter in text)


def split_address(text: str) -> tuple[str, str] | None:
    """The offset and the register of `offset(register)`."""
    offset, bracket, base = text.rpartition("(")
    if not bracket or not base.endswith(")"):
        return None
    return offset.strip() or "0", base[:-1].strip()


def misfit(value: int, field: Field, mnemonic: str) -> StatementError:
    values = field.values
    if value in field.excluded:
        cause = Message("`{mnemonic}` cannot take {value}", mnemonic=mnemonic, value=value)
    elif values.start <= value < values.stop:
        cause = Message(
            "{value} is not a multiple of {step}, as `{mnemonic}` needs",
            value=value,
            step=values.step,
            mnemonic=mnemonic,
        )
    elif field.kind is Kind.DISTANCE:
        cause = Message(
            "the label is {distance} bytes away, and `{mnemonic}` reaches only {reach}",
            distance=abs(value),
            mnemonic=mnemonic,
            reach=abs(values[0] if value < 0 else values[-1]),
        )
    elif field.width == 0:
        cause = Message("`{mnemonic}` takes no offset", mnemonic=mnemonic)
    else:
        cause = Message(
            "{value} does not fit `{mnemonic}`'s {bits} bits ({least} to {most})",
            value=value,
            mnemonic=mnemonic,
            bits=field.width,
            least=values[0],
            most=values[-1],
        )
    return StatementError(cause)
