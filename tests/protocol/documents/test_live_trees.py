"""The trees that a document and its builds keep alive. The cycle collector is off."""

import asyncio
import gc
import weakref
from contextlib import nullcontext
from types import SimpleNamespace

import pytest

from protocol.client import until
from sysy_compiler.diagnostics.lines import LineIndex
from sysy_lsp.protocol.documents.compilation import Compilation
from sysy_lsp.protocol.documents.document import Document
from sysy_lsp.protocol.documents.pacer import Pacer


@pytest.mark.parametrize("turns", [0, 1, 7, None], ids=["unstarted", "begun", "planning", "distributed"])
async def test_a_superseded_build_frees_its_tree(turns):
    submitted, running, trees = [], [], weakref.WeakSet()
    busy_workers = SimpleNamespace(submit=lambda _, deliver: submitted.append(deliver), cancel=lambda _: None)
    host = SimpleNamespace(pacer=Pacer(), distributor=busy_workers, working=lambda *_: nullcontext())
    document = Document("test:a", host.pacer, lambda *_: compilation.refresh())
    compilation = Compilation(document, host, lambda _: None)
    gc.disable()
    try:
        for version in range(6):
            running += submitted
            submitted.clear()
            document.update(version, LineIndex(f"int main() {{ {' ' * 30_000} return {version}; }}"))
            await document.settle()
            trees.add(document.latest.snapshot.program.items[0].checked.parsed)
            if turns is None:
                await until(lambda: submitted)
            for _ in range(turns or 0):
                await asyncio.sleep(0)
        await until(lambda: submitted)
        assert len(trees) == 1
    finally:
        gc.enable()
        document.close()
        compilation.refresh()
