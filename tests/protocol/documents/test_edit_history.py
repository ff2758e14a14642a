"""After random edits, a running server says what a fresh compile does."""

import random

import pytest
from lsprotocol import types

from support.editing import Editing
from support.random_edits import LEDGER, versions

pytestmark = pytest.mark.asyncio(loop_scope="session")


def agreement(old, new):
    differing = (index for index, (a, b) in enumerate(zip(old, new, strict=False)) if a != b)
    return next(differing, min(len(old), len(new)))


def send(buffer, text):
    """As one range, the way an editor does."""
    start = agreement(buffer.text, text)
    kept = agreement(buffer.text[start:][::-1], text[start:][::-1])
    span = types.Range(buffer.position(start), buffer.position(len(buffer.text) - kept))
    change = types.TextDocumentContentChangePartial(span, text[start : len(text) - kept])
    buffer.text, buffer.version = text, buffer.version + 1
    document = types.VersionedTextDocumentIdentifier(version=buffer.version, uri=buffer.uri)
    buffer.editor.client.text_document_did_change(types.DidChangeTextDocumentParams(document, [change]))


async def test_random_edits(editor):
    chance, buffer, compiled = random.Random(editor.profile), editor.open(LEDGER), 0
    for text in versions(chance, LEDGER, 25):
        send(buffer, text.replace("\r", ""))
        if chance.random() < 0.4:
            continue
        fresh = Editing()
        snapshot = fresh.analyse(buffer.text)
        expected = [(buffer.position(each.start), str(each.message)) for each in snapshot.diagnostics()]
        assert [(each.range.start, each.message) for each in await buffer.diagnostics()] == expected
        if not snapshot.program.has_errors:
            view, wanted = await buffer.view(), fresh.build(snapshot)
            assert (view.version, view.text, list(view.lines)) == (buffer.version, wanted.text, wanted.lines)
            compiled += 1
    buffer.close()
    assert compiled
