"""Code actions: the quick fixes near the cursor, then the assembly."""

from lsprotocol import types

from sysy_lsp.ide.fixes.table import fixes_at
from sysy_lsp.protocol.handlers.assembly import ACTION_KIND, Actions, assembly_actions
from sysy_lsp.protocol.handlers.request import request_on
from sysy_lsp.protocol.server import Server

_QUICK_FIX = types.CodeActionKind.QuickFix
OPTIONS = types.CodeActionOptions(code_action_kinds=[_QUICK_FIX, ACTION_KIND])


async def on_code_action(server: Server, params: types.CodeActionParams) -> Actions:
    only = params.context.only
    is_wanted = not only or any(kind in ("", _QUICK_FIX) for kind in only)
    takes_edits = server.declared("text_document.code_action.code_action_literal_support")
    fixes = await _quick_fixes(server, params) if is_wanted and takes_edits else []
    return [*fixes, *assembly_actions(server, params)]


async def _quick_fixes(server: Server, params: types.CodeActionParams) -> list[types.CodeAction]:
    """No action has a `command`, since lsprotocol's client would then read it as a bare command."""
    if (request := await request_on(server, params.text_document.uri)) is None:
        return []
    start, end = request.span(params.range)
    diagnostics = await server.pacer.background(request.snapshot.diagnose(server.checks))
    actions = []
    for diagnostic, fix in await server.pacer.background(fixes_at(request.program, diagnostics, start, end)):
        key = diagnostic.rule.code, request.range(diagnostic.start, diagnostic.end)
        answered = [each for each in params.context.diagnostics if (each.code, each.range) == key]
        change = types.WorkspaceEdit({request.uri: request.text_edits(fix.edits)})
        actions.append(types.CodeAction(str(fix.title), _QUICK_FIX, answered or None, edit=change))
    return actions
