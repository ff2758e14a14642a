"""Tell the user that what SysY 2022 lacks is part of a course's dialect."""

from dataclasses import replace

from sysy_compiler.diagnostics.diagnostic import Diagnostic
from sysy_compiler.diagnostics.dialect import Dialect, Feature, dialect_with
from sysy_compiler.diagnostics.message import Message


def naming_dialect(diagnostic: Diagnostic, current: Dialect, feature: Feature, code: str) -> Diagnostic:
    """`code` shows the feature. A user who has chosen a dialect is not sent to another."""
    if current is not Dialect.SYSY:
        return diagnostic
    dialect = dialect_with(feature)
    message = Message(
        "{problem} (the dialect `{dialect}` has `{code}`)",
        problem=diagnostic.message,
        dialect=dialect.value,
        code=code,
    )
    return replace(diagnostic, message=message, dialect=dialect)
