"""What a watchpoint watches: bytes of memory, or a variable that moves between registers."""

from dataclasses import dataclass
from typing import NamedTuple

from sysy_compiler.diagnostics.message import Message
from sysy_compiler.driver.options import Level
from sysy_compiler.machine.debugging.records import Stop
from sysy_lsp.debugger.code_map import CodeMap
from sysy_lsp.debugger.inspection.entries import Entry
from sysy_lsp.debugger.inspection.source import SourceVariables
from sysy_lsp.debugger.inspection.state import State
from sysy_lsp.debugger.inspection.values import Absent, InspectionError
from sysy_lsp.debugger.stack import VisibleFrame


class Owner(NamedTuple):
    """The call whose variable is watched. Once it has returned, its frame holds something else."""

    depth: int
    function: str
    entry_sp: int

    def find(self, state: State, stop: Stop) -> int | None:
        """How many calls lie inside it, if it is under way."""
        index = stop.depth - self.depth
        if index < 0:
            return None
        call = state.frames(index + 1)[index]
        return index if (call.function, call.entry_sp) == (self.function, self.entry_sp) else None


@dataclass(frozen=True, slots=True)
class MemoryWatch:
    """The machine itself stops at each write."""

    name: str
    memory: range
    owner: Owner | None
    """None for a global."""

    def is_written(self, state: State, stop: Stop) -> bool:
        return stop.watch == self.memory and (self.owner is None or self.owner.find(state, stop) is not None)


@dataclass(slots=True)
class VariableWatch:
    """No write to a register stops the machine, so the value is compared at each statement."""

    name: str
    line: int
    """Of the declaration, which tells the variable from others of its name."""
    owner: Owner
    statements: frozenset[int]
    value: str | None = None
    """When it was last looked at. None if it had none."""

    def look(self, state: State, stop: Stop) -> None:
        self.value = None
        if state.build and (call := self.owner.find(state, stop)) is not None:
            variables = SourceVariables(state, state.build, call, 0)
            for each in variables.locals:
                is_watched = (each.name, each.line) == (self.name, self.line)
                if is_watched and not isinstance(variables.value_of(each), Absent):
                    self.value = str(variables.entry(each).value)

    def has_changed(self, state: State, stop: Stop, is_forward: bool) -> bool:
        """A variable that loses its value has died, which is no write."""
        if stop.depth != self.owner.depth or self.owner.find(state, stop) is None:
            return False
        seen = self.value
        self.look(state, stop)
        earlier, later = (seen, self.value) if is_forward else (self.value, seen)
        return later is not None and later != earlier


Watch = MemoryWatch | VariableWatch


def watch_for(entry: Entry, frame: VisibleFrame, state: State, stop: Stop, code: CodeMap) -> Watch:
    """Raises `InspectionError` if `entry`, which is shown in `frame`, cannot be watched."""
    name = entry.expression or str(entry.name)
    if entry.memory:
        return MemoryWatch(name, entry.memory, _owner_of(entry.memory, state, stop))
    if state.build and state.build.options.level is not Level.O2:
        for each in SourceVariables(state, state.build, frame.call_index, frame.inline_index).locals:
            if each.name == entry.expression and not (each.is_hidden or each.type.dimensions):
                owner = Owner(stop.depth - frame.call_index, frame.call.function, frame.call.entry_sp)
                statements = frozenset(code.statements.intersection(code.bodies[frame.function]))
                return VariableWatch(each.name, each.line, owner, statements)
    raise InspectionError(Message("`{text}` has no fixed place in memory", text=name))


def _owner_of(memory: range, state: State, stop: Stop) -> Owner | None:
    if state.image.base <= memory.start < state.image.end:
        return None
    count = 1  # The stack may be millions of calls deep, so read no more of it than is needed.
    while count < stop.depth and state.frames(count)[-1].entry_sp <= memory.start:
        count *= 2
    for index, call in enumerate(state.frames(count)):
        if call.sp <= memory.start < call.entry_sp:
            return Owner(stop.depth - index, call.function, call.entry_sp)
    return None
