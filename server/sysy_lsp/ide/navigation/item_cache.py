"""What has been worked out from each item of one file, kept while the item stays in it."""

from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar

from sysy_compiler.semantics.program import Program
from sysy_compiler.semantics.symbols import CheckedItem
from sysy_compiler.syntax.steps import Job, Steps
from sysy_compiler.syntax.tree import ParsedItem

T = TypeVar("T")


class ItemCache:
    def __init__(self) -> None:
        self.computed_count = 0
        self._jobs: dict[CheckedItem, dict[object, Job[Any]]] = {}

    def keep_only(self, program: Program) -> None:
        known = self._jobs
        self._jobs = {item.checked: known[item.checked] for item in program.items if item.checked in known}

    def forget(self, trees: list[ParsedItem]) -> None:
        self._jobs = {checked: jobs for checked, jobs in self._jobs.items() if checked.parsed not in trees}

    def get(self, work: Callable[[CheckedItem], T], checked: CheckedItem) -> Steps[T]:
        """`work` is the key, so it must compare equal from call to call."""
        jobs = self._jobs.setdefault(checked, {})
        if work not in jobs:
            jobs[work] = Job(partial(work, checked), len(checked.parsed.text))
            self.computed_count += 1
        return jobs[work].steps()
