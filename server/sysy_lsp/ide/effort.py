"""Work for one request, as steps, so that a long function holds up no other reply."""

from collections.abc import Callable
from typing import TypeVar

from sysy_compiler.semantics.program import Program
from sysy_compiler.syntax.steps import Job, Steps

T = TypeVar("T")


def within_item(program: Program, offset: int, work: Callable[[], T]) -> Steps[T]:
    """For work that grows with the item at the offset."""
    item = program.item_at(offset)
    return Job(work, len(item.checked.parsed.text) if item else 0).steps()
