"""The back end's pictures, and the cycles in a loop's hover."""

import re

import pytest

pytestmark = pytest.mark.asyncio(loop_scope="session")

SOURCE = """int main() {
    int n = getint(), sum = 0;
    while (n > 0) {
        int k = getint();
        while (k != 0) k = n % k;
        sum = sum + n * getint();
        n = n - 1;
    }
    return sum;
}
"""
KINDS = ["live-ranges", "interference", "schedule"]


def at(uri, line, character):
    return {"textDocument": {"uri": uri}, "position": {"line": line, "character": character}}


@pytest.mark.parametrize(
    ("kind", "character", "label"),
    [
        ("live-ranges", 29, r"remw +k, n, k"),
        ("interference", 27, "<b>n</b>"),
        ("schedule", 29, r"remw .*\(k\)"),
    ],
)
async def test_a_picture_follows_the_cursor(wire, kind, character, label):
    wire.open(uri := f"untitled:{kind}", SOURCE)
    found = await wire.result("sysy/graph", at(uri, 4, character) | {"kind": kind})
    element = found["dot"].partition(f'id="{found["current"]}"')[2].partition("id=")[0]
    assert re.search(label, element) and found["current"] in found["ranges"]


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize(
    ("body", "reason"),
    [("oops();", "has errors"), ("putint(1);" * 1001, "too large")],
    ids=["errors", "large"],
)
async def test_a_picture_is_refused_with_its_reason(wire, kind, body, reason):
    wire.open(uri := f"untitled:{kind}-{len(body)}", f"void f() {{ {body} }} int main() {{ return 0; }}")
    found = await wire.result("sysy/graph", at(uri, 0, 12) | {"kind": kind})
    wire.close(uri)
    assert found["dot"] is None and reason in found["message"]


async def test_each_loop_hover_has_its_own_cycles(wire):
    wire.open(uri := "untitled:cycles", SOURCE)
    await wire.result("sysy/view", {"textDocument": {"uri": uri}, "stage": "asm"})
    await wire.result("sysy/graph", at(uri, 2, 4) | {"kind": "schedule"})  # a hover would not wait long
    outer, inner = [
        (await wire.result("textDocument/hover", at(uri, line, 8)))["contents"]["value"] for line in (2, 4)
    ]
    assert outer.count("for one iteration") == inner.count("for one iteration") == 1
    assert "about 35 " in inner and "cache misses" in inner and "callees" not in inner
    assert "without its callees or the repeats of inner loops" in outer
