"""The real server, with the faulty worker, and a checker and hover that fail on a word in the text."""

import sys
from functools import partial
from pathlib import Path

from sysy_compiler.driver.snapshot import History
from sysy_lsp.cli import serve
from sysy_lsp.cli.main import main
from sysy_lsp.protocol.handlers import hovers

real_update, real_hover = History.update, hovers.hover


def update(history, text):
    if "break the checker" in text:
        raise RuntimeError("on purpose")
    return real_update(history, text)


def hover(snapshot, offset, *rest):
    print("noise on standard output", flush=True)
    if "break the hover" in snapshot.program.text:
        raise RuntimeError("on purpose")
    return real_hover(snapshot, offset, *rest)


History.update, hovers.hover = update, hover
worker = Path(__file__).parent.parent / "driver" / "faulty_worker.py"
serve.Policy = partial(serve.Policy, command=[sys.executable, str(worker), sys.argv[1]])
sys.exit(main([]))
