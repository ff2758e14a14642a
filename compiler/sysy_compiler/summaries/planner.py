"""Turn a program's functions into units, redoing only what an edit changed."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from sysy_compiler.diagnostics.bugs import blaming
from sysy_compiler.semantics.symbols import GlobalSymbol
from sysy_compiler.summaries.chains import MAX_CHAINED_FUNCTIONS, Chain, find_chain
from sysy_compiler.summaries.facts import Scan, scan_function
from sysy_compiler.summaries.imports import choose_guarded, choose_imports, repeated_pure_callees
from sysy_compiler.summaries.program import Summaries, summarise
from sysy_compiler.summaries.recursion import MAX_RECURSIVE_FUNCTIONS, find_memo
from sysy_compiler.summaries.storage import StoragePlan, plan_storage
from sysy_compiler.summaries.unit import Unit, make_unit
from sysy_compiler.syntax.steps import Steps
from sysy_compiler.tuples.ir import Function

__all__ = ["Plan", "Planner", "Summaries"]

LOOKUPS_PER_STEP = 200
UNITS_PER_STEP = 40


@dataclass(frozen=True, slots=True, eq=False)
class Plan:
    units: list[Unit]
    """One for each function, in source order."""
    storage: StoragePlan


class _Planned(NamedTuple):
    unit: Unit
    consulted: frozenset[str]
    """The functions whose tuples or effects went into it, or were weighed for import."""
    named: frozenset[str]


class _Room(NamedTuple):
    for_memos: bool
    for_chains: bool


class Planner:
    """Keeps only the last version's results. Either generator may be abandoned, or run beside the other."""

    def __init__(self) -> None:
        self.scanned_count = 0
        self.planned_count = 0
        self._scans: dict[str, Scan] = {}
        self._summaries = Summaries()
        self._last_plan: tuple[dict[str, Scan], Summaries, StoragePlan, dict[str, _Planned]]
        self._last_plan = {}, Summaries(), StoragePlan(), {}

    def summarise(self, functions: Sequence[Function], variables: Sequence[GlobalSymbol]) -> Steps[Summaries]:
        """The program may have errors."""
        _, summaries = yield from self._update(functions, variables)
        return summaries

    def plan(self, functions: Sequence[Function], variables: Sequence[GlobalSymbol]) -> Steps[Plan]:
        """The program must have no errors."""
        scans, summaries = yield from self._update(functions, variables)
        last_scans, last, last_storage, last_planned = self._last_plan
        order = {key: index for index, key in enumerate(scans)}
        edited = {key for key, scan in scans.items() if scan is not last_scans.get(key)}
        yield
        changed, changed_globals = _find_changes(summaries, last)
        changed |= edited
        if [key for key in scans if key in last_scans] != [key for key in last_scans if key in scans]:
            last_planned = {}  # The order of functions decides which get the budget for imports.
        has_room = _has_room_for_tables(scans)
        if has_room != _has_room_for_tables(last_scans):
            last_planned = {}
        yield
        storage = plan_storage(scans, summaries)
        changed_globals |= (storage.unread ^ last_storage.unread) | (storage.private ^ last_storage.private)
        if storage.padded_rows != last_storage.padded_rows:
            last_planned = {}
        yield
        planned: dict[str, _Planned] = {}
        for count, (key, scan) in enumerate(scans.items(), 1):
            entry = last_planned.get(key)
            if (
                entry is None
                or summaries.contexts[key] is not last.contexts[key]
                or not changed.isdisjoint(entry.consulted)
                or not changed_globals.isdisjoint(entry.named)
            ):
                with blaming("summaries", key):
                    entry = _plan_function(scan, scans, order, summaries, storage, has_room)
                self.planned_count += 1
                yield
            elif count % UNITS_PER_STEP == 0:
                yield
            planned[key] = entry
        self._last_plan = scans, summaries, storage, planned
        return Plan([entry.unit for entry in planned.values()], storage)

    def scan(self, function: Function) -> Steps[Scan]:
        """The last version's scan serves, if the function is the same."""
        scan = self._scans.get(function.key)
        if scan is None or scan.function.digest != function.digest:
            with blaming("summaries", function.key):
                scan = yield from scan_function(function)
            self.scanned_count += 1
        return scan

    def _update(
        self, functions: Sequence[Function], variables: Sequence[GlobalSymbol]
    ) -> Steps[tuple[dict[str, Scan], Summaries]]:
        scans: dict[str, Scan] = {}
        for count, function in enumerate(functions, 1):
            scans[function.key] = yield from self.scan(function)
            if count % LOOKUPS_PER_STEP == 0:
                yield
        self._scans = scans
        facts = {key: scan.facts for key, scan in scans.items()}
        summaries = yield from summarise(facts, variables, self._summaries)
        self._summaries = summaries
        return scans, summaries


def _has_room_for_tables(scans: dict[str, Scan]) -> _Room:
    count = sum([key in scan.callees for key, scan in scans.items()])
    return _Room(count <= MAX_RECURSIVE_FUNCTIONS, count <= MAX_CHAINED_FUNCTIONS)


def _find_changes(new: Summaries, old: Summaries) -> tuple[set[str], set[str]]:
    """The functions whose effects differ, and the globals whose value or constancy does."""
    if new is old:
        return set(), set()
    globals_ = {name for name, symbol in new.variables.items() if symbol != old.variables.get(name)}
    globals_ |= new.written ^ old.written
    functions = {
        key
        for key, effects in new.effects.items()
        if effects is not old.effects.get(key) or not globals_.isdisjoint(effects.reads)
    }
    return functions, globals_


def _plan_function(
    root: Scan,
    scans: dict[str, Scan],
    order: dict[str, int],
    summaries: Summaries,
    storage: StoragePlan,
    has_room: _Room,
) -> _Planned:
    key = root.function.key

    def chain_of(scan: Scan) -> Chain | None:
        return find_chain(scan, summaries) if has_room.for_chains else None

    choice = choose_imports(root, scans, order, lambda scan: chain_of(scan) is not None)
    imported = [scans[name] for name in choice.imports]
    bodies = [*imported, root]
    guarded = choose_guarded(choice, scans, summaries)
    named = root.globals.union(
        *(scan.globals for scan in imported + guarded), summaries.contexts[key].fixed.values()
    )
    hot = choice.hot + [
        scan.function.key
        for scan in bodies
        if scan.is_recursive
        or (scan is not root and scan.has_loops and summaries.effects[scan.function.key].changes_nothing)
    ]
    hot += [name for name in repeated_pure_callees(root, summaries) if name not in hot + choice.imports]
    memo = find_memo(root, summaries) if has_room.for_memos else None
    imports, guards = (tuple(scan.function for scan in each) for each in (imported, guarded))
    unit = make_unit(root.function, imports, named, hot, summaries, storage, memo, chain_of(root), guards)
    return _Planned(unit, frozenset([key]).union(*(scan.callees for scan in bodies)), named)
