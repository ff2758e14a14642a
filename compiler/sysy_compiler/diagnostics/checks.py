"""Which diagnostics the user has asked for."""

from dataclasses import dataclass

from sysy_compiler.diagnostics.diagnostic import Severity


@dataclass(frozen=True, slots=True)
class Checks:
    strict: bool = False
    ignored: frozenset[str] = frozenset()
    """The codes of warnings."""


DEFAULT_CHECKS = Checks()


def why_not_ignorable(code: str) -> str | None:
    """None for the code of a warning."""
    from sysy_compiler.diagnostics.registry import RULES  # only when asked, so that workers start sooner

    if code not in RULES:
        codes = sorted(rule.code for rule in RULES.values() if rule.severity is Severity.WARNING)
        return f"there is no warning '{code}'; choose from {', '.join(codes)}"
    if RULES[code].severity is Severity.ERROR:
        return f"'{code}' is an error, and only warnings can be switched off"
    return None
