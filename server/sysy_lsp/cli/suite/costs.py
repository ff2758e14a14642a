"""What a run costs, for `--compare`."""

from collections.abc import Iterable
from typing import NamedTuple


class Cost(NamedTuple):
    """Of one function, or of a whole run. The names are public: they stand in the JSON report."""

    instructions: int = 0
    cycles: int = 0
    loads: int = 0
    stores: int = 0
    stack: int = 0
    """Those loads and stores whose base is `sp` or the frame pointer."""
    divisions: int = 0
    calls: int = 0


Costs = dict[str, Cost]
"""By function, for those that ran."""


def total(costs: Iterable[Cost]) -> Cost:
    return Cost(*map(sum, zip(*costs, strict=True)))


class Comparison(NamedTuple):
    theirs: Costs
    ours: Costs

    @property
    def ratio(self) -> float:
        return total(self.theirs.values()).cycles / total(self.ours.values()).cycles
