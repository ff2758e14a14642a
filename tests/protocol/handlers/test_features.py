import sys
from pathlib import Path

import pytest
from lsprotocol import types

from sysy_compiler.driver.incremental.build import compile_text
from sysy_compiler.driver.table import STAGES

pytestmark = pytest.mark.asyncio(loop_scope="session")

SOURCE = """\
int twice(int x) { return x * 2; } // \x0c\u2028
int main() {
    int count = getint();
    /* 中文 😀 */ int sum = count + 1001;
    return twice(sum);
}
"""


async def show_asm(buffer, part="getint"):
    context = types.CodeActionContext([])
    params = types.CodeActionParams(buffer.id, buffer.range(part), context)
    (action,) = await buffer.editor.request("textDocument/codeAction", params)
    params = types.ExecuteCommandParams(action.command, action.arguments)
    return await buffer.editor.request("workspace/executeCommand", params)


async def test_capabilities(editor):
    declared = editor.server_capabilities
    assert declared.position_encoding == editor.encoding
    assert declared.text_document_sync.open_close
    assert declared.hover_provider and declared.code_action_provider and declared.code_lens_provider
    assert list(declared.execute_command_provider.commands) == ["sysy.showAsm", "sysy.setDialect"]


async def test_diagnostics_come_and_go(editor):
    buffer = editor.open(SOURCE, "untitled:Untitled-1")
    assert await buffer.diagnostics() == []
    buffer.replace("1001", "oops")
    (error,) = await buffer.errors()
    assert error.range == buffer.range("oops") and "oops" in error.message and error.code
    buffer.replace("oops", "1")
    assert await buffer.diagnostics() == []
    buffer.replace("twice(sum)", "oops")
    assert await buffer.errors()
    buffer.close()
    assert await buffer.diagnostics() == []


async def test_hover_on_a_variable_and_an_operator(editor):
    buffer = editor.open(SOURCE)
    variable, operator = await buffer.hover("sum"), await buffer.hover("+")
    assert variable.range == buffer.range("sum")
    assert "live" in variable.contents.value.lower() and "DAG" in operator.contents.value
    preferred = editor.client.capabilities.text_document.hover.content_format[0]
    assert variable.contents.kind == preferred
    assert await buffer.hover("中文") is None


async def test_every_stage_is_what_the_command_line_prints(editor):
    buffer = editor.open(SOURCE)
    buffer.replace("1001", "1203")
    for stage in STAGES:
        view = await buffer.view(stage)
        assert (view.uri, view.version) == (buffer.uri, 2)
        assert view.text == compile_text(buffer.text, stage=stage, jobs=0)
        shown = 4 if stage == "remarks" else 3  # Only a line with a call or a loop has remarks.
        assert len(view.lines) == view.text.count("\n") and shown in view.lines


async def test_with_errors_a_view_is_stale_or_null(editor):
    buffer = editor.open(SOURCE.replace("1001", "oops"))
    assert await buffer.view() is None
    assert await show_asm(buffer) is None
    buffer.replace("oops", "1203")
    await buffer.diagnostics()
    buffer.replace("1203", "oops")
    for stage in "asm", "tuples":
        view = await buffer.view(stage)
        assert view.version == 2 and "1203" in view.text


async def test_show_asm_opens_a_file_that_follows_the_edits(editor):
    buffer = editor.open(SOURCE)
    result = await show_asm(buffer)
    path = Path(result["path"])
    assert path.read_bytes().decode() == result["text"] == (await buffer.view()).text
    assert path.name == "a.s"
    assert sys.platform == "win32" or path.parent.parent.stat().st_mode & 0o077 == 0
    window = editor.client.capabilities.window
    if window and window.show_document and window.show_document.support:
        shown = editor.client.shown_documents[-1]
        below = result["lines"][shown.selection.start.line :]
        assert shown.uri == path.as_uri() and next(line for line in below if line is not None) in (1, 2)
    else:
        assert str(path) in editor.client.messages[-1].message and not editor.client.shown_documents
    namesake = await show_asm(editor.open(SOURCE))
    assert namesake["path"] != result["path"]
    buffer.replace("1001", "1777")
    with path.open("rb"):  # Windows replaces no file that is open
        await buffer.view()
        assert b"1777" in path.read_bytes()


async def test_each_function_has_a_lens(editor):
    buffer = editor.open(SOURCE)
    lenses = await editor.request("textDocument/codeLens", types.CodeLensParams(buffer.id))
    assert [lens.range for lens in lenses] == [buffer.range("twice"), buffer.range("main")]
    command = lenses[0].command
    params = types.ExecuteCommandParams(command.command, command.arguments)
    assert (await editor.request("workspace/executeCommand", params))["uri"] == buffer.uri


@pytest.mark.parametrize(
    ("context", "kinds"),
    [
        ({}, [None]),
        ({"triggerKind": 2}, ["source.showAsm"]),
        ({"only": ["source"]}, ["source.showAsm"]),
        ({"only": ["quickfix"]}, []),
    ],
)
async def test_the_code_action_has_a_kind_for_a_client_that_needs_one(wire, context, kinds):
    wire.open("test:action", SOURCE)
    start = {"line": 0, "character": 0}
    params = {
        "textDocument": {"uri": "test:action"},
        "range": {"start": start, "end": start},
        "context": {"diagnostics": [], **context},
    }
    actions = (await wire.request("textDocument/codeAction", params=params))["result"]
    assert [action.get("kind") for action in actions] == kinds
