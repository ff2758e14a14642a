"""Run the command in each `console` block of a page, and put what it prints below it.

The command sees each block that the page marks with `file=NAME`. After the word `console`, the patterns
`from="…"` and `to="…"` choose an excerpt, and `status=N` gives an exit code other than 0.
"""

import re
import shlex
import subprocess
import sys
import textwrap
from pathlib import Path
from tempfile import TemporaryDirectory

FILE = re.compile(r"^```\w+ file=(\S+)\n(.*?)^```$", re.DOTALL | re.MULTILINE)
SESSION = re.compile(r"^(```console([^\n]*)\n\$ sysy-lsp ([^\n]*)\n).*?^```$", re.DOTALL | re.MULTILINE)


def with_outputs(page: str) -> str:
    with TemporaryDirectory() as folder:
        for name, text in FILE.findall(page):
            Path(folder, name).write_text(text, encoding="utf-8")
        return SESSION.sub(lambda block: f"{block[1]}{_output(block[3], block[2], folder)}\n```", page)


def _output(command: str, info: str, folder: str) -> str:
    options = dict(word.split("=", 1) for word in shlex.split(info))
    words = [sys.executable, "-m", "sysy_lsp.cli", *shlex.split(command)]
    done = subprocess.run(words, cwd=folder, input="", capture_output=True, encoding="utf-8")
    text = done.stdout + done.stderr
    if done.returncode != int(options.get("status", 0)):
        raise SystemExit(f"`sysy-lsp {command}` exited with {done.returncode}:\n{text}")
    # The excerpt runs from the first line that `from` matches, up to the next line that `to` matches.
    start, end = options.get("from", ""), options.get("to", r"\Z")
    excerpt = re.search(rf"^(?= *{start})(.*\n)+?(?= *{end})", text, re.MULTILINE)
    if not excerpt:
        raise SystemExit(f"`sysy-lsp {command}` prints nothing that fits{info}:\n{text}")
    return textwrap.dedent(excerpt[0]).rstrip()
