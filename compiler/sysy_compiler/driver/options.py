"""What a user can choose about a compilation."""

from dataclasses import dataclass
from enum import Enum


class Level(Enum):
    O0 = "0"
    O2 = "2"


@dataclass(frozen=True, slots=True)
class Options:
    optimise: bool = True
    """False is `-O0`: no LLVM passes and no assembly optimiser."""
    disabled: frozenset[str] = frozenset()
    checked: bool = False
    """The program checks itself as it runs. `driver/checked.py` links and runs such a build."""

    @property
    def pads(self) -> bool:
        """Whether arrays are padded. The code and the data must agree, so both ask here."""
        return self.optimise and not self.checked and "pad" not in self.disabled

    @property
    def level(self) -> Level:
        return Level.O2 if self.optimise else Level.O0
