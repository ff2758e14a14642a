import pytest
from lsprotocol import types

pytestmark = pytest.mark.asyncio(loop_scope="session")

SOURCE = "int main() {\n    /* 中文 😀 */ int spare = getint();\n    /* 中文 😀 */ putch('a');\n}\n"


async def actions(buffer, part, only=None):
    context = types.CodeActionContext(await buffer.diagnostics(), only)
    params = types.CodeActionParams(buffer.id, buffer.range(part), context)
    return await buffer.editor.request("textDocument/codeAction", params)


@pytest.mark.parametrize("part", ["'a'", "putch"], ids=["on it", "on its line"])
async def test_a_fix_comes_before_the_assembly(editor, part):
    buffer = editor.open(SOURCE)
    fix, switch, assembly = await actions(buffer, part)
    assert switch.title == "Switch this folder to the dialect `buaa`"
    assert (fix.kind, fix.title, assembly.command) == ("quickfix", "Change to `97`", "sysy.showAsm")
    assert list(fix.diagnostics) == await buffer.errors()
    assert list(fix.edit.changes[buffer.uri]) == [types.TextEdit(buffer.range("'a'"), "97")]
    buffer.close()


async def test_a_warning_has_a_fix_once_the_error_is_mended(editor):
    buffer = editor.open(SOURCE)
    buffer.replace("'a'", "97")
    (fix,) = await actions(buffer, "spare", only=["quickfix"])
    edit = types.TextEdit(buffer.range("int spare = getint();"), "getint();")
    assert list(fix.edit.changes[buffer.uri]) == [edit]
    assert not await actions(buffer, "spare", only=["refactor"])
    buffer.close()
