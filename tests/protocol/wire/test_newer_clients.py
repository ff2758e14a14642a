"""What LSP lets a client send, though this server has never heard of it."""

from enum import Enum

import pytest
from lsprotocol import types

from protocol.client import MAIN, at, started
from sysy_lsp.cli.arguments import parse_arguments
from sysy_lsp.cli.exits import CallError
from sysy_lsp.protocol.wire.enumerations import tolerant_converter

ENUMERATIONS = [each for each in vars(types).values() if isinstance(each, type) and issubclass(each, Enum)]
CAPABILITIES = {
    "general": {"positionEncodings": ["utf-64", "utf-8"]},
    "workspace": {"workspaceEdit": {"resourceOperations": ["copy"], "failureHandling": "retry"}},
    "textDocument": {
        "hover": {"contentFormat": ["html", "markdown"]},
        "completion": {"completionItemKind": {"valueSet": [1, 99]}, "insertTextMode": 9},
        "documentSymbol": {"symbolKind": {"valueSet": [99]}, "tagSupport": {"valueSet": [9]}},
        "publishDiagnostics": {"tagSupport": {"valueSet": [9]}},
        "foldingRange": {"foldingRangeKind": {"valueSet": ["novel"]}},
        "codeAction": {"codeActionLiteralSupport": {"codeActionKind": {"valueSet": ["novel"]}}},
    },
}


def test_every_enumeration_takes_an_unknown_value_and_gives_it_back():
    converter = tolerant_converter()
    assert len(ENUMERATIONS) > 30
    for enumeration in ENUMERATIONS:
        known = next(iter(enumeration))
        unknown = "novel" if isinstance(known.value, str) else 999
        assert converter.structure(known.value, enumeration) is known
        assert converter.unstructure(converter.structure(unknown, enumeration), enumeration) == unknown


@pytest.mark.asyncio(loop_scope="session")
async def test_unknown_values_fail_no_request():
    async with started() as wire:
        answer = await wire.result("initialize", {"capabilities": CAPABILITIES, "trace": "novel"})
        kinds = answer["capabilities"]["codeActionProvider"]["codeActionKinds"]
        assert kinds == ["quickfix", "source.showAsm"]
        wire.open("test:a", MAIN + "int f() { return 1 }", language="novel")
        error = next(each for each in await wire.diagnostics("test:a") if each["severity"] == 1)
        error |= {"severity": 9, "tags": [9]}
        context = {"diagnostics": [error], "only": ["novel", "quickfix"], "triggerKind": 9}
        params = at("test:a") | {"range": error["range"], "context": context}
        assert (await wire.result("textDocument/codeAction", params))[0]["diagnostics"] == [error]
        assert (await wire.result("textDocument/hover", at("test:a")))["contents"]["kind"] == "markdown"
        params = at("test:a", 0, 28) | {"context": {"triggerKind": 9, "isRetrigger": False}}
        assert await wire.result("textDocument/completion", params)
        assert await wire.result("textDocument/signatureHelp", params)


@pytest.mark.asyncio(loop_scope="session")
async def test_a_client_without_code_action_literals_is_told_no_kinds():
    async with started() as wire:
        answer = await wire.result("initialize", {"capabilities": {}})
        assert answer["capabilities"]["codeActionProvider"] is True


@pytest.mark.parametrize("words", ["--clientProcessId=7", "--stdio --clientProcessId 7"])
def test_the_editors_process_is_taken_in_both_spellings(words):
    mode, arguments = parse_arguments(words.split())
    assert (mode.flag, arguments.editor_process) == ("--stdio", 7)


@pytest.mark.parametrize("words", ["--pipe=name", "--pipe name", "--socket=1", "--port 1", "--node-ipc"])
def test_another_channel_is_refused_with_the_one_to_use(words):
    with pytest.raises(CallError, match="standard input and output, so pass --stdio"):
        parse_arguments(words.split())
