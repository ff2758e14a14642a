"""The breakpoints that are set, and which of them a stop of the machine has hit."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from enum import Enum
from functools import partial
from itertools import count
from typing import NamedTuple

from sysy_compiler.diagnostics.message import Message
from sysy_compiler.machine.debugging.records import Stop
from sysy_lsp.debugger.code_map import CodeMap
from sysy_lsp.debugger.inspection.inspector import Inspector
from sysy_lsp.debugger.inspection.state import State, Subject
from sysy_lsp.debugger.triggers import Terms, Trigger
from sysy_lsp.debugger.watchpoints import MemoryWatch, VariableWatch, Watch

Site = frozenset[int] | Watch
"""The addresses of instructions, or else what is watched."""


class Group(Enum):
    """A request replaces one whole group."""

    SAVED_LINES = 1
    LAUNCHED_LINES = 2
    FUNCTIONS = 3
    INSTRUCTIONS = 4
    DATA = 5


@dataclass(frozen=True, slots=True)
class Breakpoint:
    number: int
    site: Site
    terms: Terms
    trigger: Trigger


class Hit(NamedTuple):
    group: Group
    breakpoints: list[Breakpoint]


class Breakpoints:
    def __init__(self, subject: Subject, code: CodeMap, say: Callable[[Message | str], None]) -> None:
        self._subject, self._code, self._say = subject, code, say
        self._groups: dict[Group, list[Breakpoint]] = {group: [] for group in Group}
        self._numbers = count(1)

    def make(self, group: Group, site: Site, terms: Terms) -> Breakpoint:
        """One that the group already has keeps its number and its hits. Raises `InspectionError`."""
        for old in self._groups[group]:
            if (old.site, old.terms) == (site, terms):
                return old
        return Breakpoint(next(self._numbers), site, terms, Trigger(terms, self._say))

    def replace(self, group: Group, breakpoints: list[Breakpoint]) -> None:
        self._groups[group] = list({each.number: each for each in breakpoints}.values())

    def addresses(self) -> frozenset[int]:
        sites = [site.statements if isinstance(site, VariableWatch) else site for site in self._sites()]
        return frozenset().union(*[site for site in sites if isinstance(site, frozenset)])

    def ranges(self) -> tuple[range, ...]:
        return tuple(site.memory for site in self._sites() if isinstance(site, MemoryWatch))

    def look_at_variables(self, stop: Stop) -> None:
        """Note the watched values, before the program moves."""
        state = State(self._subject)
        for site in self._sites():
            if isinstance(site, VariableWatch):
                site.look(state, stop)

    def hit_by(self, stop: Stop, is_forward: bool) -> Hit | None:
        """Every breakpoint that is reached counts its hit and logs its message, even if another stops."""
        state = State(self._subject)
        stopping = [
            (group, each)
            for group, breakpoints in self._groups.items()
            for each in breakpoints
            if self._is_reached(each.site, state, stop, is_forward)
            and each.trigger.stops(stop.moment, is_forward, partial(self._inspect, each.site, state, stop))
        ]
        return Hit(stopping[-1][0], [each for _, each in stopping]) if stopping else None

    def _sites(self) -> Iterator[Site]:
        return (each.site for breakpoints in self._groups.values() for each in breakpoints)

    def _is_reached(self, site: Site, state: State, stop: Stop, is_forward: bool) -> bool:
        match site:
            case MemoryWatch():
                return site.is_written(state, stop)
            case VariableWatch():
                return site.has_changed(state, stop, is_forward)
        return stop.pc in site

    def _inspect(self, site: Site, state: State, stop: Stop) -> Inspector:
        """The frame whose names a condition uses: the one that owns the watched variable, or the top one."""
        if not isinstance(site, frozenset) and site.owner:
            return Inspector(state, stop.depth - site.owner.depth)
        return Inspector(state, 0 if stop.pc in self._code.functions else 1)
