"""What the server tells of the assembly: hovers on it, its outline, lenses and passes."""

import re
from pathlib import Path

import pytest
from lsprotocol import types

from support.libraries import needs_llvm

pytestmark = [pytest.mark.asyncio(loop_scope="session"), needs_llvm]

SOURCE = """\
int share(int total, int parts) {
    return total / parts;
}
int main() {
    int left = getint(), n = getint();
    while (left > n)
        left = share(left, left - n);
    return left;
}
"""


async def hover_in(editor, uri, text, pattern):
    """At the pattern's first group."""
    offset = re.search(pattern, text).start(1)
    position = types.Position(text.count("\n", 0, offset), offset - text.rfind("\n", 0, offset) - 1)
    found = await editor.request(
        "textDocument/hover", types.HoverParams(types.TextDocumentIdentifier(uri), position)
    )
    return found and found.contents.value


async def test_hovers_on_the_file_and_on_the_view(editor):
    buffer = editor.open(SOURCE)
    shown = await editor.request(
        "workspace/executeCommand", types.ExecuteCommandParams("sysy.showAsm", [{"uri": buffer.uri}])
    )
    for uri in (Path(shown["path"]).as_uri(), f"sysy-view:/asm/{buffer.uri.encode().hex()}/a.s"):
        instruction = await hover_in(editor, uri, shown["text"], "(divw)")
        assert "`a0` = `a0` / `a1`" in instruction and "34 cycles" in instruction
        register = await hover_in(editor, uri, shown["text"], "divw +a0, a0, (a1)")
        assert "argument 2" in register and "`parts`, as set on line 1" in register
        assert "total" not in register
        assert await hover_in(editor, uri, shown["text"], "(return) total") is None


async def test_a_view_links_inlined_code_to_its_call(editor):
    view = await editor.open(SOURCE).view()
    rows = view.text.split("\n")
    assert [(f.name, f.sourceLine, f.sourceEndLine) for f in view.functions] == [
        ("share", 0, 2),
        ("main", 3, 8),
    ]
    copy = next(n for n, row in enumerate(rows) if "divw" in row and n > view.functions[1].line)
    assert view.lines[copy] == 1 and [copy, [6]] in view.inlined


async def test_lenses_and_hovers_gain_the_back_ends_facts(editor):
    buffer = editor.open(SOURCE)
    await buffer.view()
    lenses = await editor.request("textDocument/codeLens", types.CodeLensParams(buffer.id))
    assert lenses[0].command.title == "Assembly: 2 instructions · 0 frame bytes · 0 spills"
    assert "in register `a1`" in (await buffer.hover("parts;")).contents.value


async def test_passes_are_those_that_changed_the_function(editor):
    buffer = editor.open(SOURCE.replace("return total", "int unused = total * 3; return total"))
    params = {"textDocument": {"uri": buffer.uri}, "position": {"line": 1, "character": 0}}
    found = await editor.request("sysy/passes", params)
    passes = {step.name: step for step in found.passes}
    assert found.function == "share" and {"llvm", "allocate"} <= passes.keys() and "hoist" not in passes
    assert "unused" in passes["liveness"].before and "unused" not in passes["liveness"].after
    promotion = passes["llvm/sroa"]
    assert "SSA" in promotion.summary and "alloca" in promotion.before and "alloca" not in promotion.after
    rows = dict(zip(promotion.after.split("\n"), promotion.afterLines, strict=True))
    (returns,) = [line for row, line in rows.items() if row.startswith("  ret ")]
    assert "return" in buffer.text.splitlines()[returns]
    assert [each.after for each in found.passes if each.name.startswith("llvm/")][-1] == passes["llvm"].after
    buffer.replace("return left", "return nothing")
    assert await editor.request("sysy/passes", params) is None
