"""`textDocument/completion` and `textDocument/signatureHelp`."""

from functools import partial

from lsprotocol import types
from lsprotocol.types import SignatureHelp

from sysy_lsp.ide.completion.candidates import Sort, complete
from sysy_lsp.ide.completion.signature_help import open_call
from sysy_lsp.protocol.handlers.request import Request

COMPLETION_OPTIONS = types.CompletionOptions()
SIGNATURE_OPTIONS = types.SignatureHelpOptions(trigger_characters=["(", ","], retrigger_characters=[")"])

_KINDS = {sort: types.CompletionItemKind[sort.name.title()] for sort in Sort}


async def on_completion(request: Request, params: types.CompletionParams) -> types.CompletionList:
    found = await request.within_item(params.position, partial(complete, request.program))
    takes_snippets = request.server.declared("text_document.completion.completion_item.snippet_support")
    kinds = _KINDS
    if not request.server.declared("text_document.completion.completion_item_kind.value_set"):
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


async def on_signature_help(request: Request, params: types.SignatureHelpParams) -> SignatureHelp | None:
    found = await request.within_item(params.position, partial(open_call, request.program))
    if found is None:
        return None
    signature = found.signature
    takes_offsets = request.server.declared(
        "text_document.signature_help.signature_information.parameter_information.label_offset_support"
    )
    width, whole = request.server.columns.width, signature.label
    spans = [(width(whole[:start]), width(whole[:end])) for start, end in signature.parameter_spans()]
    labels = spans if takes_offsets else signature.parameters
    parameters = [types.ParameterInformation(label) for label in labels]
    information = types.SignatureInformation(signature.label, signature.documentation or None, parameters)
    return SignatureHelp([information], active_signature=0, active_parameter=found.argument)
