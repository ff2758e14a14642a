import pytest

pytestmark = pytest.mark.asyncio(loop_scope="session")

SOURCE = "int main() {\n    /* 中文 😀 */ int sum = getint() + 1;\n    return sum;\n}\n"


def params_at(buffer, part, **rest):
    start = buffer.range(part).start
    position = {"line": start.line, "character": start.character}
    return {"textDocument": {"uri": buffer.uri}, "position": position, **rest}


async def test_live_lines_follow_an_edit(editor):
    buffer = editor.open(SOURCE)
    buffer.replace("return", "\nreturn")
    found = await editor.request("sysy/liveLines", params_at(buffer, "sum"))
    assert (found.version, found.name, found.lines) == (2, "sum", [1, 2, 3])
    assert await editor.request("sysy/liveLines", params_at(buffer, "main")) is None


@pytest.mark.parametrize("kind", ["cfg", "dag"])
async def test_a_graph_has_ranges_in_the_clients_columns(wire, kind):
    wire.open(uri := f"untitled:{kind}", SOURCE)
    params = {"textDocument": {"uri": uri}, "position": {"line": 1, "character": 35}, "kind": kind}
    found = (await wire.request("sysy/graph", params=params))["result"]
    assert found["version"] == 1 and found["message"] is None and found["dot"].startswith("digraph")
    assert found["ranges"][found["current"]] == {
        "start": {"line": 1, "character": 26},
        "end": {"line": 1, "character": 38},
    }
    refused = await wire.request("sysy/graph", params=params | {"kind": "tree"})
    assert refused["error"]["code"] == -32602
