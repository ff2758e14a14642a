"""Decide for the whole program which globals need memory, and how long the rows of its arrays are there.

The passes in `globals.py` and `padding.py` carry the decisions out, one unit at a time.
"""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from sysy_compiler.diagnostics.limits import ARRAY_BYTES
from sysy_compiler.semantics.symbols import GlobalSymbol
from sysy_compiler.semantics.values import element_count
from sysy_compiler.summaries.facts import Scan
from sysy_compiler.summaries.program import Summaries

CROWDING_ROW = 128
"""Down a column, rows of a multiple of so many elements reach at most an eighth of the cache's sets."""
LARGE_ARRAY = 8192
"""An array of up to so many elements fits in the first cache, whatever its shape."""


class StoragePlan(NamedTuple):
    unread: frozenset[str] = frozenset()
    """The global arrays that are written, but never read."""
    private: frozenset[str] = frozenset()
    """The global scalars that carry no value from one activation of a function to another."""
    padded_rows: frozenset[int] = frozenset()
    """Every array of several dimensions whose last is one of these is padded, parameters too."""


def plan_storage(scans: Mapping[str, Scan], summaries: Summaries) -> StoragePlan:
    arrays = {name for name in summaries.written if summaries.variables[name].type.dimensions}
    return StoragePlan(
        frozenset(arrays.difference(*(effects.reads for effects in summaries.effects.values()))),
        summaries.written - arrays - _shared_scalars(scans, summaries),
        _padded_rows(scans.values(), list(summaries.variables.values())),
    )


def _shared_scalars(scans: Mapping[str, Scan], summaries: Summaries) -> set[str]:
    """Those that a function may read after its caller or its callee wrote them."""
    is_main_called = any("main" in scan.callees for scan in scans.values())
    shared: set[str] = set()
    for key, scan in scans.items():
        if key != "main" or is_main_called:
            shared |= scan.uses.live_on_entry
        for callee, live in scan.uses.live_after_calls.items():
            shared |= live & summaries.effects[callee].writes
    return shared


def _padded_rows(scans: Iterable[Scan], variables: list[GlobalSymbol]) -> frozenset[int]:
    """Padding goes by the length of a row, so an argument and its parameter always agree."""
    if 4 * sum(element_count(each.type.dimensions) for each in variables) > ARRAY_BYTES // 2:
        return frozenset()  # Padded, the globals might be out of the code's reach.
    matrices = [each for each in variables if len(each.type.dimensions) > 1]
    large = (each.type.dimensions for each in matrices if element_count(each.type.dimensions) > LARGE_ARRAY)
    crowding = frozenset(length for *_, length in large if length and length % CROWDING_ROW == 0)
    initialised = (each.type.dimensions[-1] for each in matrices if each.contents)
    return crowding.difference(initialised, *(scan.uses.exact_rows for scan in scans))
