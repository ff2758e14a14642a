"""Where each local variable is, at each instruction of one function.

Two analyses meet here. `holdings` says which values the machine has, and `source_flow` says which of them
a variable has at a statement. A variable is shown only where they agree.

- While statements keep their order, the instruction that writes a variable tags its value. The tag is
  right unless a write that reaches the statement has no instruction.
- Otherwise, LLVM says which VReg each read and write had. One that is available at the statement gives
  the variable's value, unless its code was copied, since any of the copies might be the current one.
"""

from typing import NamedTuple

from sysy_compiler.backend.debug_code import Cell, DebugCode, Place, SlotUse, Step
from sysy_compiler.backend.labels import user_label
from sysy_compiler.driver.debugging.holdings import Holdings, Tag, Tracker
from sysy_compiler.driver.debugging.rewritten import Rewritten
from sysy_compiler.driver.debugging.source import Source
from sysy_compiler.driver.debugging.source_flow import Event
from sysy_compiler.driver.debugging.tables import (
    AtLabel,
    Constant,
    Gone,
    Indirect,
    InRegister,
    Location,
    OnStack,
    Reason,
    Variable,
)
from sysy_compiler.driver.options import Level
from sysy_compiler.llvm.ir import Moved, OptimisedOut, Site
from sysy_compiler.llvm.spelling import MAX_NAME
from sysy_compiler.semantics.arithmetic import make_float, make_int
from sysy_compiler.semantics.symbols import LocalSymbol
from sysy_compiler.semantics.values import Const, element_count
from sysy_compiler.summaries.padding import padded
from sysy_compiler.syntax.positions import Position
from sysy_compiler.syntax.tree import Scalar
from sysy_compiler.target.registers import CALLEE_SAVED, NAMES, RA, ZERO


class Saved(NamedTuple):
    """The tag of the value that the caller had in a register."""

    register: int


class _Stop(NamedTuple):
    """One source frame at one instruction."""

    step: Step
    holdings: Holdings
    key: str
    calls: Site
    point: int | None
    """None if the instruction may run when its statement does not."""


