"""What a user can choose about a compilation."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Options:
    optimise: bool = True
    """False is `-O0`: no LLVM passes and no assembly optimiser."""
    disabled: frozenset[str] = frozenset()
