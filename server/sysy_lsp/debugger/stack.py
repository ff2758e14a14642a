"""The call stack as the user wrote it: an inlined call has a frame, and our own routines have none."""

from typing import NamedTuple

from sysy_compiler.machine.debugging.records import Frame
from sysy_lsp.debugger.code_map import CodeMap


class VisibleFrame(NamedTuple):
    function: str
    line: int
    """From zero."""
    call: Frame
    """The machine's frame that holds this one."""
    call_index: int
    """How many of the machine's frames lie inside `call`."""
    inline_index: int
    """How many inlined frames of `call` lie inside this one."""


def visible_frames(calls: list[Frame], code: CodeMap) -> list[VisibleFrame]:
    """A routine that fills or copies an array calls nothing, so only the innermost call can be left out."""
    return [
        VisibleFrame(place.function, place.line, call, call_index, inline_index)
        for call_index, call in enumerate(calls)
        for inline_index, place in enumerate(code.place_of(call.pc))
    ]
