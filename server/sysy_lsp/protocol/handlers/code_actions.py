"""Code actions: the quick fixes near the cursor, then the assembly."""

from lsprotocol import types

from sysy_compiler.diagnostics.diagnostic import Diagnostic
from sysy_compiler.diagnostics.message import Message
from sysy_lsp.protocol.handlers.assembly import ACTION_KIND, Actions, assembly_actions
from sysy_lsp.protocol.handlers.request import request_on
from sysy_lsp.protocol.server import Server
from sysy_lsp.protocol.wire.messages import SET_DIALECT, SetDialectArgument

_QUICK_FIX = types.CodeActionKind.QuickFix
OPTIONS = types.CodeActionOptions(code_action_kinds=[_QUICK_FIX, ACTION_KIND])


async def on_code_action(server: Server, params: types.CodeActionParams) -> Actions:
    only = params.context.only
    is_wanted = not only or any(kind in ("", _QUICK_FIX) for kind in only)
    takes_edits = server.declared("text_document.code_action.code_action_literal_support")
    fixes = await _quick_fixes(server, params) if is_wanted and takes_edits else []
    return [*fixes, *assembly_actions(server, params)]


async def _quick_fixes(server: Server, params: types.CodeActionParams) -> list[types.CodeAction]:
    """The edits come first, and then the switches of dialect."""
    from sysy_lsp.ide.fixes.table import dialects_at, fixes_at

    if (request := await request_on(server, params.text_document.uri)) is None:
        return []
    start, end = request.span(params.range)
    diagnostics = await server.pacer.background(request.snapshot.diagnose(server.checks))

    def answered(diagnostic: Diagnostic) -> list[types.Diagnostic] | None:
        key = diagnostic.rule.code, request.range(diagnostic.start, diagnostic.end)
        return [each for each in params.context.diagnostics if (each.code, each.range) == key] or None

    actions = []
    for diagnostic, fix in await server.pacer.background(fixes_at(request.program, diagnostics, start, end)):
        change = types.WorkspaceEdit({request.uri: request.text_edits(fix.edits)})
        actions.append(types.CodeAction(str(fix.title), _QUICK_FIX, answered(diagnostic), edit=change))
    for dialect, diagnostic in dialects_at(request.program, diagnostics, start, end).items():
        title = str(Message("Switch this folder to the dialect `{dialect}`", dialect=dialect.value))
        command = types.Command(
            title, command=SET_DIALECT, arguments=[SetDialectArgument(request.uri, dialect)]
        )
        actions.append(types.CodeAction(title, _QUICK_FIX, answered(diagnostic), command=command))
    return actions
