"""The compiler's diagnostics, as LSP has them."""

from lsprotocol import types

from sysy_compiler.diagnostics.diagnostic import Severity
from sysy_compiler.semantics.program import Program
from sysy_lsp.ide.problems import shown_diagnostics
from sysy_lsp.protocol.positions import Columns

_SEVERITIES = {
    Severity.ERROR: types.DiagnosticSeverity.Error,
    Severity.WARNING: types.DiagnosticSeverity.Warning,
}


def to_diagnostics(
    program: Program, uri: str, columns: Columns, takes_related: bool
) -> list[types.Diagnostic]:
    found = []
    for each in shown_diagnostics(program):
        related = [
            types.DiagnosticRelatedInformation(
                types.Location(uri, columns.range(program.lines, note.start, note.end)), note.message
            )
            for note in each.related
            if takes_related
        ]
        found.append(
            types.Diagnostic(
                range=columns.range(program.lines, each.start, each.end),
                message=each.message,
                severity=_SEVERITIES[each.rule.severity],
                code=each.rule.code,
                source="sysy",
                related_information=related or None,
            )
        )
    return found
