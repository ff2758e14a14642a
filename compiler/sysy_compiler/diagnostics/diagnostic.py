"""A diagnostic is data: a rule, a span, a message with its arguments, and perhaps a suggestion.

A rule is defined in the file that reports it, beside its messages and its suggestion. The few that many
parts of the parser report are in this folder. Offsets count code points, and ends are exclusive.
"""

from dataclasses import dataclass, replace
from enum import Enum

from sysy_compiler.diagnostics.dialect import Dialect
from sysy_compiler.diagnostics.message import Message


class Severity(Enum):
    ERROR = "error"
    WARNING = "warning"


@dataclass(frozen=True, slots=True)
class Rule:
    """One kind of diagnostic. Its kebab-case `code` is public and never changes."""

    code: str
    what: str
    why: str
    example: str = ""
    """A whole program that raises this rule and no other error. Empty if that would be too long to show."""
    fixed: str = ""
    """The same program, mended."""
    severity: Severity = Severity.ERROR
    marks_dead_code: bool = False
    """Editors fade what it points at."""


@dataclass(frozen=True, slots=True)
class WarningRule(Rule):
    severity: Severity = Severity.WARNING


def rule_in_main(code: str, what: str, why: str, example: str, fixed: str) -> Rule:
    """A rule whose examples are statements, each put in a `main` of its own."""
    return Rule(code, what, why, _in_main(example), _in_main(fixed))


def _in_main(statements: str) -> str:
    body = "".join(f"    {line}\n" for line in statements.split("\n"))
    return f"int main() {{\n{body}    return 0;\n}}\n"


@dataclass(frozen=True, slots=True)
class Related:
    start: int
    end: int
    message: Message


@dataclass(frozen=True, slots=True)
class Suggestion:
    """The text that is certain to belong in place of the diagnostic's span. Editors offer it as a fix."""

    replacement: str
    title: Message


def change_to(replacement: str) -> Suggestion:
    shown = replacement.strip() if len(replacement) <= 40 else replacement[:39] + "…"
    return Suggestion(replacement, Message("Change to {code}", code=f"`{shown}`"))


@dataclass(frozen=True, slots=True)
class Diagnostic:
    rule: Rule
    start: int
    end: int
    message: Message
    related: tuple[Related, ...] = ()
    suggestion: Suggestion | None = None
    dialect: Dialect | None = None
    """A dialect in which this would be no mistake. Editors offer to switch to it."""

    def shifted(self, by: int) -> "Diagnostic":
        """Move from an item's offsets to the file's."""
        related = tuple(Related(r.start + by, r.end + by, r.message) for r in self.related)
        return replace(self, start=self.start + by, end=self.end + by, related=related)
