import asyncio
import threading

import pytest

from sysy_compiler.driver.incremental.snapshot import History
from sysy_compiler.syntax.steps import LONG_ITEM, Job
from sysy_lsp.protocol.documents.pacer import Pacer


async def test_the_loop_runs_during_a_long_job_and_superseded_ones_never_start():
    pacer, released, begun = Pacer(), threading.Event(), []

    def start(number):
        job = Job(lambda: begun.append(number) or released.wait(30), LONG_ITEM)
        return asyncio.create_task(pacer.background(job.steps()))

    for number in range(5):
        superseded = start(number)
        await asyncio.sleep(0.01)
        superseded.cancel()
    newest = start(5)
    assert await pacer.urgent(Job(lambda: "checked", LONG_ITEM).steps()) == "checked"
    released.set()
    assert await newest
    assert begun[-1] == 5 and len(begun) <= 2


async def test_a_long_job_that_fails_raises_in_its_steps():
    with pytest.raises(ZeroDivisionError):
        await Pacer().urgent(Job(lambda: 1 // 0, LONG_ITEM).steps())


def test_only_a_long_function_is_parsed_checked_and_lowered_aside():
    def steps():
        snapshot = yield from History().update(f"void f() {{}} int main() {{{' ' * LONG_ITEM}return 0; }}")
        yield from snapshot.plan()

    assert sum(step is not None for step in steps()) == 3
