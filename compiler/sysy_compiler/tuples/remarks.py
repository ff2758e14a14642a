"""What a pass tells the user of a loop or a call that it changed."""

from typing import NamedTuple

from sysy_compiler.syntax.positions import Position


class Remark(NamedTuple):
    name: str
    """The pass's."""
    position: Position
    """Of the call, or of the loop or anything directly in it."""
    text: str
