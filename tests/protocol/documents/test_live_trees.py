"""The trees that a document and its builds keep alive. The cycle collector is off."""

import asyncio
import gc
import threading
import weakref
from contextlib import nullcontext
from types import SimpleNamespace

import pytest

from protocol.client import until
from support.libraries import needs_llvm
from sysy_compiler.diagnostics.lines import LineIndex
from sysy_compiler.driver.incremental.snapshot import snapshot_of
from sysy_compiler.driver.workers.distributor import Distributor
from sysy_compiler.syntax import items
from sysy_compiler.syntax.positions import Position
from sysy_compiler.syntax.steps import finish
from sysy_compiler.syntax.tokens import Tokens
from sysy_compiler.syntax.tree import Call
from sysy_lsp.ide.fixes.site import Site
from sysy_lsp.ide.hover.facts import Facts, facts_of
from sysy_lsp.protocol.documents.compilation import ASSEMBLY, Compilation
from sysy_lsp.protocol.documents.document import Document
from sysy_lsp.protocol.documents.pacer import Pacer


@pytest.mark.parametrize("turns", [0, 2, 8, None], ids=["unstarted", "begun", "planning", "distributed"])
async def test_a_superseded_build_frees_its_tree(turns, monkeypatch):
    monkeypatch.setattr("sysy_lsp.protocol.documents.compilation._DEBOUNCE_SECONDS", 0)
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


@needs_llvm
async def test_the_assembly_on_show_keeps_no_tree_and_still_knows_its_lines():
    trees = weakref.WeakSet()
    with Distributor(0) as distributor:
        host = SimpleNamespace(pacer=Pacer(), distributor=distributor, working=lambda *_: nullcontext())
        document = Document("test:a", host.pacer, lambda *_: compilation.refresh())
        compilation = Compilation(document, host, lambda _: None)
        gc.disable()
        try:
            for version, value in enumerate(["\n\ngetint()", "1", "1 +", "1 + ("]):
                document.update(version, LineIndex(f"int main() {{ {' ' * 30_000} return {value}; }}"))
                await document.settle()
                trees.add(document.latest.snapshot.program.items[0].checked.parsed)
                if version == 0:
                    await compilation.view(ASSEMBLY)
                    call = next(node.id for tree in trees for node in tree.nodes if isinstance(node, Call))
                    host.distributor = SimpleNamespace(submit=lambda *_: None, cancel=lambda _: None)
            assert len(trees) == 2, "the newest, and the one that is being compiled"
            shown = compilation.newest_assembly
            assert (shown.version, shown.line_of(Position("main", call))) == (0, 2)
        finally:
            gc.enable()
            document.close()
            compilation.refresh()


async def test_only_the_last_good_tree_is_alive_while_a_huge_function_is_parsed(monkeypatch):
    trees, alive, parse = weakref.WeakSet(), [], items.parse_item

    def counting_parse(*arguments):
        alive.append(len(trees))
        return parse(*arguments)

    monkeypatch.setattr(items, "parse_item", counting_parse)
    document, threads = Document("test:a", Pacer(), lambda *_: None), set(threading.enumerate())
    gc.disable()
    try:
        for version, value in enumerate(["1", "1 +", "1 + (", "1 + (2", "1 + (2)", "3"]):
            text = f"int main() {{ {' ' * 30_000} return {value}; }} int after;"
            document.update(version, LineIndex(text))
            await document.settle()
            # A thread holds its job, and so its tree, for a moment after it has given the result.
            await until(lambda: threads.issuperset(threading.enumerate()))
            checked = document.latest.snapshot.program.items[0].checked
            trees.add(checked.parsed)
            finish(document.cache.get(id, checked))
            del checked
        assert list(document.latest.snapshot.program.by_key) == ["main", "after"]
        assert alive == [0, 0, 1, 1, 1, 1, 1], "`after` is parsed only once"
    finally:
        gc.enable()
        document.close()


def test_hovers_and_fixes_keep_nothing_of_a_closed_file():
    def count():
        gc.collect()
        return [sum(type(each) is kind for each in gc.get_objects()) for kind in (Facts, Tokens)]

    before = count()
    snapshot = snapshot_of("int main() { return 12 + 13; }")
    item = snapshot.program.items[0]
    site = Site(snapshot.program, item, 0, 3)
    assert facts_of(snapshot.lowered(item)) is facts_of(snapshot.lowered(item))
    assert site.tokens is site.tokens
    del snapshot, item, site
    assert count() == before
