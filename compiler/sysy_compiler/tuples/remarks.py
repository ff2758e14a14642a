"""What a pass tells the user of a loop or a call: what it did there, or why it could not.

An argument of the message may be a `Position`. The template `{read} on line {read:line}` is then
worded as `a[i - 1] on line 7`, from the text that the file has when the remark is shown.
"""

from collections.abc import Callable
from typing import NamedTuple

from sysy_compiler.diagnostics.message import Message
from sysy_compiler.syntax.positions import Position


class Remark(NamedTuple):
    name: str
    """The name of the pass."""
    position: Position
    """The call, or the loop or anything directly in it."""
    message: Message
    is_refusal: bool = False


class Quotation(NamedTuple):
    text: str
    line: int

    def __format__(self, spec: str) -> str:
        return str(self.line) if spec == "line" else self.text


def with_quotations(message: Message, quote: Callable[[Position], Quotation]) -> Message:
    """Replace each position, in nested messages too, by what the source has there."""
    arguments = dict(message.arguments)
    for name, argument in arguments.items():
        if isinstance(argument, Position):
            arguments[name] = quote(argument)
        elif isinstance(argument, Message):
            arguments[name] = with_quotations(argument, quote)
    return Message(message.template, **arguments)
