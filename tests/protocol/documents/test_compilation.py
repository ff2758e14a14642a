"""When the build of a new version starts."""

import asyncio
from contextlib import nullcontext
from types import SimpleNamespace

import pytest

from protocol.client import until
from sysy_compiler.diagnostics.lines import LineIndex
from sysy_compiler.driver.options import Level
from sysy_compiler.driver.workers.distributor import Distributor
from sysy_lsp.protocol.documents.compilation import ASSEMBLY, Compilation
from sysy_lsp.protocol.documents.document import Document
from sysy_lsp.protocol.documents.pacer import Pacer


@pytest.fixture
async def file():
    with Distributor(0) as distributor:
        host = SimpleNamespace(pacer=Pacer(), distributor=distributor, working=lambda *_: nullcontext())
        document = Document("test:a", host.pacer, lambda *_: compilation.refresh())
        compilation = Compilation(document, host, lambda _: None, Level.OG)

        async def edit(version):
            document.update(version, LineIndex(f"int main() {{ return {version}; }}"))
            await document.settle()

        yield SimpleNamespace(edit=edit, compilation=compilation, distributor=distributor)
        document.close()
        compilation.refresh()


async def test_an_edit_is_compiled_though_nobody_asks(file):
    await file.edit(1)
    await until(lambda: file.compilation.newest_assembly)
    assert file.compilation.newest_assembly.version == 1


@pytest.mark.parametrize("asker", ["view", "lens"])
async def test_a_burst_of_edits_is_compiled_once_and_a_request_does_not_wait(file, asker, monkeypatch):
    monkeypatch.setattr("sysy_lsp.protocol.documents.compilation._DEBOUNCE_SECONDS", 3600)
    for version in range(5):
        await file.edit(version)
        for _ in range(100):
            await asyncio.sleep(0)
    assert file.distributor.compiled_count == 0
    if asker == "view":
        await file.compilation.view(ASSEMBLY, Level.OG)
    else:
        await file.compilation.wait_for_assembly(unless=asyncio.Future())
    assert (file.compilation.newest_assembly.version, file.distributor.compiled_count) == (4, 1)
