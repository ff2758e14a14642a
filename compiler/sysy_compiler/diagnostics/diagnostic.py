"""What a diagnostic is. Offsets count code points, and ends are exclusive."""

from dataclasses import dataclass
from enum import Enum


class Severity(Enum):
    ERROR = "error"
    WARNING = "warning"


@dataclass(frozen=True, slots=True)
class Rule:
    """One kind of diagnostic. Its kebab-case `code` is public and never changes."""

    code: str
    severity: Severity
    what: str
    why: str
    example: str
    """A whole program that raises this rule and no other error. Empty if that would be too long to show."""
    fixed: str
    """The same program, mended."""
    marks_dead_code: bool = False
    """Editors fade what it points at."""


@dataclass(frozen=True, slots=True)
class Related:
    start: int
    end: int
    message: str


@dataclass(frozen=True, slots=True)
class Diagnostic:
    rule: Rule
    start: int
    end: int
    message: str
    related: tuple[Related, ...] = ()

    def shifted(self, by: int) -> "Diagnostic":
        """Move from an item's offsets to the file's."""
        related = tuple(Related(r.start + by, r.end + by, r.message) for r in self.related)
        return Diagnostic(self.rule, self.start + by, self.end + by, self.message, related)
