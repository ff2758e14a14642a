"""Hold the arguments of `putf` to its format, as C's `printf` reads it."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from sysy_compiler.diagnostics.diagnostic import Diagnostic, WarningRule
from sysy_compiler.diagnostics.message import Message, plural
from sysy_compiler.semantics.symbols import CheckedItem
from sysy_compiler.syntax.tree import Call, Expression, Scalar, StringLiteral

FORMAT_MISMATCH = WarningRule(
    "format-mismatch",
    what="The arguments of `putf` do not fit its format, in number or in type.",
    why="`putf` converts nothing. A wrong or missing argument is undefined, and a spare one is not printed.",
    example='int main() {\n    putf("%d", 1.5);\n    return 0;\n}\n',
    fixed='int main() {\n    putf("%f", 1.5);\n    return 0;\n}\n',
)

_CONVERSION = re.compile(r"%[-+ #0']*(?:\*|[0-9]*)(?:\.(?:\*|[0-9]*))?((?:hh|ll|[hlLjzt])?.?)", re.DOTALL)
_TYPES = {
    **{length + letter: Scalar.INT for length in ("", "h", "hh") for letter in "diuoxXbB"},
    **{length + "c": Scalar.INT for length in ("", "l")},
    **{length + letter: Scalar.FLOAT for length in ("", "l") for letter in "aAeEfFgG"},
}
_NAMES = {Scalar.INT: Message("an `int`"), Scalar.FLOAT: Message("a `float`")}


class Slot(NamedTuple):
    """The place of one argument in a format."""

    conversion: str
    type: Scalar | None
    """None if no value of SysY fits, as for `%s`, `%ld` or a conversion that C lacks."""


class Mismatch(NamedTuple):
    node: Expression
    message: Message
    is_undefined: bool = True
    """False for an argument that is left over, which C evaluates and ignores."""


def parse_format(format: bytes) -> Iterator[Slot]:
    """A `*` for the width or the precision takes an `int` of its own. A zero byte ends the format."""
    for match in _CONVERSION.finditer(format.partition(b"\0")[0].decode(errors="replace")):
        if match[0] == "%%":
            continue
        shown = match[0] if match[0].isprintable() else match[0][:-1]
        if type_ := _TYPES.get(match[1]):
            yield from [Slot("*", Scalar.INT)] * shown.count("*")
        yield Slot(shown, type_)


def find_mismatch(item: CheckedItem, call: Call) -> Mismatch | None:
    """The first thing that is wrong with a call of `putf`. No other valid call takes a string."""
    if not call.arguments or not isinstance(format := call.arguments[0], StringLiteral):
        return None
    slots, arguments = list(parse_format(format.value)), call.arguments[1:]
    for slot in slots:
        if slot.type is None:
            message = Message(
                "`{conversion}` prints neither an `int` nor a `float`; "
                "write `%d`, `%c` or `%f`, or `%%` for a percent sign",
                conversion=slot.conversion,
            )
            return Mismatch(format, message)
    for slot, argument in zip(slots, arguments, strict=False):
        if slot.type and slot.type is not (found := item.types[argument.id].base):
            message = Message(
                "`{conversion}` takes {wanted}, but {code} is {found}, and `{function}` does not convert it",
                function=call.name,
                conversion=slot.conversion,
                wanted=_NAMES[slot.type],
                code=item.quote(argument),
                found=_NAMES[found],
            )
            return Mismatch(argument, message)
    message = plural(
        "the format takes {count} argument, but this call gives {given}",
        "the format takes {count} arguments, but this call gives {given}",
        len(slots),
        given=len(arguments),
    )
    if len(arguments) > len(slots):
        return Mismatch(arguments[len(slots)], message, is_undefined=False)
    return Mismatch(format, message) if len(arguments) < len(slots) else None


def mismatched_calls(item: CheckedItem) -> Iterator[tuple[Call, Mismatch]]:
    for node in item.parsed.nodes:
        if type(node) is Call and (found := find_mismatch(item, node)):
            yield node, found


def format_mismatches(item: CheckedItem) -> Iterator[Diagnostic]:
    for _, found in mismatched_calls(item):
        yield Diagnostic(FORMAT_MISMATCH, found.node.start, found.node.end, found.message)
