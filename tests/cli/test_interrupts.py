"""Ctrl-C and SIGTERM, at any moment, leave nothing half done and nothing behind."""

import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from support.libraries import needs_llvm

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs POSIX signals, and reads /proc")
DEADLINE = 120
PROGRAM = "int main(){putint(getint());return 0;}"
# Signals its whole group, twice, at its nth import, opening of a file, start of a process or renaming.
STRIKE = """
import os, sys
from sysy_lsp.cli.main import main
left, number = int(sys.argv.pop(1)), int(sys.argv.pop(1))
events = sys.argv.pop(1).split()
def count(event, _):
    global left
    if event in events:
        left -= 1
        if left in (0, -1):
            os.killpg(0, number)
sys.addaudithook(count)
sys.exit(main())
"""


def survivors(folder):
    found = []
    for link in Path("/proc").glob("[0-9]*/cwd"):
        try:
            if link.readlink() == folder:
                found.append(link.parent.name)
        except OSError:
            continue
    return found


def run_in(folder, *words):
    (folder / "a.sy").write_text(PROGRAM)
    done = subprocess.run(
        [sys.executable, "-P", "-c", *words],
        cwd=folder,
        env={**os.environ, "TMPDIR": str(folder)},
        stdin=subprocess.DEVNULL,
        capture_output=True,
        start_new_session=True,
        timeout=DEADLINE,
    )
    deadline = time.monotonic() + DEADLINE
    while survivors(folder):
        assert time.monotonic() < deadline
        time.sleep(0.02)
    return done


@pytest.mark.parametrize(
    ("line", "event", "count", "name"),
    [
        *[("--compile a.sy", "import", count, "SIGINT") for count in (1, 10, 60, 120)],
        ("--run a.sy", "subprocess.Popen", 2, "SIGINT"),
        ("--run --checked a.sy", "subprocess.Popen", 2, "SIGTERM"),
        ("--compile a.sy", "os.rename", 1, "SIGINT"),
        ("--compile a.sy", "os.rename", 1, "SIGTERM"),
        ("--fmt a.sy", "os.rename", 1, "SIGTERM"),
        ("--test . --bless", "subprocess.Popen", 2, "SIGINT"),
        ("--generate .", "subprocess.Popen", 2, "SIGTERM"),
    ],
)
@needs_llvm
def test_an_interrupt_leaves_nothing(tmp_path, monkeypatch, line, event, count, name):
    monkeypatch.setenv("PYTHONDONTWRITEBYTECODE", "1")  # Python renames those files too
    done = run_in(tmp_path, STRIKE, str(count), str(getattr(signal, name).value), event, *line.split())
    assert (done.returncode, done.stdout) == (130, b"")
    assert done.stderr in (b"", b"\nsysy-lsp: the program was interrupted\n")
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"a.sy": PROGRAM}


@pytest.mark.parametrize(
    "strike",
    [
        "type('A', (), {'__del__': lambda _: hit()})()",
        "type('A', (), {'a': type('B', (), {'__set_name__': lambda *_: hit()})()})",
    ],
    ids=["in a finaliser", "while a class is made"],
)
def test_an_interrupt_is_neither_lost_nor_taken_for_a_bug(tmp_path, strike):
    script = f"""
import signal, sys, time
from sysy_lsp.cli import main, version
hit = lambda: signal.raise_signal(signal.SIGINT)
def run(_):
    {strike}
    for _ in range({DEADLINE * 50}):
        time.sleep(0.01)
version.run = run
sys.exit(main.main())
"""
    done = run_in(tmp_path, script, "--version")
    assert (done.returncode, done.stderr) == (130, b"")
