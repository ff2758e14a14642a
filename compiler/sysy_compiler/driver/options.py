"""What a user can choose about a compilation."""

from dataclasses import dataclass
from enum import Enum


class Level(Enum):
    O0 = "0"
    """Variables stay in memory."""
    OG = "g"
    """Readable code: variables are in registers, and the statements keep their order."""
    O2 = "2"
    """Every optimisation."""


@dataclass(frozen=True, slots=True)
class Options:
    level: Level = Level.O2
    disabled: frozenset[str] = frozenset()
    checked: bool = False
    """The program checks itself as it runs. `driver/checked.py` links and runs such a build."""
    debug: bool = False
    """Also describe the code for a debugger. The code itself stays the same."""
    reports: bool = True
    """Also report on each function, for hovers, lenses and remarks. The code itself stays the same."""

    @property
    def pads(self) -> bool:
        """Whether arrays are padded. The code and the data must agree, so both ask here."""
        return self.optimise and not self.checked and "pad" not in self.disabled

    @property
    def needs_summaries(self) -> bool:
        """Whether what is made of one function may depend on the others."""
        return self.optimise or self.checked or self.debug

    @property
    def optimise(self) -> bool:
        """Whether the summaries and LLVM's passes are wanted."""
        return self.level is Level.O2
