"""`textDocument/completion` and `textDocument/signatureHelp`."""

from functools import partial

from lsprotocol import types

from sysy_lsp.ide.completion.candidates import Sort, complete
from sysy_lsp.ide.completion.signature_help import open_call
from sysy_lsp.protocol.documents.pacer import within_item
from sysy_lsp.protocol.server import Server

COMPLETION_OPTIONS = types.CompletionOptions()
SIGNATURE_OPTIONS = types.SignatureHelpOptions(trigger_characters=["(", ","], retrigger_characters=[")"])

_KINDS = {sort: types.CompletionItemKind[sort.name.title()] for sort in Sort}


async def on_completion(server: Server, params: types.CompletionParams) -> types.CompletionList | None:
    snapshot = await server.snapshot(params.text_document.uri)
    if snapshot is None:
        return None
    program, offset = snapshot.program, server.columns.offset(snapshot.program.lines, params.position)
    found = await server.pacer.reply(within_item(program, offset, partial(complete, program, offset)))
    takes_snippets = server.declared("text_document.completion.completion_item.snippet_support")
    kinds = _KINDS
    if not server.declared("text_document.completion.completion_item_kind.value_set"):
        kinds = _KINDS | {Sort.CONSTANT: types.CompletionItemKind.Variable}
    items = []
    for rank, each in enumerate(found.suggestions):
        snippet = each.snippet if takes_snippets else None
        if snippet or each.sort is not Sort.SNIPPET:
            item = types.CompletionItem(
                each.label,
                kind=kinds[each.sort],
                detail=each.detail or None,
                documentation=each.documentation or None,  # A bare string is plain text.
                sort_text=f"{rank:03}",
                insert_text=snippet,
                insert_text_format=types.InsertTextFormat.Snippet if snippet else None,
            )
            items.append(item)
    return types.CompletionList(is_incomplete=found.is_partial, items=items)


async def on_signature_help(server: Server, params: types.SignatureHelpParams) -> types.SignatureHelp | None:
    snapshot = await server.snapshot(params.text_document.uri)
    if snapshot is None:
        return None
    program, offset = snapshot.program, server.columns.offset(snapshot.program.lines, params.position)
    found = await server.pacer.reply(within_item(program, offset, partial(open_call, program, offset)))
    if found is None:
        return None
    signature = found.signature
    takes_offsets = server.declared(
        "text_document.signature_help.signature_information.parameter_information.label_offset_support"
    )
    width, whole = server.columns.width, signature.label
    spans = [(width(whole[:start]), width(whole[:end])) for start, end in signature.parameter_spans()]
    labels = spans if takes_offsets else signature.parameters
    information = types.SignatureInformation(
        signature.label,
        documentation=signature.documentation or None,
        parameters=[types.ParameterInformation(label) for label in labels],
    )
    return types.SignatureHelp([information], active_signature=0, active_parameter=found.argument)