class Locations:
    def __init__(self, source: Source, code: DebugCode, level: Level, padded_rows: frozenset[int]) -> None:
        self._source, self._code, self._level, self._padded_rows = source, code, level, padded_rows
        self._root = code.bodies[0]
        self._steps = {
            step.line: (number, index)
            for number, block in enumerate(code.blocks)
            for index, step in enumerate(block)
        }
        self._values: dict[tuple[Event, Site], set[int | str | OptimisedOut]] = {}
        self._writes: dict[int, list[Event]] = {}
        """By VReg."""
        self._read_mentions()
        self._arrays = self._find_arrays()
        self._tracked: set[Event] = set()
        """The writes whose values get their variable's tag."""
        self._tracker = Tracker(code, self._entrance(), self._tags_of)

    def _read_mentions(self) -> None:
        rewritten = Rewritten(self._source, self._code)
        for mention, values in self._code.values.items():
            key, node = mention.position
            outline = self._source.outline(key)
            if variable := outline.resolve(mention.name, node):
                event = Event(variable, outline.statement_of(node), mention.is_write)
                known = self._values.setdefault((event, mention.calls), set())
                known |= {OptimisedOut.UNKNOWN} if rewritten.spoils(mention, event) else values
                if rewritten.may_be_unrolled(mention) and any(isinstance(each, str) for each in values):
                    known.add(OptimisedOut.UNKNOWN)
                for vreg in values:
                    if mention.is_write and isinstance(vreg, int):
                        self._writes.setdefault(vreg, []).append(event)

    def _variable_in_slot(self, step: Step) -> LocalSymbol | None:
        """A slot is named after its variable, and the scope of an instruction that uses it says which."""
        if not (step.slot and step.slot.name and step.site):
            return None
        key, node = step.site[0]
        in_scope = reversed(self._source.outline(key).in_scope(node))
        variable = next((each for each in in_scope if each.name[:MAX_NAME] == step.slot.name), None)
        return (
            variable if variable and 4 * element_count(variable.type.dimensions) == step.slot.size else None
        )

    def _find_arrays(self) -> dict[tuple[LocalSymbol, Site], set[SlotUse]]:
        arrays: dict[tuple[LocalSymbol, Site], set[SlotUse]] = {}
        for step in (step for block in self._code.blocks for step in block):
            if step.slot and (variable := self._variable_in_slot(step)) and variable.type.dimensions:
                arrays.setdefault((variable, tuple(step.site[1:])), set()).add(step.slot)
        return arrays

    def _entrance(self) -> Holdings:
        outline = self._source.outline(self._root)
        holdings = Holdings({}, frozenset(each for each in outline.variables if not each.is_parameter))
        for register in (RA, *CALLEE_SAVED):
            holdings.add(register, Saved(register))
        for each in outline.variables:
            if each.is_parameter and (place := self._code.arguments.get(each.name[:MAX_NAME])) is not None:
                holdings.add(place, each)
                holdings.add(place, Event(each, each.node, True))
                if self._keeps_argument(self._root, each):
                    self._tracked.add(Event(each, each.node, True))
        return holdings

    def _keeps_argument(self, key: str, parameter: LocalSymbol) -> bool:
        """A recursion may have become a loop, in which the first call's argument is out of date."""
        outline = self._source.outline(key)
        if self._level is not Level.O2 or not outline.self_calls:
            return True
        return outline.is_passed_on(parameter) and len(self._source.flow(key).writes(parameter)) == 1

    def _tags_of(self, step: Step) -> list[Tag]:
        tags: list[Tag] = [step.result] if step.result else []
        if self._level is Level.O2 or not step.site:
            return tags
        statement = self._source.statement_of(step.site[0]).node
        writes = self._writes.get(step.result, []) if self._level is Level.OG else []
        if isinstance(step.dest, Cell) and (variable := self._variable_in_slot(step)):
            writes = self._source.flow(self._root).writes(variable)
        writes = [event for event in writes if event.statement == statement]
        self._tracked.update(writes)
        return [*tags, *writes, *[event.variable for event in writes]]

    def holdings_at(self, line: int) -> Holdings:
        return self._tracker.before(*self._steps[line])

    def position_at(self, line: int, depth: int) -> Position | None:
        """Where in the source the instruction is, in the frame that is `depth` inlined calls out."""
        block, index = self._steps[line]
        site = self._code.blocks[block][index].site
        return site[depth] if depth < len(site) else None

    def variables_at(self, line: int, depth: int, in_call: bool) -> list[Variable]:
        block, index = self._steps[line]
        step, holdings = self._code.blocks[block][index], self.holdings_at(line)
        if depth >= len(step.site):
            return []
        if in_call:
            held = holdings.places.items()
            holdings.places = {at: tags for at, tags in held if isinstance(at, Cell) or at in CALLEE_SAVED}
        key, node = step.site[depth]
        point = self._source.flow(key).point_of(node, step.is_jump and depth == 0)
        stop = _Stop(step, holdings, key, step.site[depth + 1 :], None if type(step.site) is Moved else point)
        outline = self._source.outline(key)
        return [
            self._describe(each, stop, is_hidden=outline.resolve(each.name, node) is not each)
            for each in outline.in_scope(node)
        ]

    def _describe(self, variable: LocalSymbol, stop: _Stop, is_hidden: bool) -> Variable:
        is_array = bool(variable.type.dimensions)
        is_live = stop.point is None or self._source.flow(stop.key).is_live(variable, stop.point)
        if variable.contents is not None:
            location: Location | None = Constant(variable.contents)
        elif is_array:
            location = self._array(variable, stop)
        else:
            location = self._scalar(variable, stop)
        return Variable(
            variable.name,
            variable.type,
            padded(variable.type, self._padded_rows if variable.is_parameter else ()),
            self._source.line_of(Position(stop.key, variable.node)),
            location or self._why_gone(variable, stop, is_live),
            is_live or variable.is_const,
            variable.is_parameter,
            variable.is_const,
            is_hidden,
            may_lag=is_array and not variable.is_const and self._level is Level.O2,
        )

    def _why_gone(self, variable: LocalSymbol, stop: _Stop, is_live: bool) -> Gone:
        if is_live or stop.point is None:
            return Gone(Reason.OPTIMISED_AWAY)
        events = self._source.flow(stop.key).last_events(variable, stop.point)
        lines = {self._source.line_of(Position(stop.key, event.statement)) for event in events}
        return Gone(Reason.DEAD, lines.pop() if len(lines) == 1 else None)

    def _array(self, array: LocalSymbol, stop: _Stop) -> Location | None:
        if not array.is_parameter:
            slots = self._arrays.get((array, stop.calls), ())
            return self._location([slot.cell for slot in slots], stop) if len(slots) == 1 else None
        if stop.calls:
            return None
        index = self._source.outline(stop.key).parameter_nodes.index(array.node)
        for fixed, name, _ in self._code.knowledge.fixed_parameters:
            if fixed == index:
                return AtLabel(user_label(name))
        pointer = self._location(stop.holdings.holders(array), stop)
        return Indirect(pointer) if pointer and Event(array, array.node, True) in self._tracked else None

    def _scalar(self, variable: LocalSymbol, stop: _Stop) -> Location | None:
        if stop.point is None:
            return None
        flow = self._source.flow(stop.key)
        writes = flow.reaching_writes(variable, stop.point)
        if not writes:
            return Gone(Reason.NOT_SET)
        if not stop.calls and self._tracked.issuperset(writes):
            if (constant := self._constant_argument(variable)) is not None:
                return _constant(constant)
            places = [at for at in stop.holdings.holders(variable) if self._is_in_order(at, writes, stop)]
            if location := self._location(places, stop):
                return location
        for event in flow.events_with_value(variable, stop.point):
            is_argument = event.statement == variable.node and variable.is_parameter
            if is_argument and not self._keeps_argument(stop.key, variable):
                continue
            if found := self._value_of(event, stop):
                return found
        return None

    def _is_in_order(self, place: Place, writes: list[Event], stop: _Stop) -> bool:
        """At `-O0`, a block's DAG may put a write before an earlier statement, or after a later one.

        Only where one write reaches the statement should the paths agree on which write the place holds.
        """
        if self._level is not Level.O0:
            return True
        held = stop.holdings.places[place] & set(self._source.flow(stop.key).writes(writes[0].variable))
        return held == (set(writes) if len(writes) == 1 else set())

    def _constant_argument(self, variable: LocalSymbol) -> Const | None:
        """Where every call gives the same constant, the argument itself may be left out."""
        nodes = self._source.outline(self._root).parameter_nodes
        constants = self._code.knowledge.constant_parameters
        return next((value for index, value in constants if nodes[index] == variable.node), None)

    def _value_of(self, event: Event, stop: _Stop) -> Location | None:
        values = self._values.get((event, stop.calls), set())
        here = self._source.statement_of(stop.step.site[0]), stop.step.site[1:]
        if len(values) > 1 and here == (Position(stop.key, event.statement), stop.calls):
            # Of several copies of a statement, the instruction's own operands belong to the current one.
            values = values & {vreg for vreg, _ in stop.step.operands}
        match list(values):
            case [int(vreg)]:
                return self._location(stop.holdings.holders(vreg), stop)
            case [str(text)] if event.variable.type.base is Scalar.FLOAT:
                return _constant(make_float(float(text))) if "nan" not in text else None
            case [str(text)] if text.lstrip("-").isdigit():
                return _constant(make_int(int(text)))
        return None

    def _location(self, places: list[Place], stop: _Stop) -> InRegister | OnStack | None:
        depth = self._code.frame_size * stop.holdings.has_frame
        for place in places:
            if isinstance(place, Cell) and place.offset + depth >= 0:
                return OnStack(place.offset + depth)
            if isinstance(place, int) and place != ZERO:
                return InRegister(NAMES[place])
        return None


def _constant(value: Const) -> Constant:
    return Constant(((0, value.bits),) if value.bits else ())
