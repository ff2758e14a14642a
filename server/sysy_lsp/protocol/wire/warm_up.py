"""cattrs writes each type's converter on first use, which would make the first edit and hover slow."""

from cattrs import Converter
from lsprotocol import types

from sysy_lsp.protocol.wire.messages import REQUEST_TYPES, VIEW


def warm_up(converter: Converter) -> None:
    place = types.Position(0, 0)
    span = types.Range(place, place)
    edit = types.DidChangeTextDocumentParams(
        types.VersionedTextDocumentIdentifier(version=0, uri=""),
        [types.TextDocumentContentChangePartial(span, "")],
    )
    hover = types.HoverParams(types.TextDocumentIdentifier(""), place)
    for incoming in types.DidChangeTextDocumentNotification(edit), types.HoverRequest(0, hover):
        converter.structure(converter.unstructure(incoming), type(incoming))
    converter.get_structure_hook(REQUEST_TYPES[VIEW])
    problem = types.Diagnostic(span, "", severity=types.DiagnosticSeverity.Error, code="")
    converter.unstructure(types.PublishDiagnosticsNotification(types.PublishDiagnosticsParams("", [problem])))
    contents = types.MarkupContent(types.MarkupKind.Markdown, "")
    converter.unstructure(types.Hover(contents, span))
