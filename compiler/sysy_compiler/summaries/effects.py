"""Side-effect (mod/ref) analysis: what a call of a function can do, its callees included.

Callees are visited before their callers, that is, from the first function to the last.
"""

from collections.abc import Mapping
from typing import NamedTuple

from sysy_compiler.summaries.facts import Call, Facts, LocalArray
from sysy_compiler.syntax.steps import Steps

CALLS_PER_STEP = 50


class Effects(NamedTuple):
    reads: frozenset[str]
    writes: frozenset[str]
    """Globals reached by name, not through its own parameters."""
    parameters_read: frozenset[int]
    parameters_written: frozenset[int]
    does_io: bool
    returns: bool
    """It has no recursion and no loop that might be endless, and nor has anything that it calls."""

    @property
    def is_pure(self) -> bool:
        return self.returns and self.changes_nothing

    @property
    def changes_nothing(self) -> bool:
        return not (self.does_io or self.writes or self.parameters_written)


def find_effects(facts: Facts, earlier: Mapping[str, Effects]) -> Steps[Effects]:
    reads, writes = set(facts.reads), set(facts.writes)
    does_io, returns = facts.does_io, facts.loops_end
    recursive: list[Call] = []
    callees: list[Effects] = []
    for count, call in enumerate(facts.calls, 1):
        if count % CALLS_PER_STEP == 0:
            yield
        if call.callee == facts.key:
            recursive.append(call)
        elif (callee := earlier.get(call.callee)) is not None:
            callees.append(callee)
            reads |= callee.reads
            writes |= callee.writes
            does_io |= callee.does_io
            returns &= callee.returns
            _pass_back(call, callee.parameters_read, reads)
            _pass_back(call, callee.parameters_written, writes)
    for places in (reads, writes):
        known = -1
        while known != len(places):
            known = len(places)
            for call in recursive:
                _pass_back(call, places, places)
    parameters_read = frozenset([place for place in reads if isinstance(place, int)])
    parameters_written = frozenset([place for place in writes if isinstance(place, int)])
    return Effects(
        _globals(reads, parameters_read, [callee.reads for callee in callees]),
        _globals(writes, parameters_written, [callee.writes for callee in callees]),
        parameters_read,
        parameters_written,
        does_io,
        returns and not recursive,
    )


def _globals(
    places: set[int | str], parameters: frozenset[int], parts: list[frozenset[str]]
) -> frozenset[str]:
    """If one of its parts is the whole, that very set, so that many callers of a function share one."""
    count = len(places) - len(parameters)
    whole = next((part for part in parts if len(part) == count), None)
    return whole or frozenset([place for place in places if isinstance(place, str)])


def _pass_back(call: Call, accessed: frozenset[int] | set[int | str], places: set[int | str]) -> None:
    for index, place, _ in call.arrays:
        if index in accessed and not isinstance(place, LocalArray):
            places.add(place)
