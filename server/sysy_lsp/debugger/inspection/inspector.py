"""All that can be asked of one frame of a stopped program. Each question may raise InspectionError."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from sysy_compiler.diagnostics.message import Message
from sysy_compiler.driver.debugging.tables import Indirect, InRegister, OnStack, Variable
from sysy_compiler.syntax import tree
from sysy_compiler.syntax.walk import ungrouped
from sysy_lsp.debugger.inspection.assembly import AssemblyNames
from sysy_lsp.debugger.inspection.entries import Entry, describe
from sysy_lsp.debugger.inspection.evaluation import Evaluator, is_true
from sysy_lsp.debugger.inspection.parsing import Expression, LogMessage, parse_expression
from sysy_lsp.debugger.inspection.registers import register_entries
from sysy_lsp.debugger.inspection.source import SourceVariables
from sysy_lsp.debugger.inspection.stack import named_slots, plain_slots
from sysy_lsp.debugger.inspection.state import State
from sysy_lsp.debugger.inspection.values import InspectionError


@dataclass(frozen=True, slots=True)
class Scope:
    name: Message
    children: Callable[[], list[Entry]]
    hint: str | None = None
    """DAP's name for this kind of scope, if it has one."""


class Inspector:
    """The frame is call number `call` from the innermost, and `inlined` indexes its row's `frames`."""

    def __init__(self, state: State, call: int = 0, inlined: int = 0) -> None:
        self._state = state
        self._frame = state.frames(call + 1)[call]
        build = state.build
        self._names = (
            SourceVariables(state, build, call, inlined) if build else AssemblyNames(state, self._frame)
        )

    def scopes(self) -> list[Scope]:
        names = self._names
        machine = [
            Scope(Message("Registers"), self._registers, "registers"),
            Scope(Message("Frame"), self._slots),
        ]
        if isinstance(names, AssemblyNames):
            return [*machine, Scope(Message("Data"), names.data)]
        # An editor opens the first scope only, so the arguments are among the locals.
        return [
            Scope(Message("Locals"), lambda: [names.entry(each) for each in names.locals], "locals"),
            Scope(Message("Globals"), lambda: [names.entry(each) for each in names.globals]),
            *machine,
        ]

    def arguments(self) -> list[Entry]:
        """For the frame's title in the call stack."""
        if isinstance(self._names, AssemblyNames):
            return []
        parameters = [each for each in self._names.locals if each.is_parameter]
        return [replace(self._names.entry(each), name=each.name) for each in parameters]

    def evaluate(self, text: str) -> Entry:
        label = text.strip()
        if isinstance(self._names, AssemblyNames) and label in self._state.image.symbols:
            # A label such as `.LC0` is no name in SysY.
            return describe(label, self._names.find(label), self._names, label)
        return self._entry(parse_expression(text))

    def holds(self, condition: Expression) -> bool:
        return is_true(Evaluator(condition, self._names).number(condition.root))

    def fill(self, message: LogMessage) -> str:
        """A hole that has no value shows why."""
        return "".join(part if isinstance(part, str) else self._shown(part) for part in message)

    def address_range(self, text: str) -> range:
        """The bytes to watch for a variable or an element."""
        entry = self.evaluate(text)
        if entry.memory is None:
            raise InspectionError(Message("`{text}` has no fixed place in memory", text=text.strip()))
        return entry.memory

    def _entry(self, expression: Expression) -> Entry:
        root = ungrouped(expression.root)
        if isinstance(self._names, SourceVariables) and isinstance(root, tree.Access) and not root.subscripts:
            return self._names.entry(self._names.variable(root.name))
        value = Evaluator(expression, self._names).value(root)
        entry = describe(expression.text, value, self._names, expression.quote(root))
        if isinstance(self._names, SourceVariables) and isinstance(root, tree.Access):
            array = self._names.variable(root.name)
            if array.may_lag:
                return replace(entry, note=self._names.entry(array).note)
        return entry

    def _shown(self, expression: Expression) -> str:
        try:
            return str(self._entry(expression).value)
        except InspectionError as error:
            return f"<{error.message}>"

    def _locals(self) -> list[Variable]:
        return self._names.locals if isinstance(self._names, SourceVariables) else []

    def _registers(self) -> list[Entry]:
        held: dict[str, list[str]] = {}
        for variable in self._locals():
            match variable.location:
                case InRegister(name) | Indirect(InRegister(name)):
                    held.setdefault(name, []).append(variable.name)
        holders = {register: ", ".join(variables) for register, variables in held.items()}
        return register_entries(self._frame, self._state.image.target.bits, holders)

    def _slots(self) -> list[Entry]:
        names, build = self._names, self._state.build
        if isinstance(names, AssemblyNames) or build is None or names.line not in build.rows:
            return plain_slots(self._state, self._frame)
        held = {
            each.location.offset: names.entry(each)
            for each in names.locals
            if isinstance(each.location, OnStack)
        }
        return named_slots(self._state, self._frame, build.frame_at(names.line), held)
