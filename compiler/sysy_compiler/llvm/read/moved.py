"""Give a position back to an instruction that LLVM moved.

LLVM drops the position of what it moves to another block, so that a debugger does not jump about.
It keeps the instruction's name, and so we look that up in the module as we wrote it.

    body:  %t7 = mul i32 %k, 7, !dbg !12    →    preheader:  %t7 = mul i32 %k, 7
"""

import re
from functools import cached_property

from sysy_compiler.llvm.ir import Moved, Site
from sysy_compiler.llvm.read.debug_info import DebugRecords

_DEFINITION = re.compile(r"^  %t(\d+) = (\w+) (?!\w+, ptr %\w+\.addr)(?:.*?), !dbg !(\d+)", re.MULTILINE)
"""Loads of local scalars are left out, since none of them outlives the promotion to SSA."""
_NAME = re.compile(r"%t(\d+)(?:\.(?!i\d*\b)\w+)*")
"""The suffix `.i` marks what LLVM inlined, whose number belongs to another body."""
_CALL = re.compile(r"^  .*?call [^@]*@([\w.]+)\(.*?, !dbg !(\d+)", re.MULTILINE)
_MAY_BECOME = {
    "add": ("or", "shl", "sub"),
    "sub": ("add", "xor"),
    "mul": ("shl",),
    "sdiv": ("udiv", "ashr", "lshr"),
    "srem": ("urem", "and"),
    "sext": ("zext",),
    "sitofp": ("uitofp",),
}


class WrittenModule:
    """The module before LLVM's passes. It is read only if something in the result has no position."""

    def __init__(self, text: str) -> None:
        self._text = text

    def site_of_value(self, name: str, opcode: str) -> Site:
        """A copy of `%t3` may be named `%t34`, so every prefix is tried, and only one may fit."""
        found = _NAME.fullmatch(name)
        digits = found[1] if found else ""
        fitting = []
        for length in range(1, len(digits) + 1):
            written, location = self._definitions.get(digits[:length], ("", ""))
            if opcode == written or opcode in _MAY_BECOME.get(written, ()):
                fitting.append(location)
        return self._only(fitting)

    def site_of_call(self, callee: str) -> Site:
        """A call that was moved looks like two that were merged, unless there was only one."""
        locations = self._calls.get(callee, [])
        return self._only([location for location, _ in locations]) if all(own for _, own in locations) else ()

    def _only(self, locations: list[str]) -> Site:
        return Moved(self._debug.site(locations[0])) if len(locations) == 1 else ()

    @cached_property
    def _debug(self) -> DebugRecords:
        return DebugRecords(self._text)

    @cached_property
    def _own_end(self) -> int:
        """Where the unit's own function ends. It comes before its imports."""
        return self._text.find("\n}")

    @cached_property
    def _definitions(self) -> dict[str, tuple[str, str]]:
        """By a value's number, its opcode and its location."""
        found = _DEFINITION.findall(self._text, 0, self._own_end)
        return {number: (opcode, location) for number, opcode, location in found}

    @cached_property
    def _calls(self) -> dict[str, list[tuple[str, bool]]]:
        """By callee, the location of each call, and whether it is in the unit's own function."""
        calls: dict[str, list[tuple[str, bool]]] = {}
        for call in _CALL.finditer(self._text):
            calls.setdefault(call[1], []).append((call[2], call.start() < self._own_end))
        return calls
