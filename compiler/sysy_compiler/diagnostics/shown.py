"""Which of a file's diagnostics the user is shown."""

from dataclasses import replace

from sysy_compiler.diagnostics.diagnostic import Diagnostic, Severity
from sysy_compiler.diagnostics.limits import SHOWN_DIAGNOSTICS
from sysy_compiler.diagnostics.message import Message


def shown_diagnostics(every: list[Diagnostic]) -> list[Diagnostic]:
    """In the file's order. Warnings never crowd out an error, and the last one counts the rest."""
    if len(every) <= SHOWN_DIAGNOSTICS:
        return every
    errors_first = sorted(range(len(every)), key=lambda i: every[i].rule.severity is not Severity.ERROR)
    *shown, last = (every[index] for index in sorted(errors_first[:SHOWN_DIAGNOSTICS]))
    rest = len(every) - SHOWN_DIAGNOSTICS
    message = Message("{last} (and {rest:,} more in this file, not shown)", last=last.message, rest=rest)
    return [*shown, replace(last, message=message)]
