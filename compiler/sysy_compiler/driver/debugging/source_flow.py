"""What the source says of a function's local variables at each statement, whatever code was made of it."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import NamedTuple

from sysy_compiler.analysis.dataflow import solve
from sysy_compiler.analysis.graphs import reachable
from sysy_compiler.driver.debugging.outline import Outline
from sysy_compiler.semantics.symbols import LocalSymbol
from sysy_compiler.tuples.as_written import AsWritten
from sysy_compiler.tuples.ir import Function, Op, Operand, Quad, Storage, Var

_BOOKKEEPING = (Op.PUSH, Op.POP)
_EFFECTS = (Op.CALL, Op.INPUT)


class Event(NamedTuple):
    """A statement's reads of one variable, or its write. A parameter is written by its own node."""

    variable: LocalSymbol
    statement: int
    is_write: bool


def _bits(numbers: Iterable[int]) -> int:
    return sum({1 << number for number in numbers})


class SourceFlow:
    """Four textbook dataflow problems over the tuples as written. A point is the number of a tuple."""

    def __init__(self, lowered: Function, outline: Outline) -> None:
        self._outline = outline
        self._quads: list[Quad] = []
        blocks, firsts = AsWritten(lowered).graph.blocks, {}
        order = sorted(reachable([0], lambda number: blocks[number].successors))
        for number in order:
            firsts[number] = len(self._quads)
            self._quads += blocks[number].quads
        self._graph = [[point + 1] for point in range(len(self._quads))]
        for number in order:
            last = firsts[number] + len(blocks[number].quads) - 1
            self._graph[last] = [firsts[successor] for successor in blocks[number].successors]
        self._events = [list(self._events_of(quad)) for quad in self._quads]
        self._numbers: dict[Event, int] = {}
        self._of_variable: dict[LocalSymbol, list[Event]] = {variable: [] for variable in outline.variables}
        for event in dict.fromkeys(event for events in self._events for event in events):
            self._numbers[event] = len(self._numbers)
            self._of_variable[event.variable].append(event)
        self._masks = {variable: self._set_of(events) for variable, events in self._of_variable.items()}
        self._points: dict[tuple[int, bool], int] = {}
        for point, quad in enumerate(self._quads):
            if quad.op is not Op.LABEL and quad.op is not Op.POP:
                self._points.setdefault((quad.node, quad.op is Op.JMP), point)
                self._points.setdefault((outline.statement_of(quad.node), False), point)

    def point_of(self, node: int, is_jump: bool) -> int | None:
        """The jumps that close an `if` or a `while` have its node, but stand at its end."""
        statement = self._outline.statement_of(node)
        start = self._points.get((statement, False))
        if start is None and node in self._outline.parameter_nodes:
            return 0
        return self._points.get((node, True), start) if is_jump else start

    def reaching_writes(self, variable: LocalSymbol, point: int) -> list[Event]:
        return self._members(self._reaching_writes[point], variable, point)

    def last_events(self, variable: LocalSymbol, point: int) -> list[Event]:
        """The variable's last read or write on each path."""
        return self._members(self._last_events[point], variable, point)

    def is_live(self, variable: LocalSymbol, point: int) -> bool:
        return bool(self._live[point] >> self._live_numbers[variable] & 1)

    def events_with_value(self, variable: LocalSymbol, point: int) -> list[Event]:
        """The events whose value the variable has at this point on every path, the nearest first.

        They are the available ones, as in available expressions, and the reads just ahead.
        """
        ahead: list[Event] = []
        for later in range(point, len(self._quads)):
            own = [event for event in self._events[later] if event.variable is variable]
            ahead += [event for event in own if not event.is_write]
            goes_on = self._graph[later] == [later + 1] and self._quads[later + 1].op is not Op.LABEL
            if not goes_on or any(event.is_write for event in own):
                break
        return ahead + self._members(~self._unavailable[point], variable, point)[::-1]

    def global_writes(self) -> Iterator[tuple[str, int]]:
        """Each global scalar that it writes, with the statement."""
        for quad in self._quads:
            if quad.dest and quad.dest.storage is Storage.GLOBAL:
                yield quad.dest.name, self._outline.statement_of(quad.node)

    def writes(self, variable: LocalSymbol) -> list[Event]:
        return [event for event in self._of_variable[variable] if event.is_write]

    def _local(self, operand: Operand | None, quad: Quad) -> LocalSymbol | None:
        if isinstance(operand, Var) and operand.storage in (Storage.LOCAL, Storage.PARAMETER):
            return self._outline.resolve(operand.name, quad.node)
        return None

    def _events_of(self, quad: Quad) -> Iterator[Event]:
        if quad.op is Op.FUNC:
            yield from (Event(each, each.node, True) for each in self._outline.variables if each.is_parameter)
        elif quad.op not in _BOOKKEEPING:
            for operand, is_write in (*[(arg, False) for arg in quad.args], (quad.dest, True)):
                if variable := self._local(operand, quad):
                    yield Event(variable, self._outline.statement_of(quad.node), is_write)

    def _set_of(self, events: Iterable[Event]) -> int:
        return _bits(self._numbers[event] for event in events)

    def _members(self, events: int, variable: LocalSymbol, point: int) -> list[Event]:
        if point == 0:  # The parameters have their values before the first instruction.
            return [event for event in self._events[0] if event.variable is variable]
        return [event for event in self._of_variable[variable] if events >> self._numbers[event] & 1]

    def _reaching(self, *, reads: bool) -> list[int]:
        """Reaching definitions. Those of a variable also end where its scope does."""
        scopes: dict[int, int] = {}
        for quad in self._quads:
            if quad.op is Op.LABEL:
                scopes[quad.node] = sum(self._masks[each] for each in self._outline.in_scope(quad.node))

        def transfer(point: int, reaching: int) -> int:
            if self._quads[point].op is Op.LABEL:
                return reaching & scopes[self._quads[point].node]
            for event in self._events[point]:
                if reads or event.is_write:
                    reaching = reaching & ~self._masks[event.variable] | self._set_of([event])
            return reaching

        return solve(self._graph, transfer, [0] * len(self._quads), backward=False)[0]

    @cached_property
    def _reaching_writes(self) -> list[int]:
        return self._reaching(reads=False)

    @cached_property
    def _last_events(self) -> list[int]:
        return self._reaching(reads=True)

    @cached_property
    def _unavailable(self) -> list[int]:
        """The events that some path has not run since it last wrote their variable."""

        def transfer(point: int, unavailable: int) -> int:
            for event in self._events[point]:
                if event.is_write:
                    unavailable |= self._masks[event.variable]
                unavailable &= ~self._set_of([event])
            return unavailable

        seeds = [self._set_of(self._numbers)] + [0] * (len(self._quads) - 1)
        return solve(self._graph, transfer, seeds, backward=False)[0]

    @cached_property
    def _live_numbers(self) -> dict[object, int]:
        temporaries = [quad.dest for quad in self._quads if quad.dest]
        names = dict.fromkeys([*self._outline.variables, *temporaries])
        return {name: number for number, name in enumerate(names)}

    @cached_property
    def _live(self) -> list[int]:
        """Strong liveness: a read does not count if it only feeds a dead variable."""

        def set_of(operands: Iterable[Operand | None], quad: Quad) -> int:
            names = [self._local(operand, quad) or operand for operand in operands]
            return _bits(self._live_numbers[name] for name in names if name in self._live_numbers)

        reads = [set_of(quad.args, quad) for quad in self._quads]
        writes = [set_of([quad.dest], quad) for quad in self._quads]

        def transfer(point: int, live: int) -> int:
            quad = self._quads[point]
            is_pure = quad.dest and quad.dest.storage is not Storage.GLOBAL and quad.op not in _EFFECTS
            if quad.op in _BOOKKEEPING or (is_pure and not live & writes[point]):
                return live
            return live & ~writes[point] | reads[point]

        return solve(self._graph, transfer, [0] * len(self._quads), backward=True)[0]
