"""The real server, with the faulty worker, and parts that misbehave on a word in a text or URI."""

import inspect
import sys
import time
from functools import partial
from pathlib import Path

from sysy_compiler.driver.incremental import snapshot
from sysy_lsp.cli import serve
from sysy_lsp.cli.main import main
from sysy_lsp.ide.hover import facts
from sysy_lsp.protocol import server
from sysy_lsp.protocol.handlers import table

log = Path(sys.argv[1])
real_update, real_diagnostics = snapshot.History.update, server.to_diagnostics


def update(history, text):
    if "break the checker" in text:
        raise RuntimeError("on purpose")
    return real_update(history, text)


def to_diagnostics(every, lines, *rest):
    if "break the diagnostics" in lines.text:
        raise RuntimeError("while publishing")
    return real_diagnostics(every, lines, *rest)


def breakable(feature):
    def check(params):
        if "test:raises" in repr(params):
            print("noise on standard output", flush=True)
            raise RuntimeError(f"on purpose in {feature.method}")

    def at_once(server, params):
        check(params)
        return feature.handler(server, params)

    async def waiting(server, params):
        check(params)
        return {1j} if "test:no-json" in repr(params) else await feature.handler(server, params)

    return feature._replace(handler=waiting if inspect.iscoroutinefunction(feature.handler) else at_once)


def waiting_on(functions):
    """Work on a function named `held` goes on for as long as the file `hold` stands beside the log."""
    while log.with_name("hold").exists() and any(each.key == "held" for each in functions):
        log.with_name("holding").touch()
        time.sleep(0.01)
        yield


def held(work):
    def without_a_pause(function):
        list(waiting_on([function]))
        return work(function)

    return without_a_pause


def summarise(planner, functions, variables, real=snapshot.Planner.summarise):
    yield from waiting_on(functions)
    return (yield from real(planner, functions, variables))


snapshot.History.update, server.to_diagnostics = update, to_diagnostics
snapshot.Planner.summarise, facts.Facts = summarise, held(facts.Facts)
table.FEATURES = tuple(map(breakable, table.FEATURES))
worker = Path(__file__).parent.parent / "driver" / "faulty_worker.py"
serve.Policy = partial(serve.Policy, command=[sys.executable, str(worker), str(log)])
sys.exit(main([]))
