"""Which diagnostics the user has asked for."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Checks:
    strict: bool = False
    ignored: frozenset[str] = frozenset()
    """The codes of warnings."""


DEFAULT_CHECKS = Checks()
