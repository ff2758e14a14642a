"""The variables of a SysY program, as one frame sees them. The compiler's tables say where each is."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property

from sysy_compiler.diagnostics.message import Message
from sysy_compiler.driver.debugging import tables
from sysy_compiler.driver.debugging.build import DebugBuild
from sysy_compiler.driver.debugging.tables import Variable
from sysy_compiler.driver.options import Level
from sysy_compiler.semantics.arithmetic import make_int
from sysy_compiler.semantics.literals import read_int
from sysy_compiler.semantics.values import Const, widened
from sysy_compiler.target.registers import NUMBERS
from sysy_lsp.debugger.inspection.entries import Entry, describe
from sysy_lsp.debugger.inspection.evaluation import entry_of
from sysy_lsp.debugger.inspection.state import State
from sysy_lsp.debugger.inspection.values import (
    Absent,
    ConstantArray,
    InMemory,
    InspectionError,
    Value,
    strides_of,
)

_POINTER_BYTES = 8
_CALLERS_SEARCHED = 200
_MOST_CALLS = 10_000


class SourceVariables:
    """The frame is call number `call` from the innermost, and `inlined` calls out from its instruction."""

    def __init__(self, state: State, build: DebugBuild, call: int, inlined: int) -> None:
        self._state, self._build, self._call, self._inlined = state, build, call, inlined
        self._frame = state.frames(call + 1)[call]
        self.line = state.image.line_at(self._frame.pc)
        self.read = state.read

    @cached_property
    def locals(self) -> list[Variable]:
        if self.line not in self._build.rows:
            return []
        return self._build.locals_at(self.line, self._inlined, in_call=self._call > 0)

    @cached_property
    def globals(self) -> list[Variable]:
        # Only optimised code keeps a global in a register, and then any call that is under way may do so.
        frames = self._state.frames(_MOST_CALLS if self._build.options.optimise else 1)
        lines = [self._state.image.line_at(frame.pc) for frame in frames]
        if len(frames) == _MOST_CALLS:  # The rest is too deep to read, so any function may be under way.
            lines += self._build.rows
        found = self._build.globals_at([line for line in lines if line in self._build.rows])
        taken = {variable.name for variable in self.locals}
        return [replace(each, is_hidden=each.name in taken) for each in found]

    def variable(self, name: str) -> Variable:
        for variable in self._all():
            if variable.name == name and not variable.is_hidden:
                return variable
        raise InspectionError(Message("no variable `{name}` is in scope here", name=name))

    def find(self, name: str) -> Value:
        return self.value_of(self.variable(name))

    def integer(self, literal: str) -> Const:
        constant = read_int(literal)
        if constant is None:
            raise InspectionError(Message("`{code}` does not fit in the 32 bits of an `int`", code=literal))
        return constant

    def entry(self, variable: Variable) -> Entry:
        name = variable.name
        entry = describe(name, self.value_of(variable), self, None if variable.is_hidden else name)
        entry = replace(entry, type=str(variable.type), note=_note(variable))
        if variable.is_hidden:
            hidden = Message("{name} (hidden, line {line})", name=name, line=variable.line + 1)
            entry = replace(entry, name=hidden)
        return entry if self._stays_in_memory(variable) else replace(entry, memory=None)

    def value_of(self, variable: Variable) -> Value:
        try:
            return self._locate(variable)
        except InspectionError as error:
            return Absent(variable.type, error.message)

    def _all(self) -> Iterator[Variable]:
        """The globals are worked out only if no local was the one wanted."""
        yield from self.locals
        yield from self.globals

    def _stays_in_memory(self, variable: Variable) -> bool:
        """A spilled scalar is in its slot for a part of its life only."""
        is_scalar_in_slot = isinstance(variable.location, tables.OnStack) and not variable.type.dimensions
        return not is_scalar_in_slot or self._build.options.level is Level.O0

    def _locate(self, variable: Variable) -> Value:
        type_, strides = variable.type, strides_of(variable.layout.dimensions)
        match variable.location:
            case tables.InRegister(name):
                return Const(widened(type_).base, make_int(self._register(name)).bits)
            case tables.OnStack(offset):
                return InMemory(type_, self._frame.sp + offset, strides)
            case tables.AtLabel(label):
                return InMemory(type_, self._state.image.symbols[label], strides)
            case tables.Constant(contents) if type_.dimensions:
                return ConstantArray(type_, contents)
            case tables.Constant(contents):
                return Const(widened(type_).base, dict(contents).get(0, 0))
            case tables.Indirect(pointer):
                array = InMemory(type_, self._pointer(pointer), strides)
                return replace(array, passed_length=self._passed_length(array))
            case tables.Gone() as gone:
                return Absent(type_, gone.message)

    def _register(self, name: str) -> int:
        bits = self._frame.registers.get(NUMBERS[name])
        if bits is None:
            raise InspectionError(Message("it was in {register}, which a callee has reused", register=name))
        return bits

    def _pointer(self, place: tables.InRegister | tables.OnStack) -> int:
        if isinstance(place, tables.InRegister):
            return self._register(place.name)
        return self._state.read_unsigned(self._frame.sp + place.offset, _POINTER_BYTES)

    def _passed_length(self, parameter: InMemory) -> int | None:
        """No length is passed with an array. So look for the array, or the row of one, at its address."""
        for array in self._declared_arrays():
            if array.address <= parameter.address < array.address + (array.size or 0):
                while len(array.strides) > len(parameter.strides):
                    row = entry_of(array, (parameter.address - array.address) // array.strides[0])
                    assert isinstance(row, InMemory)
                    array = row
                if (array.address, array.strides) == (parameter.address, parameter.strides):
                    return array.length
        return None

    def _declared_arrays(self) -> Iterator[InMemory]:
        for owner in self._callers():
            variables = owner.globals if owner is self else owner.locals
            for variable in variables:
                if variable.type.dimensions and isinstance(
                    variable.location, tables.OnStack | tables.AtLabel
                ):
                    array = owner.value_of(variable)
                    assert isinstance(array, InMemory)
                    yield array

    def _callers(self) -> Iterator["SourceVariables"]:
        """This frame, and then those around it."""
        yield self
        frames = self._state.frames(self._call + _CALLERS_SEARCHED)
        for call in range(self._call, len(frames)):
            line = self._state.image.line_at(frames[call].pc)
            count = max(1, len(self._build.rows[line].frames)) if line in self._build.rows else 0
            for inlined in range(self._inlined + 1 if call == self._call else 0, count):
                yield SourceVariables(self._state, self._build, call, inlined)


def _place(location: tables.InRegister | tables.OnStack) -> str:
    return location.name if isinstance(location, tables.InRegister) else f"{location.offset}(sp)"


def _note(variable: Variable) -> Message | str:
    place: Message | str
    match variable.location:
        case tables.Gone():
            return ""
        case tables.Constant():
            return Message("a constant")
        case tables.AtLabel():
            place = Message("in memory")
        case tables.Indirect(pointer):
            place = Message("address in {place}", place=_place(pointer))
        case location:
            place = _place(location)
    if variable.may_lag:
        return Message("{place}; optimised code may delay or drop its stores", place=place)
    if isinstance(variable.location, tables.AtLabel):
        return place
    return (
        Message("{place}, live", place=place) if variable.is_live else Message("{place}, dead", place=place)
    )
