"""The compiler's diagnostics, as LSP has them."""

from lsprotocol import types

from sysy_compiler.diagnostics.diagnostic import Diagnostic, Related, Severity
from sysy_compiler.diagnostics.lines import LineIndex
from sysy_compiler.diagnostics.shown import shown_diagnostics
from sysy_lsp.protocol.wire.positions import Columns

_SEVERITIES = {
    Severity.ERROR: types.DiagnosticSeverity.Error,
    Severity.WARNING: types.DiagnosticSeverity.Warning,
}


def to_diagnostics(
    every: list[Diagnostic], lines: LineIndex, uri: str, columns: Columns, takes_related: bool, fades: bool
) -> list[types.Diagnostic]:
    def related(note: Related) -> types.DiagnosticRelatedInformation:
        place = types.Location(uri, columns.range(lines, note.start, note.end))
        return types.DiagnosticRelatedInformation(place, str(note.message))

    return [
        types.Diagnostic(
            range=columns.range(lines, each.start, each.end),
            message=str(each.message),
            severity=_SEVERITIES[each.rule.severity],
            code=each.rule.code,
            source="sysy",
            related_information=list(map(related, each.related)) if takes_related and each.related else None,
            tags=[types.DiagnosticTag.Unnecessary] if fades and each.rule.marks_dead_code else None,
        )
        for each in shown_diagnostics(every)
    ]
