"""Work for one request, as steps, so that a long function or file holds up no other reply."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar
from weakref import WeakSet

from sysy_compiler.driver.snapshot import Snapshot
from sysy_compiler.semantics.program import Program
from sysy_compiler.syntax.steps import Job, Steps

T = TypeVar("T")

_summarised: WeakSet[Snapshot] = WeakSet()


def within_item(program: Program, offset: int, work: Callable[[], T]) -> Steps[T]:
    """For work that grows with the item at the offset."""
    item = program.item_at(offset)
    return Job(work, len(item.checked.parsed.text) if item else 0).steps()


def summarise(snapshot: Snapshot) -> Steps[None]:
    """After this, `snapshot.summaries()` answers at once."""
    if snapshot not in _summarised:
        for item in snapshot.functions():
            yield from Job(partial(snapshot.lowered, item), len(item.checked.parsed.text)).steps()
        yield from Job(snapshot.summaries, len(snapshot.program.text)).steps()
        _summarised.add(snapshot)
