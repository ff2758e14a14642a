"""Documents as people save and name them."""

import pytest
import pytest_asyncio

from protocol.answers import Text
from protocol.client import CODECS, MAIN, at, started, view_of
from sysy_compiler.diagnostics.limits import FILE_CHARACTERS
from sysy_compiler.syntax.steps import LONG_ITEM

pytestmark = pytest.mark.asyncio(loop_scope="session")

HOVER = "textDocument/hover"
CLEAN = "int g; int main() {\n  int spare; int n = getint();\n  return n / g;\n}\n"


@pytest_asyncio.fixture(scope="module", loop_scope="session", params=CODECS)
async def encoded(request):
    async with started() as wire:
        await wire.initialize(general={"positionEncodings": [request.param]})
        yield wire, request.param


@pytest.mark.parametrize(
    "saved",
    [
        pytest.param(CLEAN.replace("\n", "\r\n"), id="CRLF"),
        pytest.param(CLEAN.replace("\n", "\r"), id="CR"),
        pytest.param(CLEAN.rstrip(), id="no final newline"),
        pytest.param("\ufeff" + CLEAN, id="byte order mark"),
        pytest.param(CLEAN.replace("  ", "\f\t\v"), id="form feed"),
        pytest.param(CLEAN.replace("  ", "/*\u2028\u2029\x85\x1c*/"), id="other line separators"),
        pytest.param(CLEAN.replace("int ", "int/*😀中é*/"), id="astral"),
        pytest.param(CLEAN.replace("int ", "int/*" + "😀中" * 600 + "*/"), id="long lines"),
    ],
)
async def test_lines_and_columns_are_right_however_it_was_saved(encoded, saved):
    wire, encoding = encoded
    text, uri = Text(saved, encoding), "untitled:saved"
    wire.received.clear()
    wire.open("untitled:clean", CLEAN)
    wire.open(uri, saved)
    warning = next(each for each in await wire.diagnostics(uri) if each["code"] == "unused-variable")
    assert text.part(warning["range"]) == "spare"
    use = at(uri, **text.position(saved.rindex("g")))
    assert text.part((await wire.result(HOVER, use))["range"]) == "g"
    clean, view = [await wire.result("sysy/view", view_of(each)) for each in ("untitled:clean", uri)]
    assert (view["lines"], view["functions"]) == (clean["lines"], clean["functions"])
    edits = (await wire.result("textDocument/rename", use | {"newName": "parts"}))["changes"][uri]
    assert text.edited(edits) == saved.replace("g;", "parts;")
    wire.change(uri, 2, *({"range": each["range"], "text": each["newText"]} for each in reversed(edits)))
    assert "int parts" in (await wire.result(HOVER, use))["contents"]["value"]


@pytest.mark.parametrize(
    ("uri", "language", "name"),
    [
        ("file:///home/a%20b/%E4%BD%9C%E4%B8%9A.sy", "sysy", "作业.s"),
        ("file:///home/a b/作业 1.sy", "sysy", "作业_1.s"),
        ("file:///100%25/%zz%ff.sy", "sysy", "_zz_.s"),
        ("file:///c%3A/work/a.sy", "sysy", "a.s"),
        ("file:///C:/work/a.sy", "sysy", "a.s"),
        ("file://school/share$/b.sy", "sysy", "b.s"),
        ("untitled:Untitled-1", "plaintext", "Untitled-1.s"),
        ("file:///course/one.c", "sysy", "one.s"),
        ("file:///course/two.c", "c", "two.s"),
    ],
)
async def test_any_uri_works_and_comes_back_as_it_was_spelled(wire, uri, language, name):
    wire.open(uri, MAIN, language)
    assert await wire.diagnostics(uri) == []
    assert (await wire.result("textDocument/definition", at(uri)))["uri"] == uri
    assert (await wire.assembly_file(uri)).name == name


async def test_two_files_of_one_name_and_two_editors_on_one_file(tmp_path):
    def returning(number):
        return f"int main() {{ return {number}; }}"

    async with started(temporary=tmp_path) as first:
        async with started(temporary=tmp_path) as second:
            opened = [(first, "file:///a/x.sy"), (first, "file:///b/x.sy"), (second, "file:///a/x.sy")]
            await first.initialize()
            await second.initialize()
            for number, (wire, uri) in enumerate(opened, 100):
                wire.open(uri, returning(number))
            files = [await wire.assembly_file(uri) for wire, uri in opened]
            first.change("file:///a/x.sy", 2, {"text": returning(7)})
            await first.result("sysy/view", view_of("file:///a/x.sy"))
            for file, number in zip(files, (7, 101, 102), strict=True):
                assert f"a0, {number}\n" in file.read_text(encoding="utf-8")
        assert [file.exists() for file in files] == [True, True, False]


async def test_a_document_past_the_limit_is_refused_and_works_once_it_is_cut(wire):
    uri = "test:vast"
    wire.open(uri, MAIN + "int a; " * (FILE_CHARACTERS // 7))
    (refusal,) = await wire.diagnostics(uri)
    assert f"{FILE_CHARACTERS:,}" in refusal["message"]
    far = at(uri, 1, 7 * (FILE_CHARACTERS // 7))
    for method in "hover", "signatureHelp", "foldingRange", "documentSymbol", "codeLens":
        assert not await wire.result(f"textDocument/{method}", far)
    assert (await wire.result("textDocument/completion", far))["items"] == []
    options = {"tabSize": 4, "insertSpaces": True}
    assert await wire.result("textDocument/formatting", at(uri) | {"options": options}) is None
    rest = {"start": {"line": 1, "character": 0}, "end": {"line": 2, "character": 0}}
    wire.change(uri, 2, {"range": rest, "text": ""})
    assert await wire.diagnostics(uri, 2) == []


PADDING = f"/*{' ' * LONG_ITEM}*/"
LONG_FUNCTION = f"int held() {{ int x = getint(); {PADDING} return x; }}"
LONG_FILE = f"int held(int a[]) {{ return held(a); }} {PADDING}"


@pytest.mark.parametrize(
    ("method", "text", "place"),
    [
        pytest.param(HOVER, LONG_FUNCTION, "x =", id="variable"),
        pytest.param("sysy/liveLines", LONG_FUNCTION, "x =", id="live lines"),
        pytest.param("sysy/graph", LONG_FUNCTION, "x =", id="graph"),
        pytest.param(HOVER, LONG_FILE, "held(int", id="definition"),
        pytest.param(HOVER, LONG_FILE, "held(a", id="call"),
        pytest.param(HOVER, LONG_FILE, "a)", id="array parameter"),
    ],
)
async def test_long_work_for_one_request_holds_up_nothing_else(wire, method, text, place):
    hold, holding = wire.log.with_name("hold"), wire.log.with_name("holding")
    wire.received.clear()
    wire.open("test:long", f"{text}\n{MAIN}")
    await wire.result("sysy/view", view_of("test:long"))
    holding.unlink(missing_ok=True)
    hold.touch()
    try:
        slow = wire.ask(method, params=at("test:long", 0, text.index(place)) | {"kind": "cfg"})
        await wire.until(holding.exists)
        assert await wire.result(HOVER, at("test:long", 1))
        wire.change("test:long", 2, {"text": f"int main() {{ {PADDING} return 0; }}"})
        assert await wire.diagnostics("test:long", 2) == []
        assert not wire.has_reply(slow)
    finally:
        hold.unlink()
    assert (await wire.reply(slow))["result"]
